/* The names of types. Their length is told by looking ahead, as `name 'text'` is a typed string or is not. */
#include "sql/tree/parser.h"

/* The standard's types that may be several words. No other type can have their names. */
static const Token *
standard_name_end(const Token *token)
{
    const Token *end = phrase_match("double precision", token);
    return end != NULL ? end : phrase_match("national? bit|char|character|nchar|varchar varying?", token);
}

static gboolean
is_plain_name(const SqlParser *parser, const Token *token)
{
    return token->kind == TOKEN_QUOTED_NAME ||
           (token->kind == TOKEN_WORD && !token_is_listed(token, parser->grammar->never_names));
}

static const Token *
name_end(const SqlParser *parser, const Token *token)
{
    if (!is_plain_name(parser, token) && !token_is_listed(token, parser->grammar->type_words))
        return NULL;
    for (token++; token_is(token, ".") && token_is_name(token + 1);)
        token += 2;
    return token;
}

/* As in numeric(10, -2) or geometry(Point, 4326). Returns `token` if there are none. */
static const Token *
modifiers_end(const Token *token)
{
    if (!token_is(token, "("))
        return token;
    const Token *at = token;
    do {
        at = phrase_match("+|-?", at + 1);
        if (at->kind != TOKEN_NUMBER && at->kind != TOKEN_STRING && !token_is_name(at))
            return token;
    } while (token_is(++at, ","));
    return token_is(at, ")") ? at + 1 : token;
}

/* As in ROW(a integer, b ARRAY(date)). With no reserved word, it holds no query. Else returns `open`. */
static const Token *
inner_types_end(const SqlParser *parser, const Token *open)
{
    const Token *close = parser_closer(parser, open);
    for (const Token *at = open; at < close; at++) {
        if (!is_plain_name(parser, at) && at->kind != TOKEN_NUMBER && !phrase_match("(|)|,", at) &&
            !phrase_match("with time zone", at))
            return open;
    }
    return close->kind != TOKEN_END ? close + 1 : open;
}

const Token *
interval_fields_end(const Token *token)
{
    const Token *end = phrase_match("year|month|day|hour|minute|second", token);
    if (end == NULL)
        return token;
    const Token *range_end = phrase_match("to month|hour|minute|second", end);
    return modifiers_end(range_end != NULL ? range_end : end);
}

/* The token after one more part of a type, such as UNSIGNED or [3]; or NULL. */
static const Token *
suffix_end(const SqlParser *parser, const Token *token)
{
    if (token_is(token, "[")) {
        token += 1 + (token[1].kind == TOKEN_NUMBER);
        return phrase_match("]", token);
    }
    const Token *name = token_is(token, "character") ? phrase_match("character set", token)
                                                     : phrase_match("charset|collate", token);
    if (name != NULL && parser->grammar->types_take_charsets)
        return token_is_name(name) || name->kind == TOKEN_STRING ? name + 1 : NULL;
    /* Where any column may hold any value, a type is any run of names. */
    if (token_is_listed(token, parser->grammar->type_words) ||
        (!parser->dialect->enforces_types && is_plain_name(parser, token)))
        return modifiers_end(token + 1);
    return phrase_match("with|without time zone", token);
}

const Token *
parser_type_end(const SqlParser *parser)
{
    const Token *end = standard_name_end(parser->at);
    if (end == NULL)
        end = parser->at->kind == TOKEN_STRING && parser->grammar->strings_as_names
                  ? parser->at + 1
                  : name_end(parser, parser->at);
    if (end == NULL)
        return NULL;
    if (parser->grammar->types_nest && parser_at(parser, "array|map|row ("))
        end = inner_types_end(parser, end);
    end = modifiers_end(token_is(parser->at, "interval") ? interval_fields_end(end) : end);
    for (const Token *further; (further = suffix_end(parser, end)) != NULL;)
        end = further;
    return end;
}

void
parse_type(SqlParser *parser, Expr *expr)
{
    const Token *first = parser->at;
    const Token *end = parser_type_end(parser);
    if (end == NULL) {
        parser_fail(parser, "a type");
        return;
    }
    if (standard_name_end(first) == NULL)
        parser_note_routine(parser, ROUTINE_TYPE, parser_take_qualified_name(parser));
    g_free(expr->type_name);
    expr->type_name = tokens_text(first, end - 1);
    if (parser->failure.at == NULL)
        parser->at = end;
}
