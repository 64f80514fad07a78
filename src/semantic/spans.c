/*
 * Measures of terms that reach beyond their group's period: see catalog/term_calls.h. A cumulative one may be
 * a count of distinct values, which no window function adds up. So each row is joined to every period that it
 * counts in. Days are numbers here, from 0 for 1970-01-01.
 */
#include "base/array.h"
#include "catalog/term_calls.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"
#include "semantic/tables.h"

gboolean
measure_is_cumulative(const Measure *measure)
{
    return measure->aggregate->span != NULL && measure->aggregate->span->reach != REACH_OWN_PERIOD;
}

gboolean
measure_has_own_days(const Measure *measure)
{
    return measure_is_cumulative(measure) ||
           (measure->aggregate->span != NULL && measure->aggregate->span->shift != 0);
}

static gboolean
is_about_time(const Formula *formula, const Formula *time)
{
    return formula != NULL &&
           (formula_find(formula, OP_TIME) != NULL ||
            (time != NULL && time->column != NULL && formula_names_column(formula, time->column)));
}

void
check_own_days(Compiler *compiler, const Query *query, const Scan *scan, const Measure *measure)
{
    const Formula *time = measure->time != NULL
                              ? measure->time
                              : time_of_table(compiler->context, measure->aggregate->entity.table);
    const Formula *grain = query_grain(query);
    gboolean is_cut = is_about_time(scan->row_filter, time) ||
                      (measure->filter != NULL && formula_find(measure->filter, OP_DURING) != NULL);
    FOR_EACH (const Formula, dimension, &scan->dimensions)
        is_cut |= dimension != grain && is_about_time(dimension, time);
    const Formula *along = grain != NULL ? formula_arg(grain, 0) : NULL;
    if (is_cut || (along != NULL && along->op != OP_TIME && !formula_equal(along, time)))
        compiler_fail(compiler,
                      "%s looks back in time, so it takes only a period and a grain of its own time",
                      measure->term->name);
    gboolean is_shifted = measure->aggregate->span->shift != 0;
    if (is_shifted && measure->earlier)
        compiler_fail(compiler, "%s is a comparison already", measure->term->name);
    if (is_shifted && grain == NULL && query->period.kind == PERIOD_NONE)
        compiler_fail(compiler, "%s needs a period, or a dimension such as the month", measure->term->name);
    if (measure_is_cumulative(measure) &&
        (measure->window != WINDOW_NONE || scan->numbers_grain || (grain != NULL && grain->period.fiscal)))
        compiler_fail(compiler, "%s is cumulative, so it takes no share, moving average or fiscal grain",
                      measure->term->name);
}

DayRange
measure_own_days(const Compiler *compiler, const Measure *measure, DayRange period)
{
    const TermSpan *span = measure->aggregate->span;
    DayRange days = span->shift != 0 ? day_range_add(period, span->shift_unit, -span->shift) : period;
    if (span->reach == REACH_OWN_PERIOD)
        return days;
    if (span->reach == REACH_ALL_TIME)
        return (DayRange){ 0, days.until };
    Day today = compiler->context->clock.today;
    Day latest = span->shift != 0 ? day_add(today, span->shift_unit, -span->shift) : today;
    Day last = days.until != 0 && (days.until <= latest || days.from > latest) ? days.until - 1 : latest;
    return (DayRange){ span->reach == REACH_TO_DATE ? day_start_of(last, span->unit)
                                                    : day_add(last, span->unit, -span->count) + 1,
                       last + 1 };
}

static Expr *
plus(const Compiler *compiler, Expr *number, int more)
{
    return more == 0 ? number
                     : sql_operator(compiler->tree, more > 0 ? "+" : "-", number,
                                    sql_integer(compiler->tree, ABS(more)), NULL);
}

static Expr *
time_of_day(const Compiler *compiler, Expr *day)
{
    const DialectDates *dates = &compiler->dialect->dates;
    Expr *epoch =
        sql_template(compiler->tree, dates->literal, sql_string(compiler->tree, "1970-01-01"), NULL);
    return sql_template(compiler->tree, dates->add_days, epoch, day, NULL);
}

static Expr *
part_of(const Compiler *compiler, Expr *time, DatePart part)
{
    return sql_template(compiler->tree, compiler->dialect->dates.parts[part], time, NULL);
}

/* The first day of the week, month, quarter or year that holds `time`. */
static Expr *
first_day(const Compiler *compiler, Expr *time, TimeUnit unit)
{
    SqlTree *tree = compiler->tree;
    const DialectDates *dates = &compiler->dialect->dates;
    if (unit > UNIT_MONTH) {
        Expr *months_in = sql_operator(tree, "%", plus(compiler, part_of(compiler, time, PART_MONTH), -1),
                                       sql_integer(tree, time_unit_months(unit)), NULL);
        time = sql_template(tree, dates->add_months, time,
                            sql_operator(tree, "-", sql_integer(tree, 0), months_in, NULL), NULL);
    }
    Expr *day = sql_template(tree, dates->day_number, time, NULL);
    if (unit == UNIT_DAY)
        return day;
    Expr *place = part_of(compiler, time, unit == UNIT_WEEK ? PART_WEEKDAY : PART_DAY);
    return plus(compiler, sql_operator(tree, "-", day, place, NULL), 1);
}

