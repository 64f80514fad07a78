/* Conditions on measures, such as "with more than 5 orders": they choose among groups, or among a thing's
 * rows. */
#include "base/array.h"
#include "planner/draft/draft.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/tables.h"

const Item *
test_anchor(const Draft *draft, const Clause *clause)
{
    for (guint i = clause->things.len; i-- > 0;) {
        const Item *thing = clause->things.pdata[i];
        gboolean is_candidate = thing->argument != THING_MODIFIER && !list_has(clause->items, thing) &&
                                clause->test->table != NULL &&
                                !path_leads_to_one(draft->context, thing->table, clause->test->table);
        if (is_candidate)
            return thing;
    }
    return NULL;
}

/* Makes each measure in the test that of one row of the anchor. */
static const Formula *
roll_up(const Draft *draft, const Formula *formula, Entity anchor, const Formula *condition)
{
    if (!formula_is_aggregated(formula))
        return formula;
    if (!formula_is_condition(formula)) {
        List measure =
            list_append(draft->arena, (List){ 0 }, formula_where(draft->arena, formula, condition));
        return formula_new(draft->arena,
                           (Formula){ OP_ROLLUP, measure, { anchor.table }, { .via = anchor.via } });
    }
    List args = { 0 };
    FOR_EACH (const Formula, arg, &formula->args)
        draft_add(draft, &args, roll_up(draft, arg, anchor, condition));
    return formula_with_args(draft->arena, formula, args);
}

/* The figure that let a row through is worth showing. */
static void
show_tested(Draft *draft, const Formula *test)
{
    const Formula *figure = formula_arg(test->op == OP_NOT ? formula_arg(test, 0) : test, 0);
    if (draft->query.table != NULL && !draft->query.distinct && figure->op == OP_ROLLUP &&
        figure->entity.table == draft->base && draft->query.dimensions.len == 1)
        draft_add_once(draft, &draft->query.dimensions, figure);
    else if (draft->query.table == NULL && draft->query.measures.len == 0 && draft->rank_key == NULL)
        draft_add(draft, &draft->query.measures, figure);
}

/* A member's "copies that are still out" are counted among the rentals, which link the two. */
static const Formula *
through_link(const Draft *draft, const Clause *clause, const Item *anchor, const Table **base)
{
    const Formula *test = clause->test->formula;
    const Formula *count = formula_arg(test, 0);
    List tables = list_append(draft->arena, list_append(draft->arena, (List){ 0 }, *base), anchor->table);
    FOR_EACH (const Item, item, &clause->items)
        tables = item->table != NULL ? list_append(draft->arena, tables, item->table) : tables;
    const Table *link = count->op == OP_COUNT && !path_leads_to_one(draft->context, *base, anchor->table)
                            ? finest_table(draft->context, tables)
                            : NULL;
    if (link == NULL)
        return test;
    *base = link;
    const Formula *distinct =
        formula_aggregate(draft->arena, OP_COUNT_DISTINCT, link, formula_row(draft->arena, count->entity));
    return formula_with_args(draft->arena, test,
                             list_concat(draft->arena, list_append(draft->arena, (List){ 0 }, distinct),
                                         list_without(draft->arena, test->args, 0)));
}

static const Formula *
test_of_anchor(Draft *draft, const Clause *clause, const Item *anchor, gboolean *ok)
{
    Clause own = { 0 };
    Clause others = { 0 };
    FOR_EACH (const Item, item, &clause->items) {
        gboolean is_about_anchor =
            item->table != NULL && path_leads_to_one(draft->context, anchor->table, item->table);
        draft_add(draft, is_about_anchor ? &others.items : &own.items, item);
    }
    Draft inner = { draft->sketch, draft->parse, draft->context, draft->arena, .base = clause->test->table };
    const Formula *said = through_link(draft, clause, anchor, &inner.base);
    const Formula *condition = clause_condition(&inner, &own, ok);
    /* In "last year, which customers ordered twice", the period is that of the orders. */
    if (inner.periods.len == 0 && draft->query.time == NULL && draft->base == anchor->table) {
        inner.periods = draft->periods;
        draft->periods = (List){ 0 };
    }
    List usual = measure_usual_times(draft->context, said);
    const Formula *time = inner.query.time != NULL ? inner.query.time
                          : usual.len == 1 && formula_find(said, OP_TERM) != NULL
                              ? usual.pdata[0]
                              : time_of_table(draft->context, inner.base);
    const Item *period = list_at(inner.periods, 0);
    *ok = *ok && inner.periods.len <= 1 && (period == NULL || time != NULL);
    if (*ok && period != NULL)
        condition = formula_and(draft->arena, condition, formula_during(draft->arena, time, period->period));
    const Formula *test = roll_up(draft, said, anchor->formula->entity, condition);
    show_tested(draft, test);
    return formula_and(draft->arena, clause->is_negated ? formula_not(draft->arena, test) : test,
                       clause_condition(draft, &others, ok));
}

const Formula *
test_condition(Draft *draft, const Clause *clause, gboolean *ok)
{
    const Item *anchor = test_anchor(draft, clause);
    gboolean is_group =
        anchor != NULL && draft->query.table == NULL && clause->test->table == draft->base &&
        (draft->query.dimensions.len + draft->query.unshown.len == 1 ||
         (formulas_find(draft->query.measures, formula_arg(clause->test->formula, 0)) >= 0 &&
          item_says(draft->parse, parse_find(draft->parse, ITEM_THAT), "where"))) &&
        formulas_find(list_concat(draft->arena, draft->query.dimensions, draft->query.unshown),
                      anchor->formula) >= 0;
    if (anchor != NULL && !is_group)
        return test_of_anchor(draft, clause, anchor, ok);
    Clause rest = { .items = clause->items };
    const Formula *test =
        clause->is_negated ? formula_not(draft->arena, clause->test->formula) : clause->test->formula;
    *ok = *ok && !clause->is_part;
    show_tested(draft, test);
    return formula_and(draft->arena, clause_condition(draft, &rest, ok), test);
}
