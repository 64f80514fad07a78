#include "sql/tree/parser.h"

void
parser_fail(SqlParser *parser)
{
    GArray *tokens = parser->tree->tokens;
    parser->failed = TRUE;
    parser->at = &g_array_index(tokens, Token, tokens->len - 1);
}

void
parser_advance(SqlParser *parser)
{
    if (parser->at->kind == TOKEN_END)
        parser->failed = TRUE;
    else
        parser->at++;
}

gboolean
parser_take(SqlParser *parser, const char *text)
{
    gboolean found = token_is(parser->at, text);
    parser->at += found;
    return found;
}

void
parser_expect(SqlParser *parser, const char *text)
{
    if (!parser_take(parser, text))
        parser_fail(parser);
}

gboolean
parser_at_any(const SqlParser *parser, const char *wordlist)
{
    return token_is_listed(parser->at, wordlist);
}

gboolean
parser_at_name(const SqlParser *parser)
{
    static const char structure[] =
        " and as asc between by cross desc else end except fetch for from full group having in inner "
        " intersect is join left like limit natural not nulls offset on or order right select then union "
        " using when where window with ";
    return parser->at->kind == TOKEN_QUOTED_NAME ||
           (parser->at->kind == TOKEN_WORD && !parser_at_any(parser, structure));
}

gboolean
parser_at_query(const SqlParser *parser)
{
    return parser_at_any(parser, " select with ");
}

char *
parser_take_value(SqlParser *parser)
{
    char *value = token_value(parser->at, parser->schema->dialect);
    parser_advance(parser);
    return value;
}

void
parser_skip_to_close(SqlParser *parser)
{
    for (int depth = 1; depth > 0 && !parser->failed; parser_advance(parser))
        depth += token_is(parser->at, "(") - token_is(parser->at, ")");
}
