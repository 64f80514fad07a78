/* Operators, by precedence climbing. A level is a place in the dialect's `operators`, from 1; 0 is none. */
#include <string.h>

#include "sql/tree/parser.h"
#include "sql/wordlist.h"

#define TIGHTEST G_MAXUINT

/* Operators of several words. Their first word alone is something else, such as an alias. */
static const struct {
    const char *first_word;
    const char *phrase;
} long_operators[] = {
    { "at", "at time zone" },     { "at", "at local" },        { "member", "member of" },
    { "operator", "operator (" }, { "similar", "similar to" }, { "sounds", "sounds like" },
};

/* The tree has one spelling for each of these. */
static const struct {
    const char *written, *usual;
} spellings[] = { { "!=", "<>" }, { "==", "=" } };

/* What may follow IS or IS NOT in some dialects. In the others these words are columns. */
static const char *const predicates[] = {
    "unknown", "document", "normalized", "nfc|nfd|nfkc|nfkd normalized", "json value|array|object|scalar?",
    NULL,
};

static Expr *parse_above(SqlParser *parser, guint floor);

static guint
level_of(const SqlParser *parser, const char *text, gsize length)
{
    const char *const *levels = parser->grammar->operators;
    for (guint i = 0; levels[i] != NULL; i++) {
        if (wordlist_has(levels[i], text, length))
            return i + 1;
    }
    return 0;
}

static guint
level_named(const SqlParser *parser, const char *name)
{
    return level_of(parser, name, strlen(name));
}

/* "=>" names an argument. */
static gboolean
is_operator_symbol(const Token *token)
{
    return token->kind == TOKEN_SYMBOL && strchr("(),.;[]:", *token->start) == NULL && !token_is(token, "=>");
}

/* The token after the operator that begins at `token`; or NULL. */
static const Token *
operator_end(const Token *token)
{
    const Token *end = token->kind == TOKEN_WORD || is_operator_symbol(token) ? token + 1 : NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(long_operators); i++) {
        if (token_is(token, long_operators[i].first_word) &&
            (end = phrase_match(long_operators[i].phrase, token)) != NULL)
            break;
    }
    return end;
}

static guint
infix_level(const SqlParser *parser)
{
    if (parser_at(parser, "not null"))
        return level_named(parser, "is");
    gboolean negated = token_is(parser->at, "not");
    const Token *token = parser->at + negated;
    if (operator_end(token) == NULL ||
        (negated && !phrase_match("between|glob|ilike|in|like|match|regexp|rlike|similar", token)))
        return 0;
    if (parser->clause == CLAUSE_SELECT && parser_at_keyword_label(parser) &&
        !parser_at(parser, "isnull|notnull"))
        return 0;
    guint level = level_of(parser, token->start, token->length);
    return level == 0 && token->kind == TOKEN_SYMBOL ? level_named(parser, "operator") : level;
}

/* The +, or the OPERATOR(pg_catalog.+), that it stands at. */
static const Token *
parse_operator_symbol(SqlParser *parser)
{
    QualifiedName name = { 0 };
    gboolean enclosed = parser_take(parser, "operator (");
    while (enclosed && token_is(parser_peek(parser, 1), ".")) {
        name.schema = parser_take_name(parser);
        parser_expect(parser, ".");
    }
    if (!is_operator_symbol(parser->at))
        parser_fail(parser, "an operator");
    name.name = parser_next(parser);
    parser_note_routine(parser, ROUTINE_OPERATOR, name);
    if (enclosed)
        parser_expect(parser, ")");
    return name.name;
}

static char *
parse_infix_name(SqlParser *parser, guint level)
{
    const Token *first = parser->at;
    if (first->kind == TOKEN_WORD && !token_is(first, "operator")) {
        parser->at = operator_end(first);
        if (token_is(first, "between") && parser_at_keyword(parser, "symmetric|asymmetric"))
            parser_next(parser);
        return parser_words_since(parser, first);
    }
    const Token *symbol = parse_operator_symbol(parser);
    /* Where || and && are among them, they are OR and AND. */
    if (level < level_named(parser, "not"))
        return g_strdup(level == level_named(parser, "or") ? "or" : "and");
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (token_is(symbol, spellings[i].written))
            return g_strdup(spellings[i].usual);
    }
    return g_strndup(symbol->start, symbol->length);
}

static Expr *
parse_predicate(SqlParser *parser)
{
    const Token *first = parser->at;
    for (const char *const *predicate = predicates; *predicate != NULL; predicate++) {
        if (!parser_at_keyword(parser, *predicate))
            continue;
        parser_take(parser, *predicate);
        if (token_is(first, "json"))
            parser_take(parser, "with|without unique keys?");
        return parser_finish(parser,
                             parser_add_expr(parser, EXPR_KEYWORD, parser_words_since(parser, first), first));
    }
    return parser_at(parser, "null|true|false") && !token_is(first + 1, ".")
               ? parser_take_word(parser, EXPR_KEYWORD)
               : NULL;
}

/* IS NOT DISTINCT FROM becomes a plain "is". */
static void
parse_is(SqlParser *parser, Expr *is, guint level)
{
    is->negated = parser_take(parser, "not");
    gboolean compares = parser_take(parser, "distinct from");
    is->negated ^= compares;
    if (compares || !expr_adopt(is, parse_predicate(parser)))
        expr_adopt(is, parse_above(parser, level));
}

