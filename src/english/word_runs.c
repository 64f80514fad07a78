#include "english/word_runs.h"

#include <string.h>

#include "base/text.h"
#include "english/words.h"

static gboolean
is_mark(const char *text)
{
    return (guchar)*text >= 0x80 && g_unichar_ismark(g_utf8_get_char(text));
}

static gboolean
is_word_character(const char *text)
{
    return (guchar)*text < 0x80 ? g_ascii_isalnum(*text) : g_unichar_isalnum(g_utf8_get_char(text));
}

static gboolean
is_unspaced(const char *text)
{
    return (guchar)*text >= 0x80 && character_is_unspaced(g_utf8_get_char(text));
}

static const char *
word_end(const char *start)
{
    const char *end = g_utf8_next_char(start);
    while (is_mark(end) || (is_word_character(end) && !is_unspaced(end) && !is_unspaced(start)))
        end = g_utf8_next_char(end);
    return end;
}

static void
append_folded(GString *out, const char *start, const char *end)
{
    const char *c = start;
    while (c < end && (guchar)*c < 0x80)
        g_string_append_c(out, g_ascii_tolower(*c++));
    if (c < end) {
        g_autofree char *rest = g_strndup(c, end - c);
        g_autofree char *folded = text_fold(rest);
        g_string_append(out, folded);
    }
}

void
spans_init(Spans *spans, const char *text)
{
    GString *folded = g_string_sized_new(strlen(text));
    *spans = (Spans){ text, folded, g_array_sized_new(FALSE, FALSE, sizeof(SpanWord), 16) };
    for (const char *start = text, *end = NULL; *start != '\0'; start = end) {
        gboolean is_word = is_word_character(start);
        end = is_word ? word_end(start) : g_utf8_next_char(start);
        SpanWord word = { start - text, end - text, folded->len };
        if (is_word || !g_unichar_isspace(g_utf8_get_char(start)))
            append_folded(folded, start, end);
        else if (folded->len > 0 && folded->str[folded->len - 1] != ' ')
            g_string_append_c(folded, ' ');
        word.folded_end = folded->len;
        if (is_word)
            g_array_append_val(spans->words, word);
    }
}

void
spans_clear(Spans *spans)
{
    g_string_free(spans->folded, TRUE);
    g_array_unref(spans->words);
}

char *
spans_folded(const Spans *spans, guint first, guint last)
{
    guint start = spans_word(spans, first)->folded_start;
    return g_strndup(spans->folded->str + start, spans_word(spans, last)->folded_end - start);
}
