/* A text's runs of words, each both as written and as text_fold() gives it, without a copy for each. */
#pragma once

#include <glib.h>

/* Letters and digits with nothing between them; in a script without spaces, one character. */
typedef struct {
    guint start, end;               /* bytes of the text */
    guint folded_start, folded_end; /* bytes of the folded text */
} SpanWord;

typedef struct {
    const char *text;
    GString *folded;
    GArray *words; /* SpanWord */
} Spans;

/* `text` must outlive it. */
void spans_init(Spans *spans, const char *text);
void spans_clear(Spans *spans);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spans, spans_clear)

static inline const SpanWord *
spans_word(const Spans *spans, guint number)
{
    return &g_array_index(spans->words, SpanWord, number);
}

/* A folded copy of the words from `first` to `last`, both included, with what stands between them. */
char *spans_folded(const Spans *spans, guint first, guint last);