/* The list of IN becomes the operator's own arguments, unless it is empty. */
static void
parse_in(SqlParser *parser, Expr *in)
{
    if (parser_at(parser, "( )")) {
        expr_adopt(in, parse_row(parser));
    } else if (!parser_at(parser, "(") && parser->grammar->in_takes_table) {
        Expr *table = parser_add_expr(parser, EXPR_QUERY, g_strdup(""), parser->at);
        table->query = parse_table_as_query(parser, parser->select);
        expr_adopt(in, parser_finish(parser, table));
    } else {
        parser_expect(parser, "(");
        do {
            expr_adopt(in, parse_element(parser));
        } while (parser_take(parser, ","));
        parser_expect(parser, ")");
    }
}

/* ISNULL, NOTNULL and NOT NULL become IS NULL and IS NOT NULL. */
static Expr *
parse_null_test(SqlParser *parser, Expr *left)
{
    Expr *test = parser_add_expr(parser, EXPR_OPERATOR, g_strdup("is"), left->first);
    test->negated = parser_take(parser, "not") || parser_at(parser, "notnull");
    expr_adopt(test, left);
    expr_adopt(test, parser_add_expr(parser, EXPR_KEYWORD, g_strdup("null"), parser_next(parser)));
    return parser_finish(parser, test);
}

static Expr *
parse_infix(SqlParser *parser, Expr *left, guint level)
{
    if (parser_at(parser, "isnull|notnull") || parser_at(parser, "not null"))
        return parse_null_test(parser, left);
    gboolean negated = parser_take(parser, "not");
    const Token *name = parser->at;
    Expr *expr = parser_add_expr(parser, EXPR_OPERATOR, parse_infix_name(parser, level), left->first);
    expr->negated = negated;
    expr_adopt(expr, left);

    if (token_is(name, "is")) {
        parse_is(parser, expr, level);
    } else if (token_is(name, "in")) {
        parse_in(parser, expr);
    } else if (token_is(name, "collate")) {
        parse_phrase(parser, "$n", expr);
    } else if (token_is(name, "between")) {
        expr_adopt(expr, parse_above(parser, level_named(parser, "not")));
        parser_expect(parser, "and");
        expr_adopt(expr, parse_above(parser, level));
    } else if (!expr_is(expr, "at local")) {
        expr_adopt(expr, parse_above(parser, level));
    }
    if (phrase_match("glob|ilike|like|match|regexp|similar", name) != NULL)
        expr_adopt(expr, parse_option(parser, "escape $o"));
    return parser_finish(parser, expr);
}

/* The level that the operand of the prefix operator here must be above; 0 if there is no such operator. */
static guint
prefix_level(const SqlParser *parser)
{
    const Token *token = parser->at;
    guint of_others = level_named(parser, "operator");
    if (token->kind == TOKEN_WORD) {
        if (token_is(token, "not"))
            return level_named(parser, "not");
        return parser_at_keyword(parser, "binary") ? TIGHTEST
               : parser_at(parser, "operator (")   ? of_others
                                                   : 0;
    }
    if (!is_operator_symbol(token))
        return 0;
    if (parser_at(parser, "+|-") || (of_others == 0 && parser_at(parser, "~|!")))
        return TIGHTEST;
    return level_of(parser, token->start, token->length) == 0 ? of_others : 0;
}

static Expr *
parse_prefixed(SqlParser *parser)
{
    const Token *first = parser->at;
    guint level = prefix_level(parser);
    if (level == 0)
        return parse_postfix(parser, parse_primary(parser));

    gboolean is_not = level == TIGHTEST && token_is(first, "!");
    char *name = is_not ? g_strdup("not") : g_ascii_strdown(first->start, (gssize)first->length);
    Expr *prefix = parser_add_expr(parser, EXPR_OPERATOR, name, first);
    if (!parser_take(parser, "not|binary"))
        parse_operator_symbol(parser);
    expr_adopt(prefix, parse_above(parser, level));
    return parser_finish(parser, prefix);
}

static Expr *
parse_above(SqlParser *parser, guint floor)
{
    parser_enter(parser);
    Expr *expr = parse_prefixed(parser);
    for (guint level; (level = infix_level(parser)) > floor;)
        expr = parse_postfix(parser, parse_infix(parser, expr, level));
    parser_leave(parser);
    return expr;
}

Expr *
parse_expr(SqlParser *parser)
{
    return parse_above(parser, 0);
}

Expr *
parse_operand(SqlParser *parser)
{
    return parse_above(parser, level_named(parser, "in"));
}

Expr *
parse_element(SqlParser *parser)
{
    if (!parser_opens_query(parser, parser->at))
        return parse_expr(parser);
    Expr *expr = parser_add_expr(parser, EXPR_QUERY, g_strdup(""), parser->at);
    expr->query = parse_query(parser, parser->select);
    return parser_finish(parser, expr);
}

void
parse_direction(SqlParser *parser, Expr *key)
{
    key->descending = parser_at(parser, "desc");
    if (!parser_take(parser, "asc|desc") && parser_take(parser, "using"))
        key->descending = token_is(parse_operator_symbol(parser), ">");
    key->nulls_first = parser_take(parser, "nulls first");
    key->nulls_last = parser_take(parser, "nulls last");
}

void
parse_sort_keys(SqlParser *parser, GPtrArray *keys, Expr *parent)
{
    do {
        Expr *key = parse_expr(parser);
        key->parent = parent;
        parse_direction(parser, key);
        g_ptr_array_add(keys, key);
    } while (parser_take(parser, ","));
}
