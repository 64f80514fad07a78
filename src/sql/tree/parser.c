#include "sql/tree/parser.h"

#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

static const Token *
end_token(const SqlParser *parser)
{
    return &g_array_index(parser->tree->tokens, Token, parser->tree->tokens->len - 1);
}

void
parser_stop(SqlParser *parser, ParseFailure failure)
{
    failure.at = parser->at;
    if (parser->failure.at == NULL)
        parser->failure = failure;
    parser->at = end_token(parser);
}

void
parser_fail(SqlParser *parser, const char *expected)
{
    ParseFailure failure = { 0 };
    g_strlcpy(failure.expected, expected, sizeof failure.expected);
    parser_stop(parser, failure);
}

void
parser_enter(SqlParser *parser)
{
    if (++parser->depth > SQL_MAX_DEPTH)
        parser_stop(parser, (ParseFailure){ .is_too_deep = TRUE });
}

void
parser_leave(SqlParser *parser)
{
    parser->depth--;
}

const Token *
parser_peek(const SqlParser *parser, guint ahead)
{
    return parser->at + MIN(ahead, end_token(parser) - parser->at);
}

const Token *
parser_closer(const SqlParser *parser, const Token *open)
{
    return parser->closers[open - (const Token *)parser->tree->tokens->data];
}

const Token *
parser_next(SqlParser *parser)
{
    const Token *token = parser->at;
    parser->at = parser_peek(parser, 1);
    return token;
}

gboolean
parser_at(const SqlParser *parser, const char *phrase)
{
    return phrase_match(phrase, parser->at) != NULL;
}

gboolean
parser_take(SqlParser *parser, const char *phrase)
{
    const Token *after = phrase_match(phrase, parser->at);
    if (after != NULL)
        parser->at = after;
    return after != NULL;
}

gboolean
parser_at_keyword(const SqlParser *parser, const char *phrase)
{
    return parser_at(parser, phrase) && token_is_listed(parser->at, parser->grammar->keywords);
}

void
parser_expect(SqlParser *parser, const char *phrase)
{
    if (parser_take(parser, phrase))
        return;
    g_autoptr(GString) word = g_string_ascii_up(g_string_new_len(phrase, (gssize)strcspn(phrase, " ?")));
    g_string_replace(word, "|", " or ", 0);
    if (!g_ascii_isalpha(*phrase))
        g_string_append_c(g_string_prepend_c(word, '"'), '"');
    parser_fail(parser, word->str);
}

/* A lexer that reads t.1st as two names also reads order.id so, if nothing stands between them. */
static gboolean
touches_qualified_name(const SqlParser *parser, const Token *token)
{
    return parser->dialect->lexing.names_open_with_digits && token_is(token + 1, ".") &&
           token[2].kind == TOKEN_WORD && token[2].start == token->start + token->length + 1;
}

gboolean
parser_at_name(const SqlParser *parser)
{
    const Token *token = parser->at;
    if (token->kind == TOKEN_WORD)
        return !token_is_listed(token, parser->grammar->never_names) || touches_qualified_name(parser, token);
    return token->kind == TOKEN_QUOTED_NAME ||
           (token->kind == TOKEN_STRING && parser->grammar->strings_as_names);
}

/* `((SELECT 1) UNION …` is a query, but `((SELECT 1) + 1` and `((SELECT 1) a JOIN …` are none. */
gboolean
parser_opens_query(const SqlParser *parser, const Token *token)
{
    for (; token_is(token, "("); token++) {
        const Token *closer = parser_closer(parser, token);
        if (closer->kind == TOKEN_END ||
            (!phrase_match(")|union|except|intersect|for", closer + 1) && !opens_order_or_limit(closer + 1)))
            return FALSE;
    }
    return phrase_match("select|table|values|with", token) != NULL && !token_is(token + 1, ".");
}

/* The engine may make something else of an escape that is no character by itself, such as half of a pair. */
static gboolean
has_broken_escape(const SqlParser *parser, const Token *token)
{
    if (token->kind != TOKEN_QUOTED_NAME || memchr(token->start, '\\', token->length) == NULL)
        return FALSE;
    g_autofree char *value = token_value(token, parser->dialect);
    return strstr(value, REPLACEMENT_CHARACTER) != NULL;
}

const Token *
parser_take_name(SqlParser *parser)
{
    if ((parser->at->kind != TOKEN_WORD && !parser_at_name(parser)) || has_broken_escape(parser, parser->at))
        parser_fail(parser, "a name");
    return parser_next(parser);
}

QualifiedName
parser_take_qualified_name(SqlParser *parser)
{
    QualifiedName name = { NULL, parser_take_name(parser) };
    while (!parser_at(parser, ". *") && parser_take(parser, "."))
        name = (QualifiedName){ name.name, parser_take_name(parser) };
    return name;
}

char *
parser_words_since(const SqlParser *parser, const Token *first)
{
    GString *words = g_string_new(NULL);
    for (const Token *token = first; token < parser->at && !token_is(token, "("); token++) {
        g_string_append(words, token > first ? " " : "");
        g_string_append_len(words, token->start, (gssize)token->length);
    }
    return g_string_free(g_string_ascii_down(words), FALSE);
}

void
parser_note_routine(SqlParser *parser, RoutineKind kind, QualifiedName name)
{
    RoutineUse use = { kind, name };
    if (parser->failure.at == NULL)
        g_array_append_val(parser->tree->routines, use);
}

Expr *
parser_add_expr(SqlParser *parser, ExprKind kind, char *text, const Token *first)
{
    Expr *expr = sql_tree_add_expr(parser->tree, kind, text);
    expr->select = parser->select;
    expr->clause = parser->clause;
    expr->first = expr->last = first;
    return expr;
}

Expr *
parser_take_word(SqlParser *parser, ExprKind kind)
{
    const Token *token = parser_next(parser);
    Expr *expr = parser_add_expr(parser, kind, g_ascii_strdown(token->start, (gssize)token->length), token);
    expr->name = token;
    return expr;
}

Expr *
parser_finish(const SqlParser *parser, Expr *expr)
{
    expr->last = parser->at > expr->first ? parser->at - 1 : expr->first;
    return expr;
}

gboolean
expr_adopt(Expr *expr, Expr *arg)
{
    if (arg == NULL)
        return FALSE;
    arg->parent = expr;
    g_ptr_array_add(expr->args, arg);
    return TRUE;
}
