/* What the parts of the parser share. After a failure it stands at the end, and all loops run out. */
#pragma once

#include "sql/tree/nodes.h"
#include "sql/tree/parse.h"
#include "sql/tree/phrase.h"

typedef struct {
    SqlTree *tree;
    const Dialect *dialect;
    const DialectGrammar *grammar;
    const Token *at;
    const Token **closers; /* by a token's index: see parser_closer() */
    const Token *fragment; /* where a select list begins with no SELECT before it; or NULL */
    Select *select;
    SelectClause clause;
    guint depth;
    ParseFailure failure;
} SqlParser;

/* parser.c */

/* The first failure is the one that counts. */
void parser_stop(SqlParser *parser, ParseFailure failure);
void parser_fail(SqlParser *parser, const char *expected);

/* Goes one level deeper, or fails. Pair it with parser_leave() either way. */
void parser_enter(SqlParser *parser);
void parser_leave(SqlParser *parser);

/* The token so many places ahead, or the end. */
const Token *parser_peek(const SqlParser *parser, guint ahead);

/* The ")" of a "(", or else the end. */
const Token *parser_closer(const SqlParser *parser, const Token *open);

/* Passes a token, and returns it. */
const Token *parser_next(SqlParser *parser);

/* Each goes by the words that open a phrase: see phrase.h. */
gboolean parser_at(const SqlParser *parser, const char *phrase);
gboolean parser_take(SqlParser *parser, const char *phrase);

/* As parser_at(), if the first word is among the dialect's `keywords`. */
gboolean parser_at_keyword(const SqlParser *parser, const char *phrase);

/* As parser_take(), or fails. */
void parser_expect(SqlParser *parser, const char *phrase);

/* Whether it stands at something that may name a column, a table or an alias. */
gboolean parser_at_name(const SqlParser *parser);

/* Whether that token, or the parentheses that it opens, begin a query rather than a value or a join. */
gboolean parser_opens_query(const SqlParser *parser, const Token *token);

/* Passes a name, where even a reserved word is one; or fails. */
const Token *parser_take_name(SqlParser *parser);

/* Passes names with dots between them. */
QualifiedName parser_take_qualified_name(SqlParser *parser);

/* The words that it has passed since `first`, in lower case, up to any parenthesis. */
char *parser_words_since(const SqlParser *parser, const Token *first);

void parser_note_routine(SqlParser *parser, RoutineKind kind, QualifiedName name);

/* A new Expr that begins at `first`. Takes `text`. */
Expr *parser_add_expr(SqlParser *parser, ExprKind kind, char *text, const Token *first);

/* Passes a token, and makes an Expr of it in lower case. */
Expr *parser_take_word(SqlParser *parser, ExprKind kind);

/* Ends `expr` at the token that was passed last, and returns it. */
Expr *parser_finish(const SqlParser *parser, Expr *expr);

/* Adds `arg` to the arguments, unless it is NULL. Returns whether it did. */
gboolean expr_adopt(Expr *expr, Expr *arg);

/* parse_phrase.c */

/* If it stands at `phrase`, reads it all, and adds what fills its holes to `expr`. */
gboolean parse_phrase(SqlParser *parser, const char *phrase, Expr *expr);

/* The same as an option of its own; or NULL. */
Expr *parse_option(SqlParser *parser, const char *phrase);

/* The first of `phrases`, which end with NULL, that it stands at; or NULL. */
Expr *parse_any_option(SqlParser *parser, const char *const *phrases);

/* Adds an option to the list, unless it is NULL. Returns whether it did. */
gboolean options_add(GPtrArray *options, Expr *option);

/* Names in parentheses, as after a table's alias. A function's columns may have types. */
void parse_column_names(SqlParser *parser, GPtrArray *columns, gboolean has_types);

/* parse_expr.c */

Expr *parse_expr(SqlParser *parser);

/* An expression that stops before IN, AND and what binds as loosely. */
Expr *parse_operand(SqlParser *parser);

/* An argument or an item of a list, which may be a query with no parentheses of its own. */
Expr *parse_element(SqlParser *parser);

/* Adds the keys after ORDER BY to `keys`. `parent` may be NULL. */
void parse_sort_keys(SqlParser *parser, GPtrArray *keys, Expr *parent);

/* Passes ASC, DESC and their like after a key. */
void parse_direction(SqlParser *parser, Expr *key);

/* parse_value.c */

/* A value with no operator outside its parentheses. */
Expr *parse_primary(SqlParser *parser);

/* Subscripts, fields and casts after `expr`. */
Expr *parse_postfix(SqlParser *parser, Expr *expr);

/* Values in parentheses as the operator ",", however few they are. */
Expr *parse_row(SqlParser *parser);

/* parse_call.c */

/* From the parenthesis after a function's name, which begins at `first`. The caller notes the routine. */
Expr *parse_call(SqlParser *parser, const Token *first, QualifiedName name);

/* FILTER, OVER and their like, which end the call. */
void parse_call_suffixes(SqlParser *parser, Expr *call);

/* What stands in a window's parentheses, and them. `call` may be NULL. */
void parse_window(SqlParser *parser, Window *window, Expr *call);

/* parse_type.c */

/* The token after the type that it stands at, or NULL if that could be none. */
const Token *parser_type_end(const SqlParser *parser);

/* Gives `expr` its `type_name`. */
void parse_type(SqlParser *parser, Expr *expr);

/* The DAY or DAY TO SECOND that may follow an interval's string or type. Returns the token after it. */
const Token *interval_fields_end(const Token *token);

/* parse_from.c */

/* All that follows FROM. */
void parse_from(SqlParser *parser);

/* A table's name with nothing after it, as in TABLE t. */
void parse_lone_table(SqlParser *parser);

/* Whether it stands at an alias with no AS. */
gboolean parser_at_bare_alias(const SqlParser *parser);

/* parse_select.c */

/* Fills in parser->select, from after the word SELECT up to ORDER BY. */
void parse_select_clauses(SqlParser *parser);

/* Likewise its ORDER BY and limits. */
void parse_order_and_limit(SqlParser *parser);

/* Whether it stands at a word that can only be a result column's name, as in `SELECT 1 like FROM t`. */
gboolean parser_at_keyword_label(const SqlParser *parser);

/* Whether ORDER BY or a limit begins at that token. */
gboolean opens_order_or_limit(const Token *token);

/* parse_query.c */

/* `outer` is the query whose tables it may refer to, or NULL. */
Select *parse_query(SqlParser *parser, Select *outer);

/* The `t` of `x IN t`, as a query. */
Select *parse_table_as_query(SqlParser *parser, Select *outer);

Relation *parser_add_relation(SqlParser *parser);
