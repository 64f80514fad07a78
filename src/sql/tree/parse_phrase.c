/* Reads the phrases of phrase.h. */
#include <string.h>

#include "sql/tree/parser.h"

/* What may follow a column's type in JSON_TABLE, XMLTABLE or a function's alias. */
static const char *const column_options[] = {
    "exists? path $o",
    "exists",
    "format json encoding $n",
    "format json",
    "with|without conditional|unconditional? array? wrapper",
    "keep|omit quotes on? scalar? string?",
    "error|null|true|false|unknown on empty|error",
    "empty array|object? on empty|error",
    "on empty|error",
    "default $o",
    "not? null",
    "collate $n",
    NULL,
};

/* A string will do, as in EXTRACT('year' FROM …) or COLLATE 'utf8mb4_bin'. */
static Expr *
parse_name(SqlParser *parser)
{
    const Token *first = parser->at;
    if (parser_at(parser, "from|join|select") && !parser->grammar->keywords_as_labels)
        parser_fail(parser, "a name");
    const Token *name =
        first->kind == TOKEN_STRING ? parser_next(parser) : parser_take_qualified_name(parser).name;
    g_autofree char *value = token_value(name, parser->dialect);
    Expr *expr = parser_add_expr(parser, EXPR_NAME, g_ascii_strdown(value, -1), first);
    expr->name = name;
    return parser_finish(parser, expr);
}

static void
parse_names(SqlParser *parser, Expr *expr)
{
    do {
        expr_adopt(expr, parse_name(parser));
    } while (parser_take(parser, ","));
}

static void
parse_names_in_parentheses(SqlParser *parser, Expr *expr)
{
    parser_expect(parser, "(");
    if (!parser_at(parser, ")"))
        parse_names(parser, expr);
    if (!parser_take(parser, ")"))
        parser_fail(parser, "a list of names");
}

static Expr *
parse_nested_columns(SqlParser *parser)
{
    Expr *nested = parser_take_word(parser, EXPR_OPERATOR);
    nested->is_option = TRUE;
    parse_phrase(parser, "path? $o", nested);
    expr_adopt(nested, parse_option(parser, "as $n"));
    if (!expr_adopt(nested, parse_option(parser, "columns ( $c )")))
        parser_fail(parser, "COLUMNS");
    return parser_finish(parser, nested);
}

static Expr *
parse_column_definition(SqlParser *parser)
{
    const Token *after_nested = phrase_match("nested path?", parser->at);
    if (after_nested != NULL && after_nested->kind == TOKEN_STRING)
        return parse_nested_columns(parser);

    Expr *column = parse_name(parser);
    if (!expr_adopt(column, parse_option(parser, "for ordinality")) && !parser_at(parser, ",|)"))
        parse_type(parser, column);
    while (expr_adopt(column, parse_any_option(parser, column_options)))
        continue;
    return parser_finish(parser, column);
}

void
parse_column_names(SqlParser *parser, GPtrArray *columns, gboolean has_types)
{
    parser_expect(parser, "(");
    do {
        Expr *column = parse_name(parser);
        if (has_types && !parser_at(parser, ",|)")) {
            parse_type(parser, column);
            expr_adopt(column, parse_option(parser, "collate $n"));
        }
        g_ptr_array_add(columns, parser_finish(parser, column));
    } while (parser_take(parser, ","));
    if (!parser_take(parser, ")"))
        parser_fail(parser, "a list of names");
}

static void
parse_hole(SqlParser *parser, char hole, Expr *expr)
{
    switch (hole) {
    case 'e':
    case 'o':
        expr_adopt(expr, hole == 'e' ? parse_expr(parser) : parse_operand(parser));
        break;
    case 'n':
        expr_adopt(expr, parse_name(parser));
        break;
    case 'l':
        parse_names(parser, expr);
        break;
    case 'p':
        parse_names_in_parentheses(parser, expr);
        break;
    case 't':
        parse_type(parser, expr);
        break;
    case 's':
        parse_sort_keys(parser, expr->args, expr);
        break;
    default:
        do {
            expr_adopt(expr, hole == 'a' ? parse_expr(parser) : parse_column_definition(parser));
        } while (parser_take(parser, ","));
    }
}

/* From where the opening words end. `words`, if not NULL, gets those after the holes too. */
static void
parse_holes(SqlParser *parser, const char *phrase, Expr *expr, GString *words)
{
    parser_enter(parser);
    for (const char *hole = strchr(phrase, '$'); hole != NULL; hole = strchr(hole + 1, '$')) {
        parse_hole(parser, hole[1], expr);
        const char *rest = hole + 2 + (hole[2] == ' ');
        const Token *first = parser->at;
        parser_expect(parser, rest);
        if (words != NULL && parser->failure.at == NULL && parser->at > first && first->kind == TOKEN_WORD) {
            g_autofree char *more = parser_words_since(parser, first);
            g_string_append_printf(words, words->len > 0 ? " %s" : "%s", more);
        }
    }
    parser_leave(parser);
}

gboolean
parse_phrase(SqlParser *parser, const char *phrase, Expr *expr)
{
    if (!parser_take(parser, phrase))
        return FALSE;
    parse_holes(parser, phrase, expr, NULL);
    return TRUE;
}

Expr *
parse_option(SqlParser *parser, const char *phrase)
{
    const Token *first = parser->at;
    if (!parser_take(parser, phrase))
        return NULL;
    Expr *option = parser_add_expr(parser, EXPR_OPERATOR, NULL, first);
    option->is_option = TRUE;
    g_autofree char *opening = parser_words_since(parser, first);
    GString *words = g_string_new(opening);
    parse_holes(parser, phrase, option, words);
    option->text = g_string_free(words, FALSE);
    return parser_finish(parser, option);
}

Expr *
parse_any_option(SqlParser *parser, const char *const *phrases)
{
    Expr *option = NULL;
    while (option == NULL && *phrases != NULL)
        option = parse_option(parser, *phrases++);
    return option;
}

gboolean
options_add(GPtrArray *options, Expr *option)
{
    if (option != NULL)
        g_ptr_array_add(options, option);
    return option != NULL;
}
