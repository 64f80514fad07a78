#include "sql/tree/edits.h"

struct TokenEdits {
    const Token *tokens;
    guint count;
    char *texts[]; /* for each token: what to write instead, or NULL */
};

TokenEdits *
token_edits_new(const GArray *tokens)
{
    TokenEdits *edits = g_malloc0(sizeof(TokenEdits) + tokens->len * sizeof(char *));
    edits->tokens = (const Token *)tokens->data;
    edits->count = tokens->len;
    return edits;
}

void
token_edits_free(TokenEdits *edits)
{
    for (guint i = 0; i < edits->count; i++)
        g_free(edits->texts[i]);
    g_free(edits);
}

void
token_edits_replace(TokenEdits *edits, const Token *first, const Token *last, const char *text)
{
    for (const Token *token = first; token <= last; token++) {
        g_free(edits->texts[token - edits->tokens]);
        edits->texts[token - edits->tokens] = g_strdup(token == first ? text : "");
    }
}

static void
surround(TokenEdits *edits, const Token *token, const char *before, const char *after)
{
    char **own = &edits->texts[token - edits->tokens];
    g_autofree char *text = *own != NULL ? *own : g_strndup(token->start, token->length);
    *own = g_strconcat(before, text, after, NULL);
}

void
token_edits_prepend(TokenEdits *edits, const Token *token, const char *text)
{
    surround(edits, token, text, "");
}

void
token_edits_append(TokenEdits *edits, const Token *token, const char *text)
{
    surround(edits, token, "", text);
}

gboolean
token_edits_touch(const TokenEdits *edits, const Token *first, const Token *last)
{
    while (first <= last && edits->texts[first - edits->tokens] == NULL)
        first++;
    return first <= last;
}

char *
token_edits_apply_to(const TokenEdits *edits, const Token *first, const Token *last)
{
    GString *sql = g_string_new(NULL);
    const char *copied_to = first->start;
    for (const Token *token = first; token <= last; token++) {
        const char *text = edits->texts[token - edits->tokens];
        if (text == NULL)
            continue;
        g_string_append_len(sql, copied_to, token->start - copied_to);
        g_string_append(sql, text);
        copied_to = token->start + token->length;
    }
    g_string_append_len(sql, copied_to, last->start + last->length - copied_to);
    return g_string_free(sql, FALSE);
}

char *
token_edits_apply(const TokenEdits *edits)
{
    return token_edits_apply_to(edits, edits->tokens, edits->tokens + edits->count - 1);
}
