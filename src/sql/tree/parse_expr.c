#include "sql/tree/parser.h"

typedef enum {
    BINDS_NOT_AT_ALL,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN
} Binding;

static Expr *parse_above(SqlParser *parser, Binding floor);
static Binding binding_at(const SqlParser *parser);

/* Takes `text`. */
static Expr *
expr_new(SqlParser *parser, ExprKind kind, char *text, const Token *first)
{
    Expr *expr = sql_tree_add_expr(parser->tree, kind, text);
    expr->select = parser->select;
    expr->clause = parser->clause;
    expr->first = expr->last = first;
    return expr;
}

static void
add_arg(Expr *expr, Expr *arg)
{
    arg->parent = expr;
    g_ptr_array_add(expr->args, arg);
}

static Expr *
take_word(SqlParser *parser, ExprKind kind)
{
    const Token *token = parser->at;
    parser_advance(parser);
    return expr_new(parser, kind, g_ascii_strdown(token->start, (gssize)token->length), token);
}

/* Readers of the tree count on a comparison to have two sides, so nothing else may go by the name of one. */
static Expr *
take_name(SqlParser *parser, ExprKind kind)
{
    if (binding_at(parser) == BINDS_COMPARISON)
        parser_fail(parser);
    return take_word(parser, kind);
}

static Expr *
parse_case(SqlParser *parser)
{
    Expr *expr = take_word(parser, EXPR_CALL);
    while (!parser->failed && !parser_take(parser, "end")) {
        if (parser_at_any(parser, " when then else "))
            parser_advance(parser);
        add_arg(expr, parse_expr(parser));
    }
    return expr;
}

static void
parse_call_suffixes(SqlParser *parser, Expr *call)
{
    if (token_is(parser->at, "within") && token_is(parser->at + 1, "group") &&
        token_is(parser->at + 2, "(")) {
        parser->at += 3;
        parser_skip_to_close(parser);
    }
    if (token_is(parser->at, "filter") && token_is(parser->at + 1, "(")) {
        parser->at += 2;
        parser_expect(parser, "where");
        Expr *filter = expr_new(parser, EXPR_OPERATOR, g_strdup("filter"), parser->at);
        add_arg(filter, parse_expr(parser));
        filter->last = parser->at - 1;
        add_arg(call, filter);
        parser_expect(parser, ")");
    }
    if (!parser_take(parser, "over"))
        return;
    call->window = window_new();
    if (parser_take(parser, "("))
        parser_skip_to_close(parser);
    else
        parser_advance(parser);
}

static Expr *
parse_subquery(SqlParser *parser)
{
    Expr *expr = expr_new(parser, EXPR_QUERY, g_strdup(""), parser->at);
    expr->query = parse_query(parser);
    expr->last = parser->at - 1;
    return expr;
}

/* Words between the arguments, as in CAST(x AS text), end the part that is read. */
static Expr *
parse_call(SqlParser *parser)
{
    Expr *call = take_name(parser, EXPR_CALL);
    parser_expect(parser, "(");
    call->distinct = parser_take(parser, "distinct");
    if (expr_is(call, "extract") || expr_is(call, "timestampdiff") || expr_is(call, "timestampadd")) {
        add_arg(call, take_name(parser, EXPR_KEYWORD));
        parser_advance(parser);
    }
    while (!parser->failed && !token_is(parser->at, ")")) {
        add_arg(call, parser_at_query(parser) ? parse_subquery(parser) : parse_expr(parser));
        if (!parser_take(parser, ",") && !parser_take(parser, "from") && !parser_take(parser, "for"))
            break;
    }
    parser_skip_to_close(parser);
    parse_call_suffixes(parser, call);
    return call;
}

static Expr *
parse_parentheses(SqlParser *parser)
{
    const Token *open = parser->at;
    parser_expect(parser, "(");
    Expr *expr = parser_at_query(parser) ? parse_subquery(parser) : parse_expr(parser);
    if (token_is(parser->at, ",")) {
        Expr *row = expr_new(parser, EXPR_OPERATOR, g_strdup(","), open);
        add_arg(row, expr);
        while (parser_take(parser, ","))
            add_arg(row, parse_expr(parser));
        expr = row;
    }
    parser_expect(parser, ")");
    expr->first = open;
    return expr;
}

static Expr *
parse_column(SqlParser *parser)
{
    const Token *first = parser->at;
    Expr *expr = expr_new(parser, EXPR_COLUMN, parser_take_value(parser), first);
    while (parser_take(parser, ".")) {
        g_free(expr->qualifier);
        expr->qualifier = expr->text;
        expr->kind = token_is(parser->at, "*") ? EXPR_STAR : EXPR_COLUMN;
        expr->text = parser_take_value(parser);
    }
    return expr;
}

static Expr *
parse_interval(SqlParser *parser)
{
    Expr *interval = take_word(parser, EXPR_CALL);
    add_arg(interval, parse_above(parser, BINDS_PRODUCT));
    if (parser_at_any(parser, " second minute hour day week month quarter year "))
        add_arg(interval, take_word(parser, EXPR_KEYWORD));
    return interval;
}

static Expr *
parse_array(SqlParser *parser)
{
    Expr *array = take_word(parser, EXPR_CALL);
    parser_expect(parser, "[");
    do {
        add_arg(array, parse_expr(parser));
    } while (parser_take(parser, ","));
    parser_expect(parser, "]");
    return array;
}

