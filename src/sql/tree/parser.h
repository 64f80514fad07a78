/* What the two halves of the parser share. After a failure it stands at the end, and all loops run out. */
#pragma once

#include "sql/tree/nodes.h"

typedef struct {
    const Schema *schema;
    SqlTree *tree;
    const Token *at;
    Select *select;
    Clause clause;
    GHashTable *with_queries; /* a lower-case name to its Select; NULL while it is being read */
    gboolean failed;
} SqlParser;

void parser_fail(SqlParser *parser);
void parser_advance(SqlParser *parser);
gboolean parser_take(SqlParser *parser, const char *text);
void parser_expect(SqlParser *parser, const char *text);

/* Whether it stands at a bare word of the wordlist. */
gboolean parser_at_any(const SqlParser *parser, const char *wordlist);
gboolean parser_at_name(const SqlParser *parser);
gboolean parser_at_query(const SqlParser *parser);

/* The token's value, for the caller to free. */
char *parser_take_value(SqlParser *parser);

/* Goes past the parenthesis that closes the one it is inside. */
void parser_skip_to_close(SqlParser *parser);

Select *parse_query(SqlParser *parser);
Expr *parse_expr(SqlParser *parser);

/* Links each name to what it stands for. */
void sql_tree_resolve(SqlTree *tree);
