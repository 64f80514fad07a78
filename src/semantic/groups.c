/*
 * Brings measures from several scans side by side. Their rows are stacked and grouped again, which unlike a
 * join loses no group that only one of them has, needs no FULL JOIN, and matches missing values.
 */
#include "base/array.h"
#include "catalog/term_calls.h"
#include "semantic/baseline.h"
#include "semantic/compiler.h"

typedef struct {
    Scan scan;
    gboolean lists; /* its groups are rows of the result */
    Groups groups;
} Branch;

static gboolean
shift_fits(Baseline shift, const Formula *grain)
{
    if (grain->unit >= UNIT_MONTH)
        return time_unit_months(shift.unit) > 0 &&
               shift.count * time_unit_months(shift.unit) % time_unit_months(grain->unit) == 0;
    return shift.unit <= UNIT_WEEK &&
           (grain->unit == UNIT_DAY || shift.unit == UNIT_WEEK || shift.count % 7 == 0);
}

/* With no grain, a period and its baseline can be one scan, in which each is its measures' own filter. */
static void
make_periods_filters(Compiler *compiler, const Query *query, List measures)
{
    const Formula *time = formula_new(compiler->arena, (Formula){ OP_TIME });
    FOR_EACH (Measure, measure, &measures) {
        if (measure_has_own_days(measure))
            continue;
        Period period = measure->earlier ? period_of_days(baseline_days(query, &compiler->context->clock))
                                         : query->period;
        measure->filter =
            formula_and(compiler->arena, formula_during(compiler->arena, time, period), measure->filter);
    }
}

static gboolean
totals_apart(Compiler *compiler, const Measure *measure, List dimensions)
{
    return measure->window == WINDOW_TOTAL && (!measure_is_additive(compiler->context, measure->aggregate) ||
                                               measure_is_repeated(compiler, measure, dimensions));
}

static Branch
branch_for(Compiler *compiler, const Query *query, const Measure *measure, Scan scan)
{
    const Formula *grain = query_grain(query);
    Branch branch = { scan, TRUE };
    if (totals_apart(compiler, measure, scan.dimensions))
        branch =
            (Branch){ { .row_filter = scan.row_filter, .dimensions = measure->within, .days = scan.days } };
    if (grain != NULL && measure->lookback > 0 && scan.days.from != 0) {
        branch.scan.days.from =
            day_add(day_start_of(scan.days.from, grain->unit), grain->unit, -measure->lookback);
        branch.lists = FALSE;
    }
    if (grain != NULL && measure->earlier) {
        branch.scan.shift = baseline_shift(query, grain, &compiler->context->clock);
        branch.scan.days =
            measure->lookback == 0
                ? baseline_days_shifted(query, grain, &compiler->context->clock)
                : day_range_add(branch.scan.days, branch.scan.shift.unit, -branch.scan.shift.count);
        branch.lists = FALSE;
        if (!shift_fits(branch.scan.shift, grain))
            compiler_fail(compiler, "the periods that are compared are not a whole number of %ss apart",
                          time_unit_names[grain->unit]);
    }
    return branch;
}

/* For a term that is cumulative, or of an earlier period. */
static Branch
with_own_days(Compiler *compiler, const Query *query, const Measure *measure, Branch branch, List measures)
{
    const Formula *grain = query_grain(query);
    const TermSpan *span = measure->aggregate->span;
    if (grain == NULL) {
        DayRange period = measure->earlier ? baseline_days(query, &compiler->context->clock)
                                           : period_days(&query->period, &compiler->context->clock);
        branch.scan.days = measure_own_days(compiler, measure, period);
        return branch;
    }
    if (span->shift != 0) {
        branch.scan.shift = (Baseline){ .unit = span->shift_unit, .count = span->shift };
        branch.scan.days = day_range_add(branch.scan.days, span->shift_unit, -span->shift);
        branch.lists = FALSE;
        if (!shift_fits(branch.scan.shift, grain))
            compiler_fail(compiler, "%s does not look back a whole number of %ss", measure->term->name,
                          time_unit_names[grain->unit]);
    }
    if (measure_is_cumulative(measure)) {
        branch.scan.days = (DayRange){ 0 };
        branch.scan.all_measures = measures;
    }
    return branch;
}

static gboolean
can_join_branch(Compiler *compiler, const Branch *branch, const Branch *wanted, const Measure *measure)
{
    const Scan *scan = &branch->scan;
    const Measure *first = scan->measures.pdata[0];
    if (scan->all_measures.len + wanted->scan.all_measures.len > 0 &&
        first->aggregate->span != measure->aggregate->span)
        return FALSE;
    return scan->shift.unit == wanted->scan.shift.unit && branch->lists == wanted->lists &&
           formulas_equal(scan->dimensions, wanted->scan.dimensions) &&
           memcmp(&scan->days, &wanted->scan.days, sizeof scan->days) == 0 &&
           scan->shift.count == wanted->scan.shift.count &&
           measures_share_scan(compiler, first, measure, scan->dimensions);
}