static Expr *
parse_primary(SqlParser *parser)
{
    const Token *token = parser->at;
    if (token->kind == TOKEN_END) {
        parser_fail(parser);
        return expr_new(parser, EXPR_KEYWORD, g_strdup(""), token);
    }
    if (parser_at_any(parser, " date time timestamp timestamptz ") && token[1].kind == TOKEN_STRING)
        token = ++parser->at;
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_NUMBER)
        return expr_new(parser, token->kind == TOKEN_STRING ? EXPR_STRING : EXPR_NUMBER,
                        parser_take_value(parser), token);
    if (token_is(token, "("))
        return parse_parentheses(parser);
    if (token_is(token, "*"))
        return take_word(parser, EXPR_STAR);
    if (token_is(token, "case"))
        return parse_case(parser);
    if (token_is(token, "array") && token_is(token + 1, "["))
        return parse_array(parser);
    if (token_is(token, "interval"))
        return parse_interval(parser);
    if (token->kind == TOKEN_WORD && token_is(token + 1, "("))
        return parse_call(parser);
    if (parser_at_any(
            parser,
            " null true false unknown current_date current_time current_timestamp localtime localtimestamp "))
        return take_word(parser, EXPR_KEYWORD);
    if (!parser_at_name(parser))
        parser_fail(parser);
    return parse_column(parser);
}

static void
skip_type(SqlParser *parser)
{
    parser_advance(parser);
    while (parser_at_any(parser, " precision varying with without time zone "))
        parser_advance(parser);
    if (parser_take(parser, "("))
        parser_skip_to_close(parser);
}

static Expr *
parse_operand(SqlParser *parser)
{
    gboolean is_not = token_is(parser->at, "not");
    if (is_not || token_is(parser->at, "-") || token_is(parser->at, "+")) {
        Expr *prefix = take_word(parser, EXPR_OPERATOR);
        add_arg(prefix, parse_above(parser, is_not ? BINDS_NOT : BINDS_SIGN));
        prefix->last = parser->at - 1;
        return prefix;
    }
    Expr *expr = parse_primary(parser);
    expr->last = parser->at - 1;
    while (token_is(parser->at, "::") || token_is(parser->at, "collate") ||
           (token_is(parser->at, "at") && token_is(parser->at + 1, "time"))) {
        Expr *cast = expr_new(parser, EXPR_CALL, g_strdup("cast"), expr->first);
        add_arg(cast, expr);
        if (parser_take(parser, "at"))
            parser_advance(parser);
        parser_advance(parser);
        skip_type(parser);
        cast->last = parser->at - 1;
        expr = cast;
    }
    return expr;
}

static Binding
binding_at(const SqlParser *parser)
{
    const Token *token = parser->at;
    if (token->kind == TOKEN_WORD) {
        return token_is(token, "or")                                                       ? BINDS_OR
               : token_is(token, "and")                                                    ? BINDS_AND
               : parser_at_any(parser, " not is in between like ilike glob regexp rlike ") ? BINDS_COMPARISON
               : parser_at_any(parser, " div mod ")                                        ? BINDS_PRODUCT
                                                                                           : BINDS_NOT_AT_ALL;
    }
    if (token->kind != TOKEN_SYMBOL || strchr("(),.;[]", *token->start) != NULL)
        return BINDS_NOT_AT_ALL;
    if (strchr("=<>!~", *token->start) != NULL)
        return BINDS_COMPARISON;
    return token->length == 1 && strchr("+-", *token->start) != NULL ? BINDS_SUM : BINDS_PRODUCT;
}

/* The list of IN becomes the operator's own arguments. */
static void
parse_in_list(SqlParser *parser, Expr *in)
{
    parser_expect(parser, "(");
    do {
        add_arg(in, parser_at_query(parser) ? parse_subquery(parser) : parse_expr(parser));
    } while (parser_take(parser, ","));
    parser_expect(parser, ")");
}

static Expr *
parse_infix(SqlParser *parser, Expr *left, Binding binding)
{
    gboolean negated = parser_take(parser, "not");
    Expr *expr = take_word(parser, EXPR_OPERATOR);
    expr->first = left->first;
    expr->negated = negated || (expr_is(expr, "is") && parser_take(parser, "not"));
    if (expr_is(expr, "!=") || expr_is(expr, "=="))
        g_strlcpy(expr->text, expr_is(expr, "!=") ? "<>" : "=", sizeof "<>");
    if (expr_is(expr, "is") && parser_take(parser, "distinct")) {
        parser_expect(parser, "from");
        expr->negated = !expr->negated;
    }
    add_arg(expr, left);

    if (expr_is(expr, "in"))
        parse_in_list(parser, expr);
    else
        add_arg(expr, parse_above(parser, binding));
    if (expr_is(expr, "between")) {
        parser_expect(parser, "and");
        add_arg(expr, parse_above(parser, binding));
    }
    if (parser_take(parser, "escape"))
        parser_advance(parser);
    expr->last = parser->at - 1;
    return expr;
}

static Expr *
parse_above(SqlParser *parser, Binding floor)
{
    Expr *expr = parse_operand(parser);
    while (binding_at(parser) > floor)
        expr = parse_infix(parser, expr, binding_at(parser));
    return expr;
}

Expr *
parse_expr(SqlParser *parser)
{
    return parse_above(parser, BINDS_NOT_AT_ALL);
}
