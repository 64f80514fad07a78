/* What the two halves of the parser share. After a failure it stands at the end, and all loops run out. */
#pragma once

#include "sql/syntax/syntax.h"

typedef struct {
    const Schema *schema;
    SyntaxTree *tree;
    const Token *at;
    Select *select;
    Clause clause;
    GHashTable *with_queries; /* a lower-case name to its Select; NULL while it is being read */
    gboolean failed;
} Parser;

void parser_fail(Parser *parser);
void parser_advance(Parser *parser);
gboolean parser_take(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text);

/* Whether it stands at a bare word of the wordlist. */
gboolean parser_at_any(const Parser *parser, const char *wordlist);
gboolean parser_at_name(const Parser *parser);
gboolean parser_at_query(const Parser *parser);

/* The token's value, for the caller to free. */
char *parser_take_value(Parser *parser);

/* Goes past the parenthesis that closes the one it is inside. */
void parser_skip_to_close(Parser *parser);

Select *parse_query(Parser *parser);
Expr *parse_expr(Parser *parser);
void expr_free(Expr *expr);

/* Links each name to what it stands for. */
void syntax_resolve(SyntaxTree *tree);
