/* What operators work on: constants, columns, CASE, arrays, and values in parentheses. */
#include "sql/tree/parser.h"

/* A parenthesis after one of these does not make it a function. */
static const char structure_words[] =
    " and as between distinct else except from group having in intersect into is "
    " join limit on or order select then union using when where ";

static const char interval_units[] =
    " day day_hour day_microsecond day_minute day_second hour hour_microsecond hour_minute hour_second "
    " microsecond minute minute_microsecond minute_second month quarter second second_microsecond "
    " sql_tsi_day sql_tsi_hour sql_tsi_minute sql_tsi_month sql_tsi_quarter sql_tsi_second sql_tsi_week "
    " sql_tsi_year week year year_month ";

static Expr *
parse_constant(SqlParser *parser, const Token *first)
{
    const Token *token = parser_next(parser);
    GString *value = g_string_new(NULL);
    while (token->kind == TOKEN_STRING && parser->at->kind == TOKEN_STRING &&
           parser->grammar->joins_adjacent_strings)
        parser_next(parser);
    for (const Token *part = token; part < parser->at; part++) {
        g_autofree char *text = token_value(part, parser->dialect);
        g_string_append(value, text);
    }
    Expr *expr = parser_add_expr(parser, token->kind == TOKEN_STRING ? EXPR_STRING : EXPR_NUMBER,
                                 g_string_free(value, FALSE), first);
    if (token->kind == TOKEN_STRING && g_ascii_tolower(*token->start) == 'u')
        expr_adopt(expr, parse_option(parser, "uescape $n"));
    return parser_finish(parser, expr);
}

static gboolean
at_typed_string(const SqlParser *parser)
{
    const Token *token = parser->at;
    if (parser->grammar->any_type_opens_string) {
        const Token *end = parser_type_end(parser);
        return end != NULL && end->kind == TOKEN_STRING;
    }
    if (token->kind == TOKEN_WORD && *token->start == '_' && !parser->dialect->underscore_opens_name)
        return token[1].kind == TOKEN_STRING || token[1].kind == TOKEN_NUMBER;
    return parser_at_keyword(parser, "date|time|timestamp") && token[1].kind == TOKEN_STRING;
}

static Expr *
parse_typed_string(SqlParser *parser)
{
    const Token *first = parser->at;
    Expr typed = { 0 };
    parse_type(parser, &typed);
    Expr *string = parse_constant(parser, first);
    string->type_name = typed.type_name;
    return string;
}

/* Whether the parentheses at `open` hold a comma of their own. */
static gboolean
holds_list(const SqlParser *parser, const Token *open)
{
    const Token *close = parser_closer(parser, open);
    for (const Token *token = open + 1; token < close; token++) {
        if (token_is(token, ","))
            return TRUE;
        if (token_is(token, "("))
            token = parser_closer(parser, token);
    }
    return FALSE;
}

/* INTERVAL(n, …) is a function. */
static gboolean
at_interval(const SqlParser *parser)
{
    if (!parser_at_keyword(parser, "interval"))
        return FALSE;
    const Token *next = parser->at + 1;
    if (!parser->grammar->intervals_take_any_value)
        return next->kind == TOKEN_STRING;
    return token_is(next, "(") ? !holds_list(parser, next) : !token_is(next, ".");
}

static Expr *
parse_interval(SqlParser *parser)
{
    Expr *interval = parser_take_word(parser, EXPR_CALL);
    gboolean takes_any = parser->grammar->intervals_take_any_value;
    expr_adopt(interval, takes_any ? parse_expr(parser) : parse_constant(parser, parser->at));

    const Token *unit = parser->at;
    parser->at = takes_any ? unit + token_is_listed(unit, interval_units) : interval_fields_end(unit);
    if (parser->at > unit)
        expr_adopt(interval, parser_finish(parser, parser_add_expr(parser, EXPR_NAME,
                                                                   parser_words_since(parser, unit), unit)));
    return parser_finish(parser, interval);
}

static Expr *
parse_case(SqlParser *parser)
{
    Expr *expr = parser_take_word(parser, EXPR_CALL);
    expr->has_operand = !parser_at(parser, "when");
    if (expr->has_operand)
        expr_adopt(expr, parse_expr(parser));
    if (!parser_at(parser, "when"))
        parser_fail(parser, "WHEN");
    while (parse_phrase(parser, "when $e then $e", expr))
        continue;
    parse_phrase(parser, "else $e", expr);
    parser_expect(parser, "end");
    return parser_finish(parser, expr);
}

/* From the bracket. Inner arrays need no ARRAY of their own. */
static Expr *
parse_array(SqlParser *parser, const Token *first)
{
    Expr *array = parser_add_expr(parser, EXPR_CALL, g_strdup("array"), first);
    parser_enter(parser);
    parser_expect(parser, "[");
    for (gboolean more = !parser_at(parser, "]"); more; more = parser_take(parser, ","))
        expr_adopt(array, parser_at(parser, "[") ? parse_array(parser, parser->at) : parse_expr(parser));
    parser_expect(parser, "]");
    parser_leave(parser);
    return parser_finish(parser, array);
}

Expr *
parse_row(SqlParser *parser)
{
    Expr *row = parser_add_expr(parser, EXPR_OPERATOR, g_strdup(","), parser->at);
    if (!parser_take(parser, "( )") && !parse_phrase(parser, "row? ( $a )", row))
        parser_expect(parser, "(");
    return parser_finish(parser, row);
}