/* The one that lists rows comes first. */
static List
add_measure(Compiler *compiler, List branches, Branch wanted, Measure *measure)
{
    FOR_EACH (Branch, branch, &branches) {
        if (can_join_branch(compiler, branch, &wanted, measure)) {
            branch->scan.measures = list_append(compiler->arena, branch->scan.measures, measure);
            return branches;
        }
    }
    wanted.scan.measures = list_append(compiler->arena, (List){ 0 }, measure);
    List added = list_append(compiler->arena, (List){ 0 }, arena_copy(compiler->arena, &wanted));
    gboolean leads = wanted.lists && branches.len > 0 && !((const Branch *)branches.pdata[0])->lists;
    return leads ? list_concat(compiler->arena, added, branches)
                 : list_concat(compiler->arena, branches, added);
}

static List
plan_branches(Compiler *compiler, const Query *query, List measures, Scan scan)
{
    List branches = { 0 };
    FOR_EACH (Measure, measure, &measures) {
        Branch branch = branch_for(compiler, query, measure, scan);
        if (measure_has_own_days(measure))
            branch = with_own_days(compiler, query, measure, branch, measures);
        branches = add_measure(compiler, branches, branch, measure);
    }
    const Branch *leading = list_at(branches, 0);
    if (leading == NULL || leading->lists)
        return branches;
    /* Something must say which groups the query's own period has. */
    const Measure *first = measures.pdata[0];
    Measure rows = { formula_aggregate(compiler->arena, OP_COUNT, first->aggregate->entity.table, NULL),
                     first->filter, first->time, .name = "row_count", .marks = first->marks };
    return add_measure(compiler, branches, (Branch){ scan, TRUE }, arena_copy(compiler->arena, &rows));
}

/* The slots of `branch` in the places of those of the first, with NULL for the dimensions that it lacks. */
static void
select_dimensions(const Compiler *compiler, const Branch *branch, const Groups *first)
{
    Select *select = branch->groups.select;
    FOR_EACH (const QueryOutput, wanted, &first->dimensions) {
        int place = formulas_find(branch->scan.dimensions, wanted->formula);
        const QueryOutput *own = place >= 0 ? branch->groups.dimensions.pdata[place] : wanted;
        List slots = outputs_slots(compiler->arena, list_append(compiler->arena, (List){ 0 }, own));
        FOR_EACH (Slot, slot, &slots) {
            Expr *value = place >= 0 ? slot->expr : sql_keyword(compiler->tree, "null");
            const char *name = select_add_item(select, value, slot->name);
            slot->name = place >= 0 ? name : slot->name;
        }
    }
    const Slot *number = branch->groups.grain_number;
    if (first->grain_number != NULL)
        first->grain_number->name = select_add_item(
            select, number != NULL ? number->expr : sql_keyword(compiler->tree, "null"), "period_number");
}

static Groups
stack_branches(Compiler *compiler, List branches, List measures)
{
    SqlTree *tree = compiler->tree;
    const Branch *first = branches.pdata[0];
    gboolean all_list = TRUE;
    FOR_EACH (const Branch, branch, &branches)
        all_list &= branch->lists;
    const char *listed = NULL;
    FOR_EACH (const Branch, branch, &branches) {
        Select *select = branch->groups.select;
        select_dimensions(compiler, branch, &first->groups);
        FOR_EACH (const Measure, measure, &measures) {
            Slot *slot = measure->slot;
            Expr *value = list_has(branch->scan.measures, measure) ? slot->expr
                          : branch == first && branches.len > 2    ? sql_typed_null(tree, slot->type_name)
                                                                   : sql_keyword(tree, "null");
            const char *name = select_add_item(select, value, slot->name);
            slot->name = branch == first ? name : slot->name;
        }
        const char *name =
            all_list ? NULL : select_add_item(select, sql_integer(tree, branch->lists), "listed");
        listed = branch == first ? name : listed;
        if (branch != first)
            select_union_all(first->groups.select, select);
    }

    select_name(first->groups.select, "stacked");
    Groups groups = { select_new(tree, NULL), first->groups.dimensions, first->groups.grain_number,
                      .is_grouped = TRUE };
    const Relation *stacked = select_join_query(groups.select, JOIN_COMMA, first->groups.select, NULL);
    List slots = outputs_slots(compiler->arena, groups.dimensions);
    slots = groups.grain_number != NULL ? list_append(compiler->arena, slots, groups.grain_number) : slots;
    for (guint i = 0; i < slots.len; i++) {
        Slot *slot = (Slot *)slots.pdata[i];
        select_group_by(groups.select, slot->expr = sql_column(stacked, slot->name));
        slot->may_be_null = TRUE;
    }
    FOR_EACH (const Measure, measure, &measures)
        measure->slot->expr = sql_call(tree, "max", sql_column(stacked, measure->slot->name), NULL);
    if (listed != NULL)
        groups.is_listed =
            slot_new(compiler, sql_call(tree, "max", sql_column(stacked, listed), NULL), "listed", FALSE);
    return groups;
}

