/* Weighs the stored values that a question mentions as evidence for their tables. */
#include <string.h>

#include "base/array.h"
#include "english/words.h"
#include "link/mentions.h"
#include "pipeline/schema/evidence.h"

/* What a value says for its table: less if the phrase may be plain prose, or part of a longer value. */
#define WEIGHT_MARKED 0.8F
#define WEIGHT_PLAIN 0.5F
#define WEIGHT_DOUBTFUL 0.25F
#define TYPO_SHARE 0.6F

#define MAX_TYPO_WORDS 12
#define LEAST_CODE_DIGITS 4
/* In a short word, one other letter mostly makes another word. */
#define LEAST_PLAIN_TYPO_SCORE 0.83

typedef struct {
    Evidence *evidence;
    const Utterance *question;
    GPtrArray *values;
    guint8 *in_value; /* for each word */
} ValueMatcher;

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
is_marked(const Word *word)
{
    return word->kind == WORD_QUOTED || word->is_capitalized;
}

/* "Highest" is no value here, nor is the 5 of "top 5" a code. */
static gboolean
is_too_plain(const Utterance *question, const Mention *mention)
{
    for (guint i = mention->start; i < mention->end; i++) {
        const char *word = question->words[i].folded;
        gsize length = strlen(word);
        if (question->words[i].kind == WORD_SYMBOL
                ? mention->end > mention->start + 1
                : !word_is_filler(word) && !word_is_operation(word) && length > 1 &&
                      (length >= LEAST_CODE_DIGITS || strspn(word, "0123456789") < length))
            return FALSE;
    }
    return !is_marked(&question->words[mention->start]);
}

static void
add_evidence(Evidence *evidence, FoundValues *found)
{
    g_autoptr(GPtrArray) words = words_split(found->phrase);
    for (guint i = 0; i < found->matches->len; i++) {
        const ValueMatch *match = &g_array_index(found->matches, ValueMatch, i);
        found->tables[i] = names_number(evidence->names, match->column->table);
        float certainty = match->score > VALUE_SCORE_TYPO ? match->score : match->score * TYPO_SHARE;
        FOR_EACH (const char, word, words) {
            QuestionKeyword *keyword = evidence_keyword(evidence, word);
            if (keyword == NULL)
                continue;
            evidence_add(evidence, keyword, found->tables[i], NO_COLUMN, found->weight * certainty);
            keyword->best = MAX(keyword->best, match->score);
        }
    }
}

/* Takes `matches`, which are all that the words of `mention` may be. */
static void
add_phrase(ValueMatcher *matcher, const Mention *mention, GArray *matches)
{
    const Word *first = &matcher->question->words[mention->start];
    gboolean is_part = matcher->in_value[mention->start] && matcher->in_value[mention->end - 1];
    const char *phrase = mention->end == mention->start + 1
                             ? first->text
                             : utterance_excerpt(matcher->question, mention->start, mention->end);
    FoundValues found = { g_strdup(phrase),
                          is_part            ? WEIGHT_DOUBTFUL
                          : is_marked(first) ? WEIGHT_MARKED
                                             : WEIGHT_PLAIN,
                          matches, g_new(guint32, matches->len) };
    add_evidence(matcher->evidence, &found);
    g_ptr_array_add(matcher->values, g_memdup2(&found, sizeof found));
    memset(matcher->in_value + mention->start, TRUE, mention->end - mention->start);
}

static int
longest_first(gconstpointer first, gconstpointer second)
{
    const Mention *a = *(const Mention *const *)first;
    const Mention *b = *(const Mention *const *)second;
    int longer = (int)(b->end - b->start) - (int)(a->end - a->start);
    return longer != 0 ? longer : (int)a->start - (int)b->start;
}

static gboolean
is_sure_enough(const Utterance *question, const Mention *mention)
{
    return !mention->is_negated && !is_too_plain(question, mention) &&
           (mention->score >= LEAST_PLAIN_TYPO_SCORE || is_marked(&question->words[mention->start]));
}

static void
add_mentions(ValueMatcher *matcher, List mentions)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    FOR_EACH (const Mention, mention, &mentions) {
        if (is_sure_enough(matcher->question, mention))
            g_ptr_array_add(sorted, (gpointer)mention);
    }
    g_ptr_array_sort(sorted, longest_first);
    for (guint first = 0, next = 0; first < sorted->len; first = next) {
        GArray *matches = g_array_new(FALSE, FALSE, sizeof(ValueMatch));
        for (; next < sorted->len && longest_first(&sorted->pdata[first], &sorted->pdata[next]) == 0;
             next++) {
            const Mention *mention = sorted->pdata[next];
            FOR_EACH (const char, value, &mention->values) {
                ValueMatch match = { .column = mention->column, .value = value, .score = mention->score };
                g_array_append_val(matches, match);
            }
        }
        add_phrase(matcher, sorted->pdata[first], matches);
    }
}

static gboolean
is_unexplained(const ValueMatcher *matcher, guint at)
{
    const Word *word = &matcher->question->words[at];
    const QuestionKeyword *keyword = evidence_keyword(matcher->evidence, word->folded);
    return !matcher->in_value[at] && (word->kind == WORD_QUOTED || (keyword != NULL && !keyword->minor &&
                                                                    (keyword->best < 1 || is_marked(word))));
}

GPtrArray *
match_values(Evidence *evidence)
{
    ValueMatcher matcher = { evidence, evidence->question,
                             .values = g_ptr_array_new_with_free_func(found_free) };
    if (evidence->registry->values == NULL)
        return matcher.values;

    matcher.in_value = arena_alloc(matcher.question->arena, matcher.question->count + 1);
    add_mentions(&matcher, mentions_of_values(evidence->registry, matcher.question));
    for (guint at = 0, searches = 0; at < matcher.question->count && searches < MAX_TYPO_WORDS; at++) {
        if (!is_unexplained(&matcher, at))
            continue;
        add_mentions(&matcher, mentions_of_near_values(evidence->registry, matcher.question, at));
        searches++;
    }
    return matcher.values;
}
