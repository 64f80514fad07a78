#include "analysis/slice.h"

#include "analysis/align.h"
#include "analysis/as_of.h"
#include "analysis/dimensions.h"
#include "analysis/groups.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "semantic/baseline.h"
#include "semantic/change.h"
#include "semantic/compile.h"
#include "semantic/measure.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

gboolean
query_can_be_sliced(const Query *query)
{
    return query->table == NULL && query->from == NULL;
}

/* Both ends must be known in `days`. Where nothing is left, `from` is not before `until`. */
static DayRange
overlap(DayRange days, DayRange other)
{
    return (DayRange){ MAX(days.from, other.from),
                       other.until != 0 ? MIN(days.until, other.until) : days.until };
}

/* Whether the grain goes by the same time as the period does, in every measure. */
static gboolean
goes_by_period(QueryContext *context, const Query *query, const Formula *grain)
{
    const Formula *time = formula_arg(grain, 0);
    Measures measures = { context };
    FOR_EACH (const Formula, measure, &query->measures)
        measures_lower(&measures, measure);
    gboolean is_same = formula_equal(time, query_time(context, query));
    FOR_EACH (const Measure, measure, &measures.all)
        is_same = is_same && (measure->time == NULL || formula_equal(measure->time, time));
    return is_same || time->op == OP_TIME;
}

/* Narrows the period, and the baseline with it, to what the clicked cell of the first grain holds. */
static void
narrow_period(QueryContext *context, const Query *query, DayRange days, gboolean is_running, Query *narrowed)
{
    const Clock *clock = &context->clock;
    const Formula *grain = query_grain(query);
    DayRange whole = period_days(&query->period, clock);
    days.from = is_running ? whole.from : days.from;
    narrowed->period = period_of_days(overlap(days, whole));
    narrowed->baseline = (Baseline){ 0 };
    if (!query_has_baseline(query))
        return;
    Baseline shift = baseline_shift(query, grain, clock);
    DayRange earlier =
        overlap(day_range_add(days, shift.unit, -shift.count), baseline_days_shifted(query, grain, clock));
    if (earlier.from < earlier.until)
        narrowed->baseline.period = period_of_days(earlier);
}

static gboolean
fail_slice(GError **error, const char *why)
{
    return fail_with(error, ERROR_CONFLICT, "this figure cannot be taken apart: %s", why);
}

/* Fills in the period, and gives the conditions of the other groups. */
static gboolean
read_groups(QueryContext *context, const Query *query, json_object *row, const Formula *clicked, Slice *slice,
            GError **error)
{
    const Formula *grain = query_grain(query);
    gboolean is_running = slice->is_running = formula_find(clicked, OP_RUNNING_TOTAL) != NULL;
    guint column = 0;
    gboolean moves_test = FALSE;
    FOR_EACH (const Formula, dimension, &query->dimensions) {
        DayRange days = { 0 };
        if (grain != NULL && dimension == grain)
            days = grain_days(grain, json_at(row, column), &context->clock);
        const Formula *test = group_test(context, dimension, row, column);
        if (test == NULL)
            return fail_slice(error, "a filter cannot name its group");
        if (days.from != 0 && goes_by_period(context, query, grain)) {
            narrow_period(context, query, days, is_running, &slice->query);
            slice->is_period = TRUE;
        } else {
            if (days.from != 0 && is_running)
                test = formula_during(context->arena, formula_arg(grain, 0),
                                      period_of_days((DayRange){ 0, days.until }));
            slice->test = formula_and(context->arena, slice->test, test);
            moves_test |= grain != NULL && (dimension->op == OP_GRAIN || dimension->op == OP_PART) &&
                          formula_equal(formula_arg(dimension, 0), formula_arg(grain, 0));
        }
        if (days.from != 0) {
            slice->grain = grain;
            slice->days = days;
        }
        column += dimension_width(context, dimension);
    }
    /* A comparison moved the earlier rows' dates before it grouped them, which a filter does not. */
    if (moves_test)
        slice->query.baseline = (Baseline){ 0 };
    return TRUE;
}

