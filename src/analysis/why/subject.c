/* Settles what is compared with what. */
#include <math.h>

#include "analysis/edit.h"
#include "analysis/settle.h"
#include "analysis/why/steps.h"
#include "base/array.h"
#include "english/periods.h"
#include "semantic/baseline.h"
#include "semantic/reading.h"

static void
assume(QueryContext *context, Why *why, const char *sentence)
{
    why->assumptions = list_append(context->arena, why->assumptions, sentence);
}

/* The figure itself, where the query shows its growth, its share or the like. */
static const Formula *
plain_measure(Arena *arena, const Query *query)
{
    /* "Churn" may be read as a list of churn reasons, and their number is not what was meant. */
    const Formula *listed =
        query->table != NULL && query->dimensions.len == 1 ? query->dimensions.pdata[0] : NULL;
    if (listed != NULL && listed->op == OP_COLUMN && !column_is_key(listed->column) &&
        !(listed->column->roles & ROLE_LABEL))
        return NULL;
    if (query->table != NULL)
        return formula_aggregate(arena, OP_COUNT, query->table, NULL);
    const Formula *measure = list_at(query->measures, 0);
    return measure != NULL ? measure_base(measure) : NULL;
}

/* Keeps the tests of rows. A test of a date serves as the period, if there is no other. */
static void
take_filter(Arena *arena, const Query *query, Query *totals)
{
    List conjuncts = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        if (test->op == OP_DURING && totals->period.kind == PERIOD_NONE) {
            totals->period = test->period;
            totals->time = formula_arg(test, 0);
        } else if (!formula_is_aggregated(test)) {
            totals->filter = formula_and(arena, totals->filter, test);
        }
    }
}

static gboolean
is_one_step(const Period *period, TimeUnit unit)
{
    return period->kind != PERIOD_NONE && period->kind != PERIOD_ROLLING && period->side == SIDE_WITHIN &&
           period->count == 1 && period->unit <= unit;
}

/* "Why the dip?" of a trend means its largest fall, and a bare "why?" its largest move. */
static gboolean
choose_step(const WhyRequest *request, const Formula *grain, Why *why)
{
    QueryContext *context = request->context;
    Arena *arena = context->arena;
    Query trend = why->totals;
    trend.dimensions = list_append(arena, (List){ 0 }, grain);
    trend.measures = (List){ trend.measures.pdata, 2 };
    trend.baseline = (Baseline){ .unit = grain->unit, .count = 1 };
    const Rows *rows = request->run(arena_copy(arena, &trend), request->data);

    Direction direction = request->wording->direction;
    Day chosen = 0;
    double largest = -INFINITY;
    for (gsize row = 0; rows != NULL && row < rows->row_count; row++) {
        const char *text = rows_cell(rows, row, 0)->text;
        Period step;
        Day start = text != NULL && period_parse(text, &context->clock, &step)
                        ? period_days(&step, &context->clock).from
                        : 0;
        double before = why_number(rows, row, 1);
        double change = why_number(rows, row, 2) - before;
        double move = direction != DIRECTION_ANY ? direction * change : fabs(change);
        if (start != 0 && before != 0 && move > largest &&
            day_add(start, grain->unit, 1) <= context->clock.today) {
            largest = move;
            chosen = start;
        }
    }
    if (chosen == 0)
        return FALSE;
    why->totals.period = (Period){ PERIOD_FIXED, SIDE_WITHIN, grain->unit, 1, .start = chosen };
    why->totals.baseline = trend.baseline;
    if (grain->args.len > 0 && formula_arg(grain, 0)->op != OP_TIME)
        why->totals.time = formula_arg(grain, 0);
    assume(context, why,
           arena_printf(arena, "This is about the whole %s with the largest %s.",
                        time_unit_names[grain->unit],
                        largest <= 0 || direction == DIRECTION_ANY ? "change"
                        : direction == DIRECTION_UP                ? "rise"
                                                                   : "fall"));
    return TRUE;
}

