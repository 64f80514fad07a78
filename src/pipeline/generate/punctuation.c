#include "pipeline/generate/punctuation.h"

#include <string.h>

#include "sql/lexer.h"

static const char *const replacements[][2] = {
    { "，", ", " },    { "；", ";" },     { "。", ";" },    { "＝", "=" },   { "＜", "<" },   { "＞", ">" },
    { "≤", "<=" },     { "≥", ">=" },     { "≠", "<>" },    { "＊", "*" },   { "&lt;", "<" }, { "&gt;", ">" },
    { "\u00a0", " " }, { "\u3000", " " }, { "\u200b", "" }, { "\\n", "\n" },
};

static const char *const curly_quotes[][3] = { { "‘", "’", "'" }, { "“", "”", "\"" } };

typedef struct {
    GString *out;
    guint open_brackets; /* full-width ones that were made ASCII */
} PunctuationWriter;

/* Full-width brackets straight after a letter of their own script are part of a name, as in 金额（元）. */
static const char *
write_bracket(PunctuationWriter *writer, const char *at)
{
    GString *out = writer->out;
    gboolean opens = g_str_has_prefix(at, "（") && (out->len == 0 || (guchar)out->str[out->len - 1] < 0x80);
    gboolean closes = g_str_has_prefix(at, "）") && writer->open_brackets > 0;
    if (!opens && !closes)
        return NULL;
    writer->open_brackets += opens ? 1 : -1;
    g_string_append_c(out, opens ? '(' : ')');
    return g_utf8_next_char(at);
}

static const char *
write_quotation(GString *out, const char *at)
{
    for (gsize i = 0; i < G_N_ELEMENTS(curly_quotes); i++) {
        const char *close = g_str_has_prefix(at, curly_quotes[i][0]) ? strstr(at, curly_quotes[i][1]) : NULL;
        if (close == NULL)
            continue;
        const char *text = g_utf8_next_char(at);
        g_string_append_printf(out, "%s%.*s%s", curly_quotes[i][2], (int)(close - text), text,
                               curly_quotes[i][2]);
        return g_utf8_next_char(close);
    }
    return NULL;
}

/* Writes what starts at `at`, and returns where that ends. */
static const char *
write_next(PunctuationWriter *writer, const char *at)
{
    for (gsize i = 0; i < G_N_ELEMENTS(replacements); i++) {
        if (*at == *replacements[i][0] && g_str_has_prefix(at, replacements[i][0])) {
            g_string_append(writer->out, replacements[i][1]);
            return at + strlen(replacements[i][0]);
        }
    }
    const char *end = NULL;
    if ((guchar)*at >= 0x80 && (end = write_bracket(writer, at)) == NULL)
        end = write_quotation(writer->out, at);
    if (end == NULL)
        g_string_append_c(writer->out, *at);
    return end != NULL ? end : at + 1;
}

char *
punctuation_to_ascii(const char *sql, const Dialect *dialect)
{
    PunctuationWriter writer = { g_string_new(NULL) };
    g_autoptr(GArray) tokens = sql_lex_with_comments(dialect, sql);
    const char *at = sql;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        gboolean stays =
            token->kind == TOKEN_STRING || token->kind == TOKEN_QUOTED_NAME || token->kind == TOKEN_COMMENT;
        const char *end = token->start + token->length;
        while (at < (stays ? token->start : end))
            at = write_next(&writer, at);
        if (at < end)
            g_string_append_len(writer.out, at, end - at);
        at = MAX(at, end);
    }
    return g_string_free(writer.out, FALSE);
}