static void
check_comparison(Compiler *compiler, const Query *query)
{
    if (query->baseline.count == 0 && query->baseline.period.kind == PERIOD_NONE)
        compiler_fail(compiler, "a comparison needs a baseline");
    else if (query->period.kind == PERIOD_NONE && (query_grain(query) == NULL || query->baseline.count == 0))
        compiler_fail(compiler, "a comparison needs a period, or a dimension such as the month");
    else if (query->baseline.period.kind != PERIOD_NONE && query_grain(query) != NULL &&
             (period_days(&query->period, &compiler->context->clock).from == 0 ||
              baseline_days(query, &compiler->context->clock).from == 0))
        compiler_fail(compiler, "periods that are compared by the %s must each have a start",
                      time_unit_names[query_grain(query)->unit]);
}

/* Gives the measure the query's time, or else its term's, if it has none; and finds the marks by which its
 * rows are left out. */
static void
complete_measure(Compiler *compiler, const Query *query, const Scan *scan, Measure *measure)
{
    measure->time = measure->time != NULL ? measure->time : query->time;
    if (measure->time == NULL && measure->aggregate->column != NULL)
        measure->time = formula_column(compiler->arena, measure->aggregate->column);
    const Formula *choosers[] = { scan->row_filter, measure->filter, measure->time };
    List formulas = scan->dimensions;
    for (gsize i = 0; i < G_N_ELEMENTS(choosers); i++)
        formulas = choosers[i] != NULL ? list_append(compiler->arena, formulas, choosers[i]) : formulas;
    List marks = query_marks(compiler, query, measure->aggregate->entity.table, formulas);
    measure->marks = (List){ 0 };
    FOR_EACH (const Formula, mark, &marks) {
        /* A term says itself which rows count, if it tests the column or the rule is only for some figures.
         */
        const StandingRule *rule = profile_of(compiler->context->registry, mark->column)->rule;
        gboolean keeps_all = measure->aggregate->span != NULL && measure->aggregate->span->all_rows;
        if (rule == NULL ? !keeps_all
                         : measure->term == NULL ||
                               (rule->scope == NULL && !array_has(measure->term->columns, mark->column)))
            measure->marks = list_append(compiler->arena, measure->marks, mark);
    }
}

Groups
compile_groups(Compiler *compiler, const Query *query, List measures, const Formula *row_filter)
{
    Scan scan = { .row_filter = row_filter,
                  .dimensions = list_concat(compiler->arena, query->dimensions, query->unshown),
                  .days = period_days(&query->period, &compiler->context->clock) };
    gboolean compares = FALSE;
    FOR_EACH (Measure, measure, &measures) {
        complete_measure(compiler, query, &scan, measure);
        compares |= measure->earlier;
        scan.numbers_grain |= measure->lookback > 0 && query_grain(query) != NULL;
    }
    FOR_EACH (const Measure, measure, &measures) {
        if (measure_has_own_days(measure))
            check_own_days(compiler, query, &scan, measure);
    }
    if (compares)
        check_comparison(compiler, query);
    if (compares && query_grain(query) == NULL && compiler->failure == NULL) {
        make_periods_filters(compiler, query, measures);
        scan.days = (DayRange){ 0 };
    }
    List branches = plan_branches(compiler, query, measures, scan);
    Groups groups = { 0 };
    FOR_EACH (Branch, branch, &branches)
        groups = branch->groups = compile_scan(compiler, query, &branch->scan);
    if (branches.len > 1)
        groups = stack_branches(compiler, branches, measures);

    /* Beside other measures, a sum or a count of nothing is 0, so that it can be computed with. */
    FOR_EACH (Measure, measure, &measures) {
        gboolean may_lack = branches.len > 1 || (measures.len > 1 && measure->aggregate->op == OP_SUM &&
                                                 (measure->slot->may_be_null || scan.dimensions.len == 0));
        measure->is_total = totals_apart(compiler, measure, scan.dimensions);
        if (may_lack && !measure->is_total &&
            measure_is_zero_for_no_rows(compiler->context, measure->aggregate))
            measure->slot->expr = sql_call(compiler->tree, "coalesce", measure->slot->expr,
                                           sql_integer(compiler->tree, 0), NULL);
    }
    return groups;
}
