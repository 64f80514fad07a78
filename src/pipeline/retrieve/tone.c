#include "pipeline/retrieve/tone.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"

#define LIKING "(?:like|love|happy)"
#define NEGATED "(?:\\bnot|\\bnever|n['’]t)\\b.*"

typedef struct {
    int top, highest_complaint, lowest_praise;
} RatingScale;

static const RatingScale scales[] = { { 5, 2, 4 }, { 10, 4, 8 } };

/* "Think about complaint handling" has a topic and no tone, so most words count only before the matter. */
Tone
tone_asked(const Wording *wording, const Table *table)
{
    static Regex complains = REGEX("\\b(?:complain\\w*|dislike|hate|unhappy|criticisms?|gripes?)\\b");
    static Regex praises = REGEX("\\bprais(?:e|ed|ing)\\b|\\b" LIKING "$");
    static Regex likes_not = REGEX(NEGATED "\\b" LIKING "$");
    static Regex is_negated = REGEX(NEGATED "\\b(?:complain|dislike|hate|unhappy|prais)");
    const Utterance *words = wording->words;
    guint matter = wording->matter.start;
    if (!wording->asks || matter == 0 || name_has_word(table->name, "complaint"))
        return TONE_ANY;
    const char *opening = utterance_excerpt(words, 0, matter);
    gboolean is_least = utterance_has(words, matter + utterance_has(words, matter, "the"), "least");
    gboolean wants_praise = regex_matches(&praises, opening);
    if (regex_matches(&is_negated, opening) || wants_praise == regex_matches(&complains, opening))
        return TONE_ANY;
    return wants_praise && !is_least && !regex_matches(&likes_not, opening) ? TONE_PRAISE : TONE_COMPLAINT;
}

/* Going by the highest rating in the sample, which must lie in the upper half. */
static const RatingScale *
scale_of(const Registry *registry, const Column *column)
{
    const ValueShape *shape = &profile_of(registry, column)->sample.shape;
    for (gsize i = 0; i < G_N_ELEMENTS(scales); i++) {
        if (shape->least >= 0 && shape->greatest <= scales[i].top && 2 * shape->greatest > scales[i].top)
            return &scales[i];
    }
    return NULL;
}

const Column *
tone_rating(const Registry *registry, const Table *table)
{
    const Column *found = NULL;
    FOR_EACH (const Column, column, table->columns) {
        if (!value_type_is_number(column->type) || !name_ends_in(column->name, "rating|star"))
            continue;
        if (found != NULL)
            return NULL;
        found = column;
    }
    return found != NULL && scale_of(registry, found) != NULL ? found : NULL;
}

const Formula *
tone_condition(QueryContext *context, const Column *rating, Tone tone, const char **assumption)
{
    Arena *arena = context->arena;
    const RatingScale *scale = scale_of(context->registry, rating);
    gboolean is_praise = tone == TONE_PRAISE;
    const char *bound =
        arena_take(arena, g_strdup_printf("%d", is_praise ? scale->lowest_praise : scale->highest_complaint));
    *assumption = arena_take(arena, g_strdup_printf("%s taken to be the texts with %s %s or %s, out of %d.",
                                                    is_praise ? "Praise is" : "Complaints are", rating->name,
                                                    bound, is_praise ? "more" : "less", scale->top));
    return formula_op(arena, is_praise ? OP_AT_LEAST : OP_AT_MOST, formula_column(arena, rating),
                      formula_number(arena, bound));
}
