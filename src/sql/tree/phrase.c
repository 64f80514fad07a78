#include "sql/tree/phrase.h"

#include <string.h>

static gboolean
is_among(const Token *token, const char *choices, const char *end)
{
    if (token->kind != TOKEN_WORD && token->kind != TOKEN_SYMBOL)
        return FALSE;
    for (gsize length; choices < end; choices += length + 1) {
        length = strcspn(choices, "|? ");
        if (length == token->length && g_ascii_strncasecmp(choices, token->start, length) == 0)
            return TRUE;
    }
    return FALSE;
}

const Token *
phrase_match(const char *phrase, const Token *token)
{
    while (*phrase != '\0' && *phrase != '$') {
        const char *end = strchrnul(phrase, ' ');
        if (is_among(token, phrase, end))
            token++;
        else if (end[-1] != '?')
            return NULL;
        phrase = end + (*end == ' ');
    }
    return token;
}