/* A window or a share gives way to its measure, since the slice holds no other groups. */
static const Formula *
without_windows(const Formula *measure, gpointer arena)
{
    if (measure->op >= OP_SHARE && measure->op <= OP_MOVING_AVERAGE)
        return without_windows(formula_arg(measure, 0), arena);
    return formula_is_aggregated(measure) ? formula_change_args(arena, measure, without_windows, arena)
                                          : measure;
}

static gboolean
choose_measures(QueryContext *context, const Query *query, const Formula *clicked, Query *sliced,
                GError **error)
{
    Arena *arena = context->arena;
    if (formula_compares(clicked) && !query_has_baseline(sliced))
        return fail_slice(error, "its earlier period cannot be told by a filter");
    clicked = clicked != NULL ? without_windows(clicked, arena) : NULL;
    if (clicked != NULL && clicked->op == OP_EARLIER) {
        sliced->period = period_of_days(baseline_days(sliced, &context->clock));
        clicked = formula_arg(clicked, 0);
    }
    FOR_EACH (const Formula, measure, &query->measures) {
        const Formula *plain = without_windows(measure, arena);
        /* A change is shown with the figures that it is between. */
        if (clicked == NULL ||
            (formula_compares(clicked) && formula_equal(measure_base(plain), measure_base(clicked))))
            sliced->measures = list_append(arena, sliced->measures, plain);
    }
    if (sliced->measures.len == 0) {
        const Table *table = list_at(query_tables(context, query), 0);
        sliced->measures = list_append(
            arena, (List){ 0 }, clicked != NULL ? clicked : formula_aggregate(arena, OP_COUNT, table, NULL));
    }
    return TRUE;
}

/*
 * Where a row is in several groups, as an order is in each category that it has items of, the groups and the
 * filter were about the same item. Tests side by side would each be met by any item, and "no item" by none.
 */
static gboolean
join_tests_of_many(QueryContext *context, const Query *query, Slice *slice, GError **error)
{
    Arena *arena = context->arena;
    Query *sliced = &slice->query;
    List many = { 0 };
    FOR_EACH (const Formula, group, &slice->groups) {
        if (!formula_is_condition(group) && !dimension_fits(context, sliced, group))
            many = list_append(arena, many, group);
    }
    guint tests_of_many = 0;
    List conjuncts = formula_conjuncts(arena, sliced->filter);
    FOR_EACH (const Formula, test, &conjuncts)
        tests_of_many += dimension_fits(context, sliced, test) ? 0 : test->op == OP_EQUAL ? 1 : 2;
    if (many.len == 0 || tests_of_many <= 1)
        return TRUE;

    List tables = query_tables(context, sliced);
    const Table *table = tables.pdata[0];
    if (tables.len > 1 || table_identity(table)->len != 1)
        return fail_slice(error, "its rows belong to several groups at once");
    const Formula *key = formula_column(arena, table_identity(table)->pdata[0]);
    Query members = { .dimensions = list_append(arena, (List){ 0 }, key),
                      .measures =
                          list_append(arena, (List){ 0 }, formula_aggregate(arena, OP_COUNT, table, NULL)),
                      .unshown = many,
                      .filter = sliced->filter,
                      .all_rows = query->all_rows };
    sliced->filter = formula_op(
        arena, OP_IN, key, formula_new(arena, (Formula){ OP_QUERY, .query = arena_copy(arena, &members) }));
    return TRUE;
}

static List
marks_of(QueryContext *context, const Query *query)
{
    CompiledQuery compiled;
    return query_compile(context, query, &compiled, NULL) ? compiled.marks : (List){ 0 };
}

Query
slice_keep_marks(QueryContext *context, const Slice *slice, Query query)
{
    List found = marks_of(context, &query);
    FOR_EACH (const Column, column, &found)
        query.all_rows = query.all_rows || !list_has(slice->marks, column);
    List tables = query_tables(context, &query);
    List marks = tables.len > 0 ? table_marks(context, tables.pdata[0], (List){ 0 }) : (List){ 0 };
    FOR_EACH (const Formula, mark, &marks) {
        if (list_has(slice->marks, mark->column) && (query.all_rows || !list_has(found, mark->column)))
            query.filter = formula_and(context->arena, query.filter, mark_keeps(context, mark));
    }
    return query;
}

