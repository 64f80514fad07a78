#include <string.h>

#include "base/array.h"
#include "english/word_runs.h"
#include "english/words.h"
#include "pipeline/schema/evidence.h"

/* What a value says for its table: less if the phrase may be plain prose, or part of a longer value. */
#define WEIGHT_MARKED 0.8F
#define WEIGHT_PLAIN 0.5F
#define WEIGHT_DOUBTFUL 0.25F
#define TYPO_SHARE 0.6F

#define MAX_WORDS 400
#define MAX_PHRASE_WORDS 16
#define MAX_MISSPELT_WORDS 4
#define MAX_TYPO_SEARCHES 24
#define MAX_CLOSING_MARKS 2
#define LEAST_CODE_DIGITS 4
/* In a short word, one other letter mostly makes another word. */
#define LEAST_PLAIN_TYPO_SCORE 0.83
#define LEAST_MARKED_TYPO_SCORE 0.75

typedef struct {
    Evidence *evidence;
    Spans spans;
    guint word_count;
    GPtrArray *values;
    guint8 in_value[MAX_WORDS];
} ValueMatcher;

typedef struct {
    guint first, last;
} ValueSpan;

static void
found_free(gpointer data)
{
    FoundValues *found = data;
    g_free(found->phrase);
    g_array_unref(found->matches);
    g_free(found->tables);
    g_free(found);
}

/* Whether a quote or a capital inside a sentence sets it off as a name. */
static gboolean
is_marked(const ValueMatcher *matcher, guint word)
{
    const char *text = matcher->spans.text;
    const char *start = text + spans_word(&matcher->spans, word)->start;
    if (start == text)
        return FALSE;
    const char *before = g_utf8_prev_char(start);
    gunichar mark = g_utf8_get_char(before);
    if (mark == '"' || mark == '\'' || g_unichar_type(mark) == G_UNICODE_INITIAL_PUNCTUATION)
        return before == text || !g_ascii_isalnum(before[-1]);
    return g_unichar_isupper(g_utf8_get_char(start)) && (before == text || strchr(".?!", before[-1]) == NULL);
}

static const QuestionKeyword *
keyword_at(ValueMatcher *matcher, guint word)
{
    g_autofree char *folded = spans_folded(&matcher->spans, word, word);
    return evidence_keyword(matcher->evidence, folded);
}

/* "in" is not Indiana, nor is the 5 of "top 5" a code. */
static gboolean
is_too_plain(const ValueMatcher *matcher, ValueSpan span)
{
    for (guint i = span.first; i <= span.last; i++) {
        g_autofree char *word = spans_folded(&matcher->spans, i, i);
        gsize length = strlen(word);
        if (!word_is_filler(word) && !word_is_operation(word) && length > 1 &&
            (length >= LEAST_CODE_DIGITS || strspn(word, "0123456789") < length))
            return FALSE;
    }
    return !is_marked(matcher, span.first);
}

static float
weight_of(const ValueMatcher *matcher, ValueSpan span)
{
    if (matcher->in_value[span.first] && matcher->in_value[span.last])
        return WEIGHT_DOUBTFUL;
    return is_marked(matcher, span.first) ? WEIGHT_MARKED : WEIGHT_PLAIN;
}

static void
add_matches(ValueMatcher *matcher, ValueSpan span, GArray *matches)
{
    if (matches->len == 0)
        return;
    FoundValues found = { spans_written(&matcher->spans, span.first, span.last), weight_of(matcher, span),
                          g_array_ref(matches), g_new(guint32, matches->len) };
    g_ptr_array_add(matcher->values, g_memdup2(&found, sizeof found));

    Evidence *evidence = matcher->evidence;
    g_autoptr(GPtrArray) words = words_split(found.phrase);
    g_autoptr(GPtrArray) keywords = g_ptr_array_new();
    FOR_EACH (const char, word, words) {
        if (evidence_keyword(evidence, word) != NULL)
            g_ptr_array_add(keywords, evidence_keyword(evidence, word));
    }
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        found.tables[i] = names_number(evidence->names, match->column->table);
        float certainty = match->score > VALUE_SCORE_TYPO ? match->score : match->score * TYPO_SHARE;
        FOR_EACH (QuestionKeyword, keyword, keywords) {
            evidence_add(evidence, keyword, found.tables[i], NO_COLUMN, found.weight * certainty);
            keyword->best = MAX(keyword->best, match->score);
        }
    }
    memset(matcher->in_value + span.first, TRUE, span.last - span.first + 1);
}

