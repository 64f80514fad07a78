#include "boards/narrow.h"

#include <linkhash.h>

#include "analysis/dimensions.h"
#include "analysis/edit.h"
#include "base/array.h"
#include "boards/filters.h"
#include "english/periods.h"
#include "semantic/balances.h"
#include "semantic/baseline.h"
#include "semantic/compile.h"
#include "semantic/headings.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define NO_QUERY "it has only SQL"
#define WORKED_OUT_APART "a part of it is worked out over all rows"

/* An edit changes `query`, which reads tables and no other query. It gives NULL, or why it does not fit. */
typedef const char *QueryEdit(QueryContext *context, Query *query, gconstpointer data);

/* A query's filter and period do not reach into these, so the tile would show figures of two kinds. */
static gboolean
has_part_apart(Arena *arena, const Query *query)
{
    List outputs = query_outputs(arena, query);
    FOR_EACH (const Formula, output, &outputs) {
        if (formula_find(output, OP_ROLLUP) != NULL || formula_find(output, OP_QUERY) != NULL)
            return TRUE;
    }
    return FALSE;
}

static const char *
edit_innermost(QueryContext *context, Query *query, QueryEdit *edit, gconstpointer data)
{
    if (has_part_apart(context->arena, query))
        return WORKED_OUT_APART;
    if (query->from == NULL)
        return edit(context, query, data);
    Query *inner = arena_copy(context->arena, query->from);
    query->from = inner;
    return edit_innermost(context, inner, edit, data);
}

static const Query *
innermost(const Query *query)
{
    return query->from != NULL ? innermost(query->from) : query;
}

static gboolean
try_edit(QueryContext *context, Narrowed *narrowed, const char *name, QueryEdit *edit, gconstpointer data)
{
    Query *edited = narrowed->query != NULL ? arena_copy(context->arena, narrowed->query) : NULL;
    const char *reason = edited != NULL ? edit_innermost(context, edited, edit, data) : NO_QUERY;
    CompiledQuery compiled;
    if (reason == NULL && !query_compile(context, edited, &compiled, NULL))
        reason = "that does not fit its query";
    if (reason == NULL)
        narrowed->query = edited;
    else
        narrowed->skipped =
            list_append(context->arena, narrowed->skipped,
                        arena_printf(context->arena, "Not filtered by %s: %s.", name, reason));
    return reason == NULL;
}

/* Periods */

/* What a period would go by, for each of the query's tables; none if one of them has no time. */
static List
times_of(QueryContext *context, const Query *query)
{
    if (query->time != NULL)
        return list_append(context->arena, (List){ 0 }, query->time);
    List times = { 0 };
    List tables = query_tables(context, query);
    FOR_EACH (const Table, table, &tables) {
        const Formula *time = time_of_table(context, table);
        if (time == NULL)
            return (List){ 0 };
        times = list_append(context->arena, times, time);
    }
    return times;
}

/*
 * As in "May against June", "with no order last month" or "the top 5 of last year, by month". Another period
 * would cut into those, where it should replace them.
 */
static gboolean
names_periods(const Formula *formula, List times)
{
    if (formula->op == OP_QUERY)
        return formula->query->period.kind != PERIOD_NONE;
    if (formula->op == OP_EXISTS)
        return formula_find(formula, OP_DURING) != NULL;
    if (formula->op == OP_DURING)
        return formula_arg(formula, 0)->op == OP_TIME || formulas_find(times, formula_arg(formula, 0)) >= 0;
    FOR_EACH (const Formula, arg, &formula->args) {
        if (names_periods(arg, times))
            return TRUE;
    }
    return FALSE;
}

static gboolean
compares_with_stretch_before(const Query *query, const Clock *clock)
{
    const Period *period = &query->period;
    Baseline before = baseline_before(&(Query){ .period = *period }, clock);
    /* "The last 30 days" has today as well, but is said to follow the 30 days before. */
    if (period->kind == PERIOD_ROLLING && query->baseline.unit == period->unit &&
        query->baseline.count == -period->offset)
        return TRUE;
    return before.count > 0 && baseline_days(&(Query){ .period = *period, .baseline = before }, clock).from ==
                                   baseline_days(query, clock).from;
}