/* A step back where one gives the same days, so that both periods move together and end alike. */
static Baseline
baseline_named(const Period *period, Period named, const Clock *clock)
{
    if (named.kind == PERIOD_CALENDAR && named.offset == -1 && named.unit > period->unit)
        return (Baseline){ .unit = named.unit, .count = 1 };
    DayRange days = period_days(&named, clock);
    for (int count = 1; count <= 12 && named.unit == period->unit && named.count == period->count; count++) {
        if (day_add(period_days(period, clock).from, period->unit, -count) == days.from)
            return (Baseline){ .unit = period->unit, .count = count };
    }
    return (Baseline){ .period = named };
}

static void
choose_baseline(const WhyRequest *request, Query *totals)
{
    const Clock *clock = &request->context->clock;
    const WhyWording *wording = request->wording;
    Period named = wording->baseline;
    Period *period = &totals->period;
    if (query_has_baseline(totals) &&
        (request->is_saved || (named.kind == PERIOD_NONE && wording->years_back == 0)))
        return;
    if (named.kind != PERIOD_NONE) {
        periods_share_year(period, &named, clock);
        totals->baseline = baseline_named(period, named, clock);
    } else if (wording->years_back > 0) {
        totals->baseline = (Baseline){ .unit = UNIT_YEAR, .count = wording->years_back };
    } else {
        totals->baseline = baseline_before(totals, clock);
    }
}

/* A part of a month would always fall short of a whole one. */
static void
compare_like_with_like(QueryContext *context, Why *why)
{
    Period *period = &why->totals.period;
    DayRange days = period_days(period, &context->clock);
    Day today = context->clock.today;
    gboolean ends_today = days.until == today + 1 && days.from < today;
    if (period->kind == PERIOD_ROLLING || today < days.from || today >= days.until ||
        (ends_today && period->unit == UNIT_DAY))
        return;
    if (why->totals.baseline.count == 0 || period->unit == UNIT_DAY) {
        assume(context, why, "The period is not over yet, so it is compared with a whole one.");
        return;
    }
    if (period->kind == PERIOD_CALENDAR)
        period->to_date = TRUE;
    else
        *period = period_of_days((DayRange){ days.from, today + 1 });
    assume(context, why,
           "The period is not over yet, so it is compared with the same days of the earlier one.");
}

gboolean
why_settle_subject(const WhyRequest *request, Why *why)
{
    QueryContext *context = request->context;
    Arena *arena = context->arena;
    const Query *query = request->query;
    why->measure = query->from == NULL ? plain_measure(arena, query) : NULL;
    if (why->measure == NULL)
        return FALSE;

    Query *totals = &why->totals;
    *totals = (Query){
        .period = query->period, .time = query->time, .baseline = query->baseline, .all_rows = query->all_rows
    };
    take_filter(arena, query, totals);
    totals->measures = list_append(arena, totals->measures, why->measure);
    for (Op op = OP_EARLIER; op <= OP_GROWTH; op++)
        totals->measures = list_append(arena, totals->measures, formula_op(arena, op, why->measure, NULL));

    const Formula *grain = query_grain(query);
    if (grain != NULL && !is_one_step(&totals->period, grain->unit) && !choose_step(request, grain, why))
        return FALSE;
    if (totals->period.kind == PERIOD_NONE)
        totals->period = (Period){ PERIOD_CALENDAR, SIDE_WITHIN, UNIT_MONTH, 1, -1 };
    if (grain == NULL && !request->is_saved && !request->wording->has_period)
        assume(context, why,
               arena_printf(arena, "This is about the figure %s.", period_in_phrase(arena, &totals->period)));
    if (totals->period.side != SIDE_WITHIN) {
        DayRange days = period_days(&totals->period, &context->clock);
        if (days.from == 0 || days.from > context->clock.today)
            return FALSE;
        totals->period = period_of_days((DayRange){ days.from, context->clock.today + 1 });
    }
    choose_baseline(request, totals);
    compare_like_with_like(context, why);
    const Baseline *baseline = &totals->baseline;
    why->earlier = baseline->count > 0
                       ? period_earlier(&totals->period, baseline->unit, baseline->count, &context->clock)
                       : baseline->period;
    return TRUE;
}