static Expr *
parse_parentheses(SqlParser *parser)
{
    const Token *open = parser_next(parser);
    Expr *expr = parse_element(parser);
    if (parser_at(parser, ",")) {
        Expr *row = parser_add_expr(parser, EXPR_OPERATOR, g_strdup(","), open);
        expr_adopt(row, expr);
        parse_phrase(parser, ", $a", row);
        expr = row;
    }
    parser_expect(parser, ")");
    expr->first = open;
    return parser_finish(parser, expr);
}

static Expr *
parse_column_or_call(SqlParser *parser)
{
    const Token *first = parser->at;
    QualifiedName name = parser_take_qualified_name(parser);
    if (parser_at(parser, "(") && name.name->kind != TOKEN_STRING) {
        parser_note_routine(parser, ROUTINE_FUNCTION, name);
        Expr *call = parse_call(parser, first, name);
        parse_call_suffixes(parser, call);
        return call;
    }
    gboolean is_star = parser_take(parser, ". *");
    if (is_star)
        name = (QualifiedName){ name.name, parser->at - 1 };
    Expr *column = parser_add_expr(parser, is_star ? EXPR_STAR : EXPR_COLUMN,
                                   token_value(name.name, parser->dialect), first);
    column->name = name.name;
    column->qualifier = name.schema != NULL ? token_value(name.schema, parser->dialect) : NULL;
    return parser_finish(parser, column);
}

static Expr *
parse_keyword_value(SqlParser *parser)
{
    if (token_is_listed(parser->at, parser->dialect->guard.session_values))
        parser_note_routine(parser, ROUTINE_FUNCTION, (QualifiedName){ NULL, parser->at });
    return parser_take_word(parser, EXPR_KEYWORD);
}

/* The two calls whose names are not followed by their parenthesis. */
static Expr *
parse_odd_call(SqlParser *parser)
{
    if (parser_at(parser, "collation for (") && token_is_listed(parser->at, parser->grammar->never_names)) {
        Expr *call = parser_take_word(parser, EXPR_CALL);
        parse_phrase(parser, "for ( $e )", call);
        return parser_finish(parser, call);
    }
    if (!parser_at_keyword(parser, "match") || !token_is_name(parser->at + 1) ||
        token_is_listed(parser->at + 1, parser->grammar->never_names))
        return NULL;
    Expr *match = parser_take_word(parser, EXPR_CALL);
    parse_phrase(parser, "$a", match);
    parse_call_suffixes(parser, match);
    return match;
}

static Expr *
parse_word(SqlParser *parser)
{
    const Token *token = parser->at;
    if (token_is(token, "case"))
        return parse_case(parser);
    if (parser_at_keyword(parser, "array ["))
        return parse_array(parser, parser_next(parser));
    Expr *odd_call = parse_odd_call(parser);
    if (odd_call != NULL)
        return odd_call;
    if (token_is(token + 1, "(") && !token_is_listed(token, structure_words))
        return parse_column_or_call(parser);
    if (parser_at(parser, "null|true|false") || token_is_listed(token, parser->grammar->values))
        return parse_keyword_value(parser);
    if (!parser_at_name(parser))
        parser_fail(parser, "a value");
    return parse_column_or_call(parser);
}

Expr *
parse_primary(SqlParser *parser)
{
    const Token *token = parser->at;
    if (token_is(token, "("))
        return parse_parentheses(parser);
    if (at_interval(parser))
        return parse_interval(parser);
    if (at_typed_string(parser))
        return parse_typed_string(parser);
    if (token->kind == TOKEN_WORD && !token_is(token + 1, "."))
        return parse_word(parser);
    gboolean is_constant = token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING;
    if (is_constant && !(parser_at_name(parser) && token_is(token + 1, ".")))
        return parse_constant(parser, token);
    if (!parser_at_name(parser))
        parser_fail(parser, "a value");
    return parse_column_or_call(parser);
}

/* a[i] is the operator "[]", and a[i:j] the same with an option ":" that holds j. */
static void
parse_subscript(SqlParser *parser, Expr *subscript)
{
    if (!parser_at(parser, ":"))
        expr_adopt(subscript, parse_expr(parser));
    expr_adopt(subscript, parse_option(parser, parser_at(parser, ": ]") ? ":" : ": $e"));
    parser_expect(parser, "]");
}

Expr *
parse_postfix(SqlParser *parser, Expr *expr)
{
    while (parser_at(parser, "::|[|.")) {
        const Token *mark = parser_next(parser);
        gboolean is_cast = token_is(mark, "::");
        const char *name = is_cast ? "cast" : token_is(mark, "[") ? "[]" : ".";
        Expr *outer =
            parser_add_expr(parser, is_cast ? EXPR_CALL : EXPR_OPERATOR, g_strdup(name), expr->first);
        expr_adopt(outer, expr);
        if (is_cast)
            parse_type(parser, outer);
        else if (token_is(mark, "["))
            parse_subscript(parser, outer);
        else
            outer->name = parser_at(parser, "*") ? parser_next(parser) : parser_take_name(parser);
        expr = parser_finish(parser, outer);
    }
    return expr;
}
