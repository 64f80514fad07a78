/* The clauses of one SELECT, but for its FROM. */
#include "sql/tree/parser.h"

static gboolean
ends_items(const Token *token)
{
    return token->kind == TOKEN_END || phrase_match(")|;|from|where|union|except|intersect", token) != NULL ||
           phrase_match("group|order by", token) != NULL;
}

gboolean
parser_at_keyword_label(const SqlParser *parser)
{
    const Token *token = parser->at;
    return token->kind == TOKEN_WORD && parser->grammar->keywords_as_labels && !ends_items(token) &&
           (token_is(token + 1, ",") || ends_items(token + 1) || token_is(token + 1, "limit"));
}

static gboolean
at_label(const SqlParser *parser)
{
    return parser_at_bare_alias(parser) || parser_at_keyword_label(parser) ||
           (parser->at->kind == TOKEN_STRING && parser->grammar->strings_as_labels);
}

static Expr *
parse_item(SqlParser *parser)
{
    if (parser_at(parser, "*"))
        return parser_take_word(parser, EXPR_STAR);
    Expr *item = parse_expr(parser);
    if (parser_take(parser, "as") || at_label(parser)) {
        gboolean is_string = parser->at->kind == TOKEN_STRING && parser->grammar->strings_as_labels;
        item->alias_name = is_string ? parser_next(parser) : parser_take_name(parser);
        item->alias = token_value(item->alias_name, parser->dialect);
    }
    return item;
}

static void
parse_items(SqlParser *parser, Select *select)
{
    parser->clause = CLAUSE_SELECT;
    while (token_is_listed(parser->at, parser->grammar->select_options) && !token_is(parser->at + 1, ".")) {
        select->distinct |= parser_at(parser, "distinct|distinctrow");
        if (options_add(select->options, parse_option(parser, "distinct on ( $a )")) ||
            parser_take(parser, "all|distinct|distinctrow"))
            continue;
        options_add(select->options, parser_take_word(parser, EXPR_NAME));
    }
    for (gboolean more = !ends_items(parser->at); more; more = parser_take(parser, ","))
        g_ptr_array_add(select->items, parse_item(parser));
}

/* Only here are ROLLUP and CUBE no functions. */
static Expr *
parse_group_key(SqlParser *parser)
{
    if (parser_at(parser, "( )"))
        return parse_row(parser);
    if (parser_at_keyword(parser, "rollup|cube (")) {
        Expr *subtotals = parser_take_word(parser, EXPR_CALL);
        parse_phrase(parser, "( $a )", subtotals);
        return parser_finish(parser, subtotals);
    }
    if (!parser_at(parser, "grouping sets (")) {
        Expr *key = parse_expr(parser);
        parse_direction(parser, key);
        return key;
    }
    Expr *sets = parser_add_expr(parser, EXPR_CALL, g_strdup("grouping sets"), parser->at);
    parser_take(parser, "grouping sets (");
    parser_enter(parser);
    do {
        expr_adopt(sets, parse_group_key(parser));
    } while (parser_take(parser, ","));
    parser_leave(parser);
    parser_expect(parser, ")");
    return parser_finish(parser, sets);
}

static void
parse_groups(SqlParser *parser, Select *select)
{
    parser->clause = CLAUSE_GROUP;
    if (parser_take(parser, "group by")) {
        options_add(select->options, parse_option(parser, "all|distinct"));
        do {
            g_ptr_array_add(select->group_by, parse_group_key(parser));
        } while (parser_take(parser, ","));
        options_add(select->options, parse_option(parser, "with rollup"));
    }
    parser->clause = CLAUSE_HAVING;
    if (parser_take(parser, "having"))
        select->having = parse_expr(parser);
}

static void
parse_named_windows(SqlParser *parser, Select *select)
{
    parser->clause = CLAUSE_SELECT;
    for (gboolean more = parser_take(parser, "window"); more; more = parser_take(parser, ",")) {
        Window *window = window_new();
        g_ptr_array_add(select->windows, window);
        window->name = parser_take_name(parser);
        parser_expect(parser, "as");
        parse_window(parser, window, NULL);
    }
}

void
parse_select_clauses(SqlParser *parser)
{
    Select *select = parser->select;
    parse_items(parser, select);
    parser->clause = CLAUSE_FROM;
    if (parser_at(parser, "from")) {
        select->from_first = parser_next(parser);
        parse_from(parser);
    }
    parser->clause = CLAUSE_WHERE;
    if (parser_take(parser, "where"))
        select->where = parse_expr(parser);
    select->from_last = select->from_first != NULL ? parser->at - 1 : NULL;
    parse_groups(parser, select);
    parse_named_windows(parser, select);
}

gboolean
opens_order_or_limit(const Token *token)
{
    return phrase_match("order by", token) != NULL || phrase_match("fetch first|next", token) != NULL ||
           token_is(token, "limit") ||
           (token_is(token, "offset") && token[1].kind != TOKEN_END &&
            !phrase_match(")|,|join|on", token + 1));
}

/* LIMIT 5, 10 gives the offset first. */
static void
parse_limit(SqlParser *parser, Select *select)
{
    if (parser->grammar->limits_are_numbers && parser->at->kind != TOKEN_NUMBER && !parser_at(parser, "all"))
        parser_fail(parser, "a number");
    if (!parser_take(parser, "all") && !parser_at(parser, "rows examined"))
        select->limit = parse_expr(parser);
    if (parser_take(parser, ",")) {
        select->offset = select->limit;
        select->limit = parse_expr(parser);
    }
}

/* FETCH FIRST ROW ONLY has no count, and means 1. */
static void
parse_fetch(SqlParser *parser, Select *select)
{
    gboolean has_count = !parser_at(parser, "row|rows only|with");
    select->limit =
        has_count ? parse_expr(parser) : parser_add_expr(parser, EXPR_NUMBER, g_strdup("1"), parser->at);
    parser_expect(parser, "row|rows");
    if (!options_add(select->options, parse_option(parser, "with ties")))
        parser_expect(parser, "only");
}

/* It may stand before the limit or after it. */
static void
parse_offset(SqlParser *parser, Select *select)
{
    if (select->offset != NULL || !parser_take(parser, "offset"))
        return;
    select->offset = parse_expr(parser);
    if (!parser_at(parser, "rows examined"))
        parser_take(parser, "row|rows");
}

void
parse_order_and_limit(SqlParser *parser)
{
    Select *select = parser->select;
    parser->clause = CLAUSE_ORDER;
    if (parser_take(parser, "order by")) {
        parse_sort_keys(parser, select->order_by, NULL);
        options_add(select->options, parse_option(parser, "with rollup"));
    }
    parse_offset(parser, select);
    if (parser_take(parser, "limit"))
        parse_limit(parser, select);
    else if (parser_take(parser, "fetch first|next"))
        parse_fetch(parser, select);
    parse_offset(parser, select);
    options_add(select->options, parse_option(parser, "rows examined $e"));
    options_add(select->options, parse_option(parser, "for read only"));
}