/* "Last month against the month before" becomes "last year against the year before". */
static const char *
move_baseline(Query *query, const Period *period, const Clock *clock)
{
    gboolean is_named = query->baseline.period.kind != PERIOD_NONE;
    if (!is_named && (query->baseline.count == 0 || query_grain(query) != NULL))
        return NULL;
    Baseline new = baseline_before(&(Query){ .period = *period }, clock);
    if (new.count == 0)
        return "it compares with an earlier period, and this one is open at one end";
    if (compares_with_stretch_before(query, clock)) {
        query->baseline = new;
        return NULL;
    }
    if (is_named)
        return "it compares two periods of its own";
    DayRange days = period_days(period, clock);
    return day_range_add(days, query->baseline.unit, -query->baseline.count).until > days.from
               ? "this period would overlap the one that it compares with"
               : NULL;
}

static const char *
set_period(QueryContext *context, Query *query, gconstpointer period)
{
    if (period == NULL)
        return "it keeps its own";
    List times = times_of(context, query);
    if (times.len == 0 && query->period.kind == PERIOD_NONE)
        return "its rows have no date";
    List formulas = query_formulas(context->arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        if (names_periods(formula, times))
            return "it names periods of its own";
    }
    const char *reason = move_baseline(query, period, &context->clock);
    query->period = *(const Period *)period;
    *query = edit_compare_alike(*query);
    return reason != NULL ? reason : query_balance_fault(context, query);
}

/* An order is plainly of its own date, but "customers in March" needs to say which date is meant. */
static const char *
describe_period(QueryContext *context, const Query *query)
{
    const char *words = arena_take(context->arena, period_in_words(&query->period));
    const Formula *time = list_at(times_of(context, query), 0);
    if (time == NULL || time->op != OP_COLUMN ||
        (query->time == NULL && !table_has_names(time->column->table)))
        return words;
    return arena_printf(context->arena, "%s, going by %s", words, formula_in_words(context, time));
}

static void
narrow_period(QueryContext *context, Narrowed *narrowed, const char *words, gboolean keeps_period)
{
    const Query *before = narrowed->query;
    Period period;
    if (words == NULL || !period_parse(words, &context->clock, &period) ||
        !try_edit(context, narrowed, "period", set_period, keeps_period ? NULL : &period))
        return;
    const Period *own = &innermost(before)->period;
    DayRange old = period_days(own, &context->clock);
    DayRange new = period_days(&period, &context->clock);
    narrowed->own_period = NULL;
    narrowed->changes_period = own->kind != PERIOD_NONE && (old.from != new.from || old.until != new.until);
    narrowed->applied =
        list_append(context->arena, narrowed->applied, describe_period(context, innermost(narrowed->query)));
}

/* Columns */

typedef struct {
    const Column *column; /* NULL if this source has none of that name */
    json_object *values;
} ColumnFilter;

static const char *
add_condition(QueryContext *context, Query *query, gconstpointer data)
{
    const ColumnFilter *filter = data;
    if (filter->column == NULL)
        return "its source has no such column";
    const Formula *tested = formula_column(context->arena, filter->column);
    if (!dimension_fits(context, query, tested)) {
        List tables = query_tables(context, query);
        return arena_printf(context->arena, "there is no single one for each %s",
                            tables.len == 1 ? entity_name(context->arena, (Entity){ tables.pdata[0] })
                                            : "row");
    }
    const Formula *condition = filter_condition(context, filter->column, filter->values);
    query->filter = formula_and(context->arena, query->filter, condition);
    return condition == NULL ? "the column holds values of another type" : NULL;
}

static void
narrow_column(QueryContext *context, Narrowed *narrowed, const char *key, json_object *values)
{
    const ColumnFilter filter = { filter_column(context->registry, key), values };
    const char *name = filter.column != NULL ? filter_name(context, filter.column) : key;
    if (json_length(values) == 0 || !try_edit(context, narrowed, name, add_condition, &filter))
        return;
    GString *phrase = g_string_new(name);
    for (gsize i = 0; i < json_length(values); i++)
        g_string_append_printf(phrase, "%s %s", i == 0 ? ":" : ",",
                               json_object_get_string(json_at(values, i)));
    narrowed->applied = list_append(context->arena, narrowed->applied,
                                    arena_take(context->arena, g_string_free(phrase, FALSE)));
}

Narrowed
narrow_query(QueryContext *context, const Query *query, json_object *filters, gboolean keeps_period)
{
    Narrowed narrowed = { query };
    if (query != NULL && innermost(query)->period.kind != PERIOD_NONE)
        narrowed.own_period = arena_take(context->arena, period_in_words(&innermost(query)->period));
    if (filters == NULL)
        return narrowed;
    narrow_period(context, &narrowed, json_get_string(filters, "period"), keeps_period);
    struct json_object_iter filter;
    json_object_object_foreachC (json_get(filters, "where"), filter)
        narrow_column(context, &narrowed, filter.key, filter.val);
    return narrowed;
}
