/* Finds where the asker guesses that the change lies. */
#include "analysis/why/steps.h"
#include "base/array.h"
#include "link/mentions.h"

const Formula *
why_find_suspect(const WhyRequest *request, List dimensions, List *values)
{
    FOR_EACH (const Formula, dimension, &request->query->dimensions) {
        if (!request->is_saved && request->wording->suspect == NULL && request->query->table == NULL &&
            dimension->op != OP_GRAIN)
            return dimension;
    }
    const Utterance *words = request->wording->suspect;
    if (words == NULL)
        return NULL;
    const Registry *registry = request->context->registry;
    List mentions =
        list_concat(words->arena, mentions_of_names(registry, words), mentions_of_values(registry, words));
    const Formula *suspect = NULL;
    int least = MENTION_MAX_COST;
    FOR_EACH (const Formula, dimension, &dimensions) {
        FOR_EACH (const Mention, mention, &mentions) {
            gboolean names = dimension->op == OP_ROW
                                 ? mention->table == dimension->entity.table &&
                                       (mention->kind == MENTION_TABLE || mention->kind == MENTION_VALUE)
                                 : mention->column != NULL && mention->column == dimension->column;
            int cost = mention->cost + (mention->kind == MENTION_VALUE && dimension->op == OP_ROW);
            if (names && cost < least) {
                suspect = dimension;
                *values = mention->kind == MENTION_VALUE ? mention->values : (List){ 0 };
                least = cost;
            }
        }
    }
    return suspect;
}

const WhyGroup *
why_find_guess(const WhyBreakdown *breakdown, List values)
{
    const WhyGroup *guess = NULL;
    guint names = breakdown->rows->column_count - breakdown->query->measures.len;
    FOR_EACH (const WhyGroup, group, &breakdown->groups) {
        gboolean fits = FALSE;
        FOR_EACH (const char, value, &values) {
            for (guint i = 0; i < names; i++)
                fits |= g_strcmp0(rows_cell(breakdown->rows, group->row, i)->text, value) == 0;
        }
        if (fits && guess != NULL)
            return NULL;
        guess = fits ? group : guess;
    }
    return guess;
}
