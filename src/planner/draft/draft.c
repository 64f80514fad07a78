#include "planner/draft/draft.h"

#include "base/array.h"

#include "semantic/measure.h"

gboolean
draft_refuse(Draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (draft->parse->objection == NULL)
        draft->parse->objection = arena_take(draft->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return FALSE;
}

void
draft_refuse_tables(Draft *draft, const Table *one, const Table *other)
{
    draft_refuse(draft, "It is about %s and %s, and no keys lead from one to the other.", one->display,
                 other->display);
}

void
draft_add(const Draft *draft, List *list, gconstpointer item)
{
    *list = list_append(draft->arena, *list, item);
}

void
draft_add_once(const Draft *draft, List *formulas, const Formula *formula)
{
    if (formulas_find(*formulas, formula) < 0)
        draft_add(draft, formulas, formula);
}

const Item *
draft_find(const Draft *draft, ItemKind kind)
{
    FOR_EACH (const Clause, clause, &draft->sketch->clauses) {
        FOR_EACH (const Item, item, &clause->items) {
            if (item->kind == kind && !clause->is_negated && clause->test == NULL)
                return item;
        }
    }
    return NULL;
}

List
draft_measured_tables(const Draft *draft)
{
    List measures = draft->query.measures;
    if (draft->rank_key != NULL && !draft->rank_filters)
        draft_add(draft, &measures, draft->rank_key);
    List facts = { 0 };
    FOR_EACH (const Formula, measure, &measures) {
        List tables = measure_tables(draft->context, measure);
        FOR_EACH (const Table, table, &tables) {
            if (!list_has(facts, table))
                draft_add(draft, &facts, table);
        }
    }
    return facts;
}

gboolean
draft_query(Draft *draft)
{
    draft->parse = draft->sketch->parse;
    draft->context = draft->parse->context;
    draft->arena = draft->parse->arena;
    if (sketch_follows_up(draft->sketch))
        return draft_follow_up(draft) && draft_fits_question(draft) && draft_routes(draft);
    draft->query.all_rows = draft->sketch->wants_all_rows;
    /* "Split that by mode" means nothing by itself. */
    gboolean needs_earlier =
        draft->sketch->head == NULL && draft->sketch->measures.len == 0 && draft->sketch->things.len == 0 &&
        draft->sketch->share == NULL && draft->sketch->rank == NULL &&
        !item_says(draft->parse, parse_find(draft->parse, ITEM_PER),
                   "breakdown|distribution|distributed|histogram|split|spread") &&
        draft_find(draft, ITEM_EVENT) == NULL && draft_find(draft, ITEM_CONDITION) == NULL;
    gboolean lacks_groups = draft->sketch->splits && draft->sketch->groups.len == 0 &&
                            draft->sketch->share == NULL && draft_find(draft, ITEM_CONDITION) == NULL;
    return !needs_earlier && !lacks_groups && draft->sketch->removed.len == 0 && draft_measures(draft) &&
           draft_rank_key(draft) && draft_outputs(draft) && draft_choose_part(draft) &&
           draft_clauses(draft) && draft_shares(draft) && draft_periods(draft) && draft_windows(draft) &&
           draft_ranking(draft) && draft_sorts(draft) && draft_fits_question(draft) &&
           draft_default_rows(draft) && draft_routes(draft) && draft_nest(draft);
}

const Formula *
draft_count(const Draft *draft, const Table *table)
{
    return table != NULL ? formula_aggregate(draft->arena, OP_COUNT, table, NULL) : NULL;
}