/* Also with the marks that follow it, as in "C++" and "Acme Inc.". */
static void
find_same(ValueMatcher *matcher, ValueSpan span)
{
    const ValueIndex *index = matcher->evidence->registry->values;
    guint offset = spans_word(&matcher->spans, span.first)->folded_start;
    const char *start = matcher->spans.folded->str + offset;
    gsize bare = spans_word(&matcher->spans, span.last)->folded_end - offset;
    gsize length = bare;
    while (length < bare + MAX_CLOSING_MARKS && g_ascii_ispunct(start[length]))
        length++;
    while (!values_may_hold(index, start, length)) {
        if (length-- == bare)
            return;
    }
    if (length == bare && is_too_plain(matcher, span))
        return;
    g_autofree char *folded = g_strndup(start, length);
    g_autoptr(GArray) matches = values_find(index, folded, VALUES_SAME);
    add_matches(matcher, span, matches);
}

static void
find_similar(ValueMatcher *matcher, ValueSpan span)
{
    g_autofree char *folded = spans_folded(&matcher->spans, span.first, span.last);
    g_autoptr(GArray) matches = values_find(matcher->evidence->registry->values, folded, VALUES_SIMILAR);
    double least = is_marked(matcher, span.first) ? LEAST_MARKED_TYPO_SCORE : LEAST_PLAIN_TYPO_SCORE;
    guint kept = 0;
    while (kept < matches->len && g_array_index(matches, ValueMatch, kept).score >=
                                      MAX(least, g_array_index(matches, ValueMatch, 0).score))
        kept++;
    add_matches(matcher, span, g_array_set_size(matches, kept));
}

/* Tries the phrases around each word that is still unexplained, the longest first. */
static void
find_misspelt(ValueMatcher *matcher)
{
    guint8 is_content[MAX_WORDS];
    guint8 is_open[MAX_WORDS];
    for (guint i = 0; i < matcher->word_count; i++) {
        const QuestionKeyword *keyword = keyword_at(matcher, i);
        is_content[i] = keyword != NULL || is_marked(matcher, i);
        is_open[i] = keyword != NULL && !keyword->minor && (keyword->best < 1 || is_marked(matcher, i));
    }
    for (guint size = MAX_MISSPELT_WORDS, searches = 0; size > 0; size--, searches = 0) {
        for (guint first = 0; first + size <= matcher->word_count && searches < MAX_TYPO_SEARCHES; first++) {
            gboolean has_open = FALSE;
            for (guint i = first; i < first + size; i++)
                has_open |= is_open[i] && !matcher->in_value[i];
            /* A pair may start with a filler, as "in transit" does. */
            if (has_open && (is_content[first] || size == 2) && is_content[first + size - 1]) {
                find_similar(matcher, (ValueSpan){ first, first + size - 1 });
                searches++;
            }
        }
    }
}

GPtrArray *
match_values(Evidence *evidence, const char *question)
{
    ValueMatcher matcher = { evidence, .values = g_ptr_array_new_with_free_func(found_free) };
    if (evidence->registry->values == NULL)
        return matcher.values;

    spans_init(&matcher.spans, question);
    matcher.word_count = MIN(matcher.spans.words->len, MAX_WORDS);
    for (guint size = MIN(matcher.word_count, MAX_PHRASE_WORDS); size > 0; size--) {
        for (guint first = 0; first + size <= matcher.word_count; first++)
            find_same(&matcher, (ValueSpan){ first, first + size - 1 });
    }
    find_misspelt(&matcher);
    spans_clear(&matcher.spans);
    return matcher.values;
}
