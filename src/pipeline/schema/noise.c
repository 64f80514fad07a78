#include "pipeline/schema/noise.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "catalog/values/categories.h"
#include "english/words.h"

/* A shorter word is too often one letter away from another by chance. */
#define LEAST_TYPO_LETTERS 8
#define LEAST_NAME_LIKENESS 0.9F

static gboolean
is_inside_another(const Mention *term, List others)
{
    FOR_EACH (const Mention, other, &others) {
        if (other->start <= term->start && other->end >= term->end &&
            other->end - other->start > term->end - term->start && other->cost <= 1 && !other->is_guess &&
            other->term != term->term && (other->kind != MENTION_TERM || !other->omits_table))
            return TRUE;
    }
    return FALSE;
}

gboolean
term_is_noise(const Registry *registry, const Utterance *question, const Mention *term)
{
    return !term->is_whole || is_inside_another(term, mentions_of_names(registry, question)) ||
           is_inside_another(term, mentions_of_values(registry, question));
}

void
noise_note_names(Evidence *evidence)
{
    for (guint i = 0; i < evidence->keyword_count; i++)
        evidence->keywords[i].is_name = evidence->keywords[i].best >= LEAST_NAME_LIKENESS;
}

/* Whether quotes, or a capital that does not open the question, show that it is meant as a value. */
static gboolean
is_set_off(const char *question, const char *phrase)
{
    const char *at = strstr(question, phrase);
    if (at == NULL || at == question)
        return FALSE;
    return g_unichar_isupper(g_utf8_get_char(phrase)) ||
           g_utf8_strchr("'\"“‘«", -1, g_utf8_get_char(g_utf8_prev_char(at))) != NULL;
}

static gboolean
is_part_of_another(const GPtrArray *all, const FoundValues *found, const char *question)
{
    const char *first = strstr(question, found->phrase);
    if (first == NULL || strstr(first + 1, found->phrase) != NULL)
        return FALSE;
    FOR_EACH (const FoundValues, other, all) {
        if (strlen(other->phrase) > strlen(found->phrase) && strstr(other->phrase, found->phrase) != NULL &&
            other->matches->len > 0 && g_array_index(other->matches, ValueMatch, 0).score > VALUE_SCORE_TYPO)
            return TRUE;
    }
    return FALSE;
}

gboolean
value_is_noise(Evidence *evidence, const GPtrArray *all, const FoundValues *found, const ValueMatch *match)
{
    const char *question = evidence->question->text;
    if (categories_exist_in(evidence->registry->values, match->column))
        return FALSE;
    if (is_part_of_another(all, found, question))
        return TRUE;
    g_autoptr(GPtrArray) words = words_split(found->phrase);
    if (words->len != 1 || is_set_off(question, found->phrase))
        return FALSE;
    const QuestionKeyword *keyword = evidence_keyword(evidence, words->pdata[0]);
    return (keyword != NULL && keyword->is_name) ||
           (match->score <= VALUE_SCORE_TYPO && g_utf8_strlen(found->phrase, -1) < LEAST_TYPO_LETTERS);
}
