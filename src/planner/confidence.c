#include "planner/confidence.h"

#include "base/array.h"
#include "planner/forms.h"
#include "planner/tag/tag.h"

enum {
    MAX_DOUBT = 3,
    MAX_DOUBT_IF_DESCRIBED = 8, /* app-schema.md says what the source's words mean */
    MAX_RISK = 2, /* a further point would add one wrong answer for every two or three right ones */
    LOOSE = 2,    /* of looseness */
};

/* Each further noun, and each verb that was passed over, may relate in another way than the keys do. */
static int
doubt_of(const Planning *planning, const Cover *cover, const Sketch *sketch)
{
    int doubt = cover->cost - planning->least_cost + MAX(sketch->parse->cost, 0);
    doubt += sketch->parse->is_guess ? MAX_DOUBT_IF_DESCRIBED + 1 : 0;
    FOR_EACH (const Item, thing, &sketch->things)
        doubt += thing == sketch->things.pdata[0]                              ? 0
                 : thing->argument == THING_COUNTED && sketch->rank_by != NULL ? 1
                                                                               : 2;
    FOR_EACH (const Item, item, &cover->items) {
        doubt += item->kind == ITEM_VERB && item->argument;
        if (item_is_value(item) && is_wrong_end(planning->question, item->mention))
            doubt += MAX_DOUBT_IF_DESCRIBED + 1;
    }
    return doubt;
}

/* Each of these made a misreading likelier by about as much, on questions that the planner had not met. */
static int
risk_of(const Planning *planning, const Interpretation *one, const Sketch *sketch)
{
    gboolean signs[] = {
        one->cover->cost > planning->least_cost,
        one->looseness >= LOOSE,
        one->follows_up,
        sketch->groups.len > 1,
        sketch->shown.len > 0 && sketch->groups.len > 0 && sketch->measures.len > 0,
    };
    int risk = MAX((int)sketch->things.len - 1, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        risk += signs[i];
    return risk;
}

void
interpretation_weigh(const Planning *planning, Interpretation *one, const Sketch *sketch)
{
    one->doubt = doubt_of(planning, one->cover, sketch);
    one->risk = risk_of(planning, one, sketch);
}

gboolean
planning_has_near_reading(const Planning *planning)
{
    const Interpretation *best = list_at(planning->found, 0);
    FOR_EACH (const Interpretation, other, &planning->found) {
        if (other->cost + (other->cover->items.len > best->cover->items.len) <= best->cost + NEAR_MARGIN &&
            !query_equal(other->query, best->query))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_described(const Planning *planning, const Interpretation *one)
{
    FOR_EACH (const Item, item, &one->cover->items) {
        if (item->table != NULL && (item->table->description != NULL || item->table->synonyms->len > 0))
            return TRUE;
    }
    return planning->context->registry->terms->len > 0;
}

/* Terms and synonyms alone, as Rowsay suggests them, say nothing of the other words of a source. */
static gboolean
has_prose(const Registry *registry)
{
    FOR_EACH (const Table, table, registry->schema->tables) {
        if (table->description != NULL)
            return TRUE;
    }
    return registry->description != NULL;
}

/* With nothing to say what a source's words mean, it takes so few liberties that no other limit is needed. */
gboolean
planning_is_sure(const Planning *planning, gboolean has_near_reading)
{
    const Interpretation *best = planning->found.pdata[0];
    int doubt = best->doubt + (has_near_reading ? NEAR_MARGIN : 0);
    if (!is_described(planning, best))
        return doubt <= MAX_DOUBT;
    return doubt <= (has_prose(planning->context->registry) ? MAX_DOUBT_IF_DESCRIBED : MAX_DOUBT) &&
           (planning->defining.len > 0 ||
            best->risk + (planning->others.len > 0) + form_count_unknown(best->form) <= MAX_RISK);
}