/* The marks that the answer applied to the clicked figures: other measures may have added or lifted some. */
static List
find_marks(QueryContext *context, const Query *query, List measures)
{
    Query alone = { .dimensions = query_groups(context->arena, query),
                    .filter = query->filter,
                    .time = query->time,
                    .period = query->period,
                    .baseline = query->baseline,
                    .measures = measures,
                    .all_rows = query->all_rows };
    List of_all = marks_of(context, query);
    List own = marks_of(context, &alone);
    List marks = { 0 };
    FOR_EACH (const Column, column, &own)
        marks = list_has(of_all, column) ? list_append(context->arena, marks, column) : marks;
    return marks;
}

/* Makes it a click on the rows that its query gives, and returns those for the caller to free. */
static json_object *
align_click(const SourceLookup *lookup, Click *click, GError **error)
{
    if (click->outputs == NULL)
        return json_object_get(click->rows);
    json_object *clicked = json_at(click->rows, click->row);
    g_autoptr(json_object) rows = lookup_rows(lookup, click->query, error);
    if (rows == NULL)
        return NULL;
    int row = align_row(lookup->context, click->query, rows, clicked, click->outputs);
    if (row < 0) {
        fail_slice(error, "its group cannot be told from the others, or is gone; ask the question again");
        return NULL;
    }
    int output = click->column >= 0 && (gsize)click->column < json_length(clicked)
                     ? click->outputs[click->column]
                     : -1;
    *click =
        (Click){ click->query, click->asked_on,
                 rows,         NULL,
                 row,          output >= 0 ? (int)output_column(lookup->context, click->query, output) : -1 };
    return g_steal_pointer(&rows);
}

gboolean
slice_find(const SourceLookup *lookup, const Click *click, gboolean is_exact, Slice *slice, GError **error)
{
    QueryContext *context = lookup->context;
    Arena *arena = context->arena;
    if (!query_can_be_sliced(click->query) || click->row >= json_length(click->rows))
        return fail_with(error, ERROR_BAD_REQUEST, "the answer has no such figure");
    const Query *query = query_as_of(context, click->query, click->asked_on);
    Click own = *click;
    own.query = query;
    g_autoptr(json_object) rows = align_click(lookup, &own, error);
    if (rows == NULL)
        return FALSE;
    json_object *row = json_at(rows, own.row);
    guint width = output_column(context, query, query->dimensions.len);
    if (json_length(row) != width + query->measures.len)
        return fail_slice(error, "its columns are no longer those of its query; ask the question again");
    const Formula *clicked = own.column >= (int)width ? list_at(query->measures, own.column - width) : NULL;

    *slice = (Slice){ { .period = query->period,
                        .time = query->time,
                        .baseline = query->baseline,
                        .all_rows = query->all_rows },
                      .groups = query_groups(arena, query) };
    List hidden = { 0 };
    if (!read_groups(context, query, row, clicked, slice, error) ||
        !choose_measures(context, query, clicked, &slice->query, error) ||
        (is_exact && !group_hidden_tests(lookup, query, rows, own.row, &hidden, error)))
        return FALSE;
    slice->test = formula_and(arena, slice->test, formula_all(arena, hidden));
    if (slice->grain == NULL || slice->is_period)
        slice->days = period_days(&slice->query.period, &context->clock);

    /* The clicked group has passed the tests of groups, and has a value if it was ranked. */
    const Query ranking = { .dimensions = query->dimensions, .limit = query->limit };
    List conjuncts = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        if (!formula_is_aggregated(test) && !test_goes_without_saying(arena, &ranking, test))
            slice->query.filter = formula_and(arena, slice->query.filter, test);
    }
    slice->query.filter = formula_and(arena, slice->query.filter, slice->test);
    slice->query = query_settle(context, slice->query);
    slice->marks = find_marks(context, query, slice->query.measures);
    return join_tests_of_many(context, query, slice, error);
}
