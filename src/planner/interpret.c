#include "planner/interpret.h"

#include "base/array.h"
#include "planner/confidence.h"
#include "planner/decline.h"
#include "planner/draft/draft.h"
#include "planner/forms.h"
#include "planner/traits.h"
#include "semantic/compile.h"

#define MAX_COVERS 64

/*
 * Each way to take a word has a cost, and so has each liberty that a later phase takes, such as a table that
 * is passed without being named. The limits below are in that unit.
 */
enum {
    MAX_DETOUR = 3,    /* above the cheapest cover of the words, where the cheaper ones make no query */
    MAX_LIBERTIES = 6, /* the same, with the liberties */
    MAX_LOOSENESS = 7, /* the part of the cost that comes from words which only resemble a name */
    RIVAL_MARGIN = 1,  /* interpretations this close are both fair */
};

static List
tables_of(QueryContext *context, const Query *query)
{
    List tables = query != NULL && query->table != NULL
                      ? list_append(context->arena, (List){ 0 }, query->table)
                      : (List){ 0 };
    List formulas = query != NULL ? query_formulas(context->arena, query) : (List){ 0 };
    FOR_EACH (const Formula, formula, &formulas) {
        const Table *table = formula_table(context, formula);
        if (table != NULL && !list_has(tables, table))
            tables = list_append(context->arena, tables, table);
    }
    return tables;
}

/* Of two that cost the same, the one whose words are nearer their names wins, and then the one of longer
 * names. */
static gboolean
is_likelier(const Interpretation *a, const Interpretation *b)
{
    if (a->cost != b->cost)
        return a->cost < b->cost;
    return a->looseness != b->looseness ? a->looseness < b->looseness
                                        : a->cover->items.len < b->cover->items.len;
}

static void
add_interpretation(Planning *planning, Interpretation one)
{
    Arena *arena = planning->context->arena;
    List all = planning->found;
    guint place = 0;
    while (place < all.len && !is_likelier(&one, all.pdata[place]))
        place++;
    List likelier = list_append(arena, (List){ all.pdata, place }, arena_copy(arena, &one));
    planning->found = place < all.len
                          ? list_concat(arena, likelier, (List){ all.pdata + place, all.len - place })
                          : likelier;
}

/* The column whose values it holds: for a foreign key, the one that it refers to. */
static const Column *
source_column(const Item *item)
{
    const Column *column = item_column(item);
    const ForeignKey *key = column != NULL ? column_own_key(column) : NULL;
    return key != NULL && key->from != key->to && item->kind != ITEM_THING ? key->to_columns->pdata[0]
                                                                           : column;
}

/* A term that is named, or that is made of the other's column, leaves no doubt. */
static gboolean
is_term_of(const Item *item, const Item *other)
{
    const Term *term = item->formula != NULL ? item->formula->term : NULL;
    return term != NULL && other->formula != NULL && other->formula->term == NULL &&
           (item->mention != NULL || array_has(term->columns, other->formula->column));
}

static gboolean
take_words_differently(const Item *a, const Item *b)
{
    if (a->start != b->start || a->end != b->end || a->kind != b->kind || a->table == NULL ||
        b->table == NULL || is_term_of(a, b) || is_term_of(b, a))
        return FALSE;
    return a != b && (source_column(a) != source_column(b) || source_column(a) == NULL ||
                      a->mention == NULL || b->mention == NULL || a->mention->table == b->mention->table);
}

const Item *
interpretation_differs_in(const Interpretation *best, const Interpretation *one)
{
    FOR_EACH (const Item, item, &one->cover->items) {
        FOR_EACH (const Item, other, &best->cover->items) {
            if (take_words_differently(item, other))
                return other;
        }
    }
    return NULL;
}

static gboolean
is_as_likely(const Interpretation *one, const Interpretation *best)
{
    gboolean is_further =
        one->cost - one->cover->cost > best->cost - best->cover->cost && one->cost > best->cost;
    return one->cost <= best->cost + RIVAL_MARGIN && one->looseness <= best->looseness + RIVAL_MARGIN &&
           !is_further;
}

static void
keep_best_and_rivals(Planning *planning)
{
    List all = planning->found;
    const Interpretation *best = list_at(all, 0);
    planning->found.len = MIN(all.len, 1);
    FOR_EACH (const Interpretation, one, &all) {
        gboolean is_new = one != best && interpretation_differs_in(best, one) != NULL;
        FOR_EACH (const Interpretation, kept, &planning->found)
            is_new = is_new && (one->query == NULL || !query_equal(kept->query, one->query));
        List *place = is_as_likely(one, best) ? &planning->found : &planning->others;
        if (is_new && one->cost <= best->cost + NEAR_MARGIN)
            *place = list_append(planning->context->arena, *place, one);
    }
}