/* That many days or weeks later; or for longer units, the first day of the month that is so much later. */
static Expr *
moved(const Compiler *compiler, Expr *day, TimeUnit unit, int count)
{
    if (time_unit_months(unit) == 0)
        return plus(compiler, day, count * (unit == UNIT_WEEK ? 7 : 1));
    Expr *months = sql_integer(compiler->tree, (gint64)count * time_unit_months(unit));
    return first_day(compiler,
                     sql_template(compiler->tree, compiler->dialect->dates.add_months,
                                  time_of_day(compiler, day), months, NULL),
                     UNIT_MONTH);
}

/* The first day of a span that ends on `last`. A month before 31 March is 28 February, so that is 1 March. */
static Expr *
span_start(const Compiler *compiler, const TermSpan *span, Expr *last)
{
    SqlTree *tree = compiler->tree;
    if (span->reach == REACH_TO_DATE)
        return first_day(compiler, time_of_day(compiler, last), span->unit);
    Expr *back = moved(compiler, last, span->unit, -span->count);
    if (time_unit_months(span->unit) == 0)
        return plus(compiler, back, 1);
    Expr *day_after =
        sql_operator(tree, "+", back, part_of(compiler, time_of_day(compiler, last), PART_DAY), NULL);
    return sql_template(tree, compiler->dialect->values.least, day_after,
                        moved(compiler, last, UNIT_MONTH, 1 - span->count * time_unit_months(span->unit)),
                        NULL);
}

/* The first days of the query's periods in which the table of any of its measures has rows. */
static Select *
list_periods(Compiler *compiler, const Query *query, List measures, Slot *start)
{
    const Formula *grain = query_grain(query);
    const Formula *time = formula_arg(grain, 0);
    Select *all = NULL;
    List done = { 0 };
    FOR_EACH (const Measure, measure, &measures) {
        gboolean is_done = FALSE;
        FOR_EACH (const Measure, other, &done)
            is_done |= other->aggregate->entity.table == measure->aggregate->entity.table &&
                       formula_equal(other->time, measure->time);
        if (is_done || measure->aggregate->entity.table == NULL)
            continue;
        done = list_append(compiler->arena, done, measure);
        Scope scope = scope_of_table(compiler, query, measure->aggregate->entity.table);
        scope.time = measure->time;
        scope.select->distinct = TRUE;
        start->name = select_add_item(
            scope.select, first_day(compiler, compile_time(&scope, time), grain->unit), start->name);
        if (query->period.kind != PERIOD_NONE)
            select_where(
                scope.select,
                compile_condition(&scope, formula_during(compiler->arena, time, query->period), FALSE));
        if (all != NULL)
            select_union_all(all, scope.select);
        all = all != NULL ? all : scope.select;
    }
    select_name(all, "period_starts");
    Select *periods = select_new(compiler->tree, NULL);
    start->expr = sql_column(select_join_query(periods, JOIN_COMMA, all, NULL), start->name);
    return periods;
}

QueryOutput *
scope_join_periods(Scope *scope, const Scan *scan)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    const TermSpan *span = ((const Measure *)scan->measures.pdata[0])->aggregate->span;
    const Formula *grain = query_grain(scope->query);
    Slot *start = slot_new(compiler, NULL, "start_day", TRUE);
    Select *periods = list_periods(compiler, scope->query, scan->all_measures, start);

    Expr *first = scan->shift.count != 0 ? moved(compiler, start->expr, scan->shift.unit, -scan->shift.count)
                                         : start->expr;
    gboolean is_first = span->ends_on_first_day || grain->unit == UNIT_DAY;
    Slot *last =
        slot_new(compiler, is_first ? first : plus(compiler, moved(compiler, first, grain->unit, 1), -1),
                 "last_day", TRUE);
    periods =
        layer_wrap(compiler, periods, "period_ends",
                   list_append(compiler->arena, list_append(compiler->arena, (List){ 0 }, start), last));
    Expr *label = sql_template(tree, compiler->dialect->dates.labels[grain->unit],
                               time_of_day(compiler, start->expr), NULL);
    const char *label_name = select_add_item(periods, label, "label");
    const char *last_name = select_add_item(periods, last->expr, last->name);
    const char *first_name =
        span->reach != REACH_ALL_TIME
            ? select_add_item(periods, span_start(compiler, span, last->expr), "first_day")
            : NULL;
    periods->distinct = TRUE;
    select_name(periods, "periods");

    const Relation *joined = select_join_query(scope->select, JOIN_CROSS, periods, NULL);
    Expr *day = first_day(compiler, compile_time(scope, formula_arg(grain, 0)), UNIT_DAY);
    select_where(scope->select, sql_operator(tree, "<=", day, sql_column(joined, last_name), NULL));
    if (first_name != NULL)
        select_where(scope->select, sql_operator(tree, ">=", day, sql_column(joined, first_name), NULL));
    return output_of_slot(
        compiler, grain,
        slot_new(compiler, sql_column(joined, label_name), formula_heading(compiler->context, grain), FALSE));
}