static void
try_cover(Planning *planning, const Cover *cover)
{
    QueryContext *context = planning->context;
    Parse parse = { context, context->arena, planning->question, planning->before,
                    planning->defining.len > 0 };
    int looseness = 0;
    FOR_EACH (const Item, item, &cover->items) {
        parse.items[parse.count++] = item;
        parse_remark(&parse, item->remark);
        looseness += item->mention != NULL ? item->mention->cost : 0;
    }
    rules_apply(&parse);
    Sketch sketch = { 0 };
    Draft draft = { &sketch };
    gboolean is_whole = looseness <= MAX_LOOSENESS && sketch_draw(&parse, &sketch) && draft_query(&draft);
    planning->objection = planning->objection != NULL || is_whole ? planning->objection : parse.objection;
    if (cover->cost == planning->least_cost && sketch.misfit != NULL &&
        sketch.misfit->end > sketch.misfit->start)
        planning->misfit = sketch.misfit;
    if ((!is_whole && draft.routes.len == 0) ||
        cover->cost + parse.cost > planning->least_cost + MAX_LIBERTIES)
        return;
    Interpretation one = { cover,
                           is_whole ? arena_copy(context->arena, &draft.query) : NULL,
                           draft.routes,
                           cover->cost + parse.cost,
                           looseness,
                           .remarks = parse.remarks,
                           .follows_up = sketch_follows_up(&sketch),
                           .form = form_of(&parse),
                           .route_ends = { draft.route_ends[0], draft.route_ends[1] } };
    interpretation_weigh(planning, &one, &sketch);
    CompiledQuery compiled;
    const Interpretation *best = list_at(planning->found, 0);
    g_autoptr(GError) error = NULL;
    if ((best == NULL || one.cost <= best->cost + NEAR_MARGIN) &&
        (!is_whole || query_compile(context, one.query, &compiled, &error)))
        add_interpretation(planning, one);
    if (error != NULL && planning->objection == NULL)
        planning->objection =
            arena_printf(context->arena, "%c%s.", g_ascii_toupper(*error->message), error->message + 1);
}

/* Leaves only the figure of a question that asks why it changed. FALSE if there are no words to interpret. */
static gboolean
take_why(Planning *planning)
{
    const Query *before = planning->before;
    const WhyWording *why = planning->why = why_wording_read(planning->question, &planning->context->clock);
    if (why == NULL)
        return TRUE;
    gboolean has_time = before != NULL && (before->period.kind != PERIOD_NONE || query_grain(before) != NULL);
    /* The period goes in as words, since it decides how events such as "cancellations" are read. */
    planning->question = why->has_period || has_time ? why->figure : why_figure_of_late(why);
    if (why->figure->count == 0 && before != NULL) {
        static const Cover no_words;
        add_interpretation(planning, (Interpretation){ &no_words, before, .follows_up = TRUE });
        planning->is_sure = TRUE;
    }
    return why->figure->count > 0;
}

/* Finds the cheapest interpretations, which may be none. */
Plan
interpret(Planning *planning)
{
    QueryContext *context = planning->context;
    Plan plan = { PLAN_DECLINED };
    if (planning->question->count > PLANNER_MAX_WORDS) {
        plan.objection = arena_printf(context->arena, "It has more than %d words.", PLANNER_MAX_WORDS);
        return plan;
    }
    if (planning->defining.len == 0 && !take_why(planning)) {
        plan.objection = "It does not say which figure changed.";
        return plan;
    }
    g_autoptr(Tagging) tagging =
        tag_question(context, planning->question, tables_of(context, planning->before), planning->defining);
    List covers = covers_find(tagging);
    for (guint i = 0; i < MIN(covers.len, MAX_COVERS); i++) {
        const Cover *cover = covers.pdata[i];
        const Interpretation *best = list_at(planning->found, 0);
        planning->least_cost = ((const Cover *)covers.pdata[0])->cost;
        if (cover->cost > (best != NULL ? best->cost + NEAR_MARGIN : planning->least_cost + MAX_DETOUR))
            break;
        try_cover(planning, cover);
    }
    plan.unknown_words = planning->found.len == 0 ? unknown_words(tagging) : (List){ 0 };
    plan.objection =
        plan.unknown_words.len > 0
            ? arena_printf(context->arena, "%s%s", name_unknown_words(context->arena, plan.unknown_words),
                           context->registry->values == NULL ? " Its values are not indexed yet." : "")
        : planning->objection != NULL ? planning->objection
        : planning->before == NULL && utterance_has(planning->question, 0, "only|just|and|now|same|by")
            ? "It follows up a question that was not answered."
        : planning->misfit != NULL
            ? arena_printf(
                  context->arena, "It is not clear what “%s” goes with.",
                  utterance_excerpt(planning->question, planning->misfit->start, planning->misfit->end))
            : "Its words are known, but not how they fit together.";
    plan.understood = planning->found.len == 0 ? name_known_words(tagging) : NULL;
    gboolean has_near_reading = planning_has_near_reading(planning);
    keep_best_and_rivals(planning);
    planning->is_sure = planning->found.len > 0 && planning_is_sure(planning, has_near_reading);
    return plan;
}
