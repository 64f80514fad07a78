/* The query's period, comparisons with an earlier one, and windows over time. */
#include "english/periods.h"
#include "base/array.h"
#include "catalog/people.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/business.h"
#include "planner/draft/draft.h"
#include "planner/event_times.h"
#include "semantic/measure.h"
#include "semantic/tables.h"

static void
add_grain(Draft *draft, TimeUnit unit)
{
    Formula grain =
        *formula_op(draft->arena, OP_GRAIN, formula_new(draft->arena, (Formula){ OP_TIME }), NULL);
    grain.unit = unit;
    draft->query.dimensions =
        list_concat(draft->arena, list_append(draft->arena, (List){ 0 }, formula_new(draft->arena, grain)),
                    draft->query.dimensions);
}

static DayRange
days_of(const Draft *draft, const Period *period)
{
    return period_days(period, &draft->context->clock);
}

/* One period of its own length earlier. */
static gboolean
baseline_before(Draft *draft)
{
    Query *query = &draft->query;
    const Formula *grain = query_grain(query);
    const Period *period = &query->period;
    if (grain != NULL)
        query->baseline = (Baseline){ .unit = grain->unit, .count = 1 };
    else
        query->baseline =
            (Baseline){ .unit = period->unit,
                        .count = period->kind == PERIOD_ROLLING ? ABS(period->offset) : period->count };
    return grain != NULL || (period->kind != PERIOD_NONE && period->side == SIDE_WITHIN);
}

/* The later one is the query's own, unless "than" says which is measured against which. */
static gboolean
compare_periods(Draft *draft, Period first, Period second)
{
    periods_share_year(&first, &second, &draft->context->clock);
    gboolean keeps_order = parse_find(draft->parse, ITEM_THAN) != NULL ||
                           days_of(draft, &first).from > days_of(draft, &second).from;
    draft->query.period = keeps_order ? first : second;
    draft->query.baseline = (Baseline){ keeps_order ? second : first };
    return days_of(draft, &first).from != days_of(draft, &second).from;
}

static gboolean
choose_baseline(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    const Item *first = list_at(draft->periods, 0);
    const Item *second = list_at(draft->periods, 1);
    const Item *change = sketch->change;
    /* "Last year and also the year before" compares nothing. */
    if (sketch->earlier != NULL && change == NULL && !sketch->compares && sketch->adds &&
        draft->parse->before == NULL)
        return FALSE;
    if (second != NULL)
        return sketch->earlier == NULL && compare_periods(draft, first->period, second->period);
    if (sketch->earlier != NULL && sketch->earlier->count < 0)
        return FALSE;
    if (sketch->earlier != NULL && sketch->earlier->count > 0) {
        query->baseline = (Baseline){ .unit = sketch->earlier->unit, .count = sketch->earlier->count };
        return TRUE;
    }
    if (change != NULL && change->argument == CHANGE_SERIES) {
        DayRange days = days_of(draft, &query->period);
        gboolean is_one =
            days.from != 0 && days.until != 0 && day_add(days.from, change->unit, 1) >= days.until;
        if (query_grain(query) == NULL && !is_one)
            add_grain(draft, change->unit);
        query->baseline = (Baseline){ .unit = change->unit, .count = 1 };
        return TRUE;
    }
    if (first != NULL && first->first.kind != PERIOD_NONE && query_grain(query) == NULL)
        return compare_periods(draft, first->first, first->last);
    /* "Lost" and "added" tell of a change only between two periods. */
    return (sketch->earlier != NULL || sketch->rank != NULL ||
            !item_says(draft->parse, change, "lost|lose|added|move|moved|more|less|fewer|up|rose")) &&
           baseline_before(draft);
}
static void
remark_on_open_period(Draft *draft)
{
    const Period *period = &draft->query.period;
    DayRange days = days_of(draft, period);
    Day today = draft->context->clock.today;
    if (period->kind != PERIOD_NONE && !period->to_date && period->kind != PERIOD_ROLLING &&
        days.from <= today && days.until > today)
        parse_remark(draft->parse, "The later period is not over yet, so it is compared with a whole one.");
}

/* "Which reps sold less in May than in April" wants only those. */
static void
keep_those_that_changed(Draft *draft, const Formula *change)
{
    const Sketch *sketch = draft->sketch;
    gboolean has_direction = sketch->change != NULL && (sketch->change->argument == CHANGE_UP ||
                                                        sketch->change->argument == CHANGE_DOWN);
    if (!has_direction || sketch->rank != NULL || sketch->head == NULL ||
        list_has(draft->taken, sketch->head) || sketch->change->start < sketch->head->start ||
        !(sketch->asks_which || sketch->asks_who || parse_find(draft->parse, ITEM_THAT) != NULL ||
          parse_find(draft->parse, ITEM_WHO) != NULL || parse_find(draft->parse, ITEM_WITH) != NULL))
        return;
    const Formula *test =
        formula_op(draft->arena, sketch->change->argument == CHANGE_UP ? OP_GREATER : OP_LESS, change,
                   formula_number(draft->arena, "0"));
    draft->query.filter = formula_and(draft->arena, draft->query.filter, test);
}

static gboolean
compare(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    if (draft->rank_key != NULL && formula_is_aggregated(draft->rank_key) && !draft->rank_filters)
        draft_add_once(draft, &query->measures, draft->rank_key);
    List plain = query->measures;
    /* "How many customers bought more than …" compares each customer's figures. */
    const Item *counted =
        sketch->subject != NULL && sketch->subject->argument == THING_COUNTED ? sketch->subject : NULL;
    if (counted != NULL && table_holds_people(counted->table) &&
        item_says(draft->parse, sketch->change, "more|less|fewer") && sketch->change->start > counted->end)
        return FALSE;
    if (plain.len == 0 || !choose_baseline(draft))
        return FALSE;
    /* A span whose end moves would be saved with that end fixed. */
    const Item *span = list_at(draft->periods, 0);
    if (span != NULL && query->baseline.period.kind == PERIOD_NONE &&
        (period_moves_daily(&span->first) || period_moves_daily(&span->last)))
        return FALSE;
    query->measures = (List){ 0 };
    FOR_EACH (const Formula, measure, &plain) {
        static const Op forms[] = { OP_EARLIER, OP_CHANGE, OP_GROWTH };
        draft_add(draft, &query->measures, measure);
        for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
            draft_add(draft, &query->measures, formula_op(draft->arena, forms[i], measure, NULL));
    }
    keep_those_that_changed(draft, formula_op(draft->arena, OP_CHANGE, plain.pdata[0], NULL));
    if (draft->rank_key != NULL && sketch->change != NULL) {
        gboolean is_relative =
            sketch->share != NULL || item_says(draft->parse, sketch->rank, "fastest|quickest");
        draft->rank_key =
            formula_op(draft->arena, is_relative ? OP_GROWTH : OP_CHANGE, draft->rank_key, NULL);
        parse_remark(draft->parse, is_relative || parse_find(draft->parse, ITEM_MONEY) != NULL
                                       ? NULL
                                       : "Changes were ranked by their amount, and not in percent.");
    }
    remark_on_open_period(draft);
    return TRUE;
}

/* Rows of either period: "orders in March or May". */
static gboolean
join_periods(Draft *draft)
{
    const Formula *time =
        draft->query.time != NULL ? draft->query.time : formula_new(draft->arena, (Formula){ OP_TIME });
    const Formula *any = NULL;
    Period last = ((const Item *)draft->periods.pdata[draft->periods.len - 1])->period;
    FOR_EACH (const Item, item, &draft->periods) {
        Period period = item->period;
        periods_share_year(&period, &last, &draft->context->clock);
        const Formula *during = formula_during(draft->arena, time, period);
        any = period.side != SIDE_WITHIN && parse_find(draft->parse, ITEM_OR) == NULL
                  ? formula_and(draft->arena, any, during)
                  : formula_or(draft->arena, any, during);
    }
    draft->query.filter = formula_and(draft->arena, draft->query.filter, any);
    return TRUE;
}

/* To name each table's usual time changes nothing. */
static gboolean
go_by_times_said(Draft *draft)
{
    List said = draft->sketch->times;
    List tables = draft->query.table != NULL ? list_append(draft->arena, (List){ 0 }, draft->query.table)
                                             : draft_measured_tables(draft);
    List usual = { 0 };
    FOR_EACH (const Table, table, &tables)
        draft_add_once(draft, &usual, time_of_table(draft->context, table));
    FOR_EACH (const Formula, measure, &draft->query.measures) {
        List own = measure_usual_times(draft->context, measure);
        FOR_EACH (const Formula, time, &own)
            draft_add_once(draft, &usual, time);
    }
    gboolean is_usual = formulas_equal(said, usual);
    if (said.len > 0)
        draft->query.time = is_usual ? NULL : said.pdata[0];
    return is_usual || said.len <= 1;
}

/* "How many in March and April" asks for one number. */
static gboolean
counts_rows(const Query *query)
{
    return query->measures.len == 1 && ((const Formula *)query->measures.pdata[0])->op == OP_COUNT;
}

gboolean
draft_periods(Draft *draft)
{
    const Sketch *sketch = draft->sketch;
    Query *query = &draft->query;
    if (!go_by_times_said(draft))
        return FALSE;
    const Item *first = list_at(draft->periods, 0);
    gboolean is_trend =
        item_says(draft->parse, sketch->change, "move|moved") &&
        (query_grain(query) != NULL || (draft->periods.len == 1 && first->first.kind == PERIOD_NONE &&
                                        sketch->earlier == NULL && query->dimensions.len == 0));
    gboolean says_change = (sketch->change != NULL && !is_trend) || sketch->earlier != NULL;
    gboolean are_whole = draft->periods.len == 2 && first->period.side == SIDE_WITHIN &&
                         ((const Item *)draft->periods.pdata[1])->period.side == SIDE_WITHIN;
    gboolean is_pair = are_whole && query->table == NULL &&
                       (says_change || sketch->compares ||
                        (query_grain(query) == NULL && !counts_rows(query) &&
                         parse_find(draft->parse, ITEM_OR) == NULL && sketch->rank == NULL));
    /* Periods that stand far apart are said of different things. */
    if (are_whole && !says_change && !sketch->compares &&
        (((const Item *)draft->periods.pdata[1])->start > first->end + 2 ||
         ((const Item *)draft->periods.pdata[1])->start == first->end))
        return FALSE;
    if (draft->periods.len > 1 && !is_pair)
        return !says_change && !sketch->compares && parse_find(draft->parse, ITEM_BOTH) == NULL &&
               parse_item(draft->parse, parse_index(draft->parse, first) + 1)->kind != ITEM_TO &&
               (sketch->things.len < 2 || parse_find(draft->parse, ITEM_OR) != NULL || query->table == NULL ||
                !are_whole) &&
               join_periods(draft);
    query->period = first != NULL ? first->period : query->period;
    /* A chart of one figure would show nothing. */
    if ((is_trend || item_says(draft->parse, parse_find(draft->parse, ITEM_ASK), "chart|plot|graph")) &&
        query->table == NULL && query->dimensions.len == 0 && !says_change && !is_pair &&
        sketch->window == NULL)
        add_grain(draft, query->period.kind != PERIOD_NONE && query->period.unit < UNIT_YEAR &&
                                 MAX(query->period.count, -query->period.offset) > 1
                             ? query->period.unit
                         : query->period.kind != PERIOD_NONE && query->period.unit <= UNIT_MONTH
                             ? UNIT_DAY
                             : UNIT_MONTH);
    /* By month, "the last 6 months" would start with a few days of a seventh. */
    const Formula *grain = query_grain(query);
    if (grain != NULL && query->period.kind == PERIOD_ROLLING && query->period.side == SIDE_WITHIN &&
        query->period.offset < -1 && grain->unit == query->period.unit && grain->unit > UNIT_DAY)
        query->period = (Period){ PERIOD_CALENDAR, .unit = grain->unit, .count = -query->period.offset,
                                  .offset = query->period.offset + 1 };
    /* "Boats from 2019" and "by year" go by their year, if they have one, and not by when rows were made. */
    grain = query_grain(query);
    gboolean names_year = query->period.kind == PERIOD_FIXED && query->period.unit == UNIT_YEAR;
    gboolean is_in_years = grain == NULL ? names_year
                                         : grain->unit == UNIT_YEAR && !grain->period.fiscal &&
                                               formula_arg(grain, 0)->op == OP_TIME &&
                                               (names_year || query->period.kind == PERIOD_NONE);
    const Column *year = query->time == NULL && is_in_years ? table_find_column(draft->base, "year") : NULL;
    if (year != NULL && profile_of(draft->context->registry, year)->dates == DATES_YEAR &&
        draft_measured_tables(draft).len <= 1)
        query->time = formula_column(draft->arena, year);
    /* What was refunded goes by the day of the refund, if the row has that too. */
    const Formula *sum = query->measures.len == 1 ? query->measures.pdata[0] : NULL;
    const Column *amount = sum != NULL && sum->op == OP_SUM && query->time == NULL && sketch->times.len == 0
                               ? formula_arg(sum, 0)->column
                               : NULL;
    const Column *date = amount != NULL && name_has_word(amount->name, "refund|refunded|paid")
                             ? date_of_state(draft->context->registry, amount->table, amount->name)
                             : NULL;
    query->time = date != NULL ? formula_column(draft->arena, date) : query->time;
    gboolean needs_time = query->period.kind != PERIOD_NONE || says_change || sketch->window != NULL;
    List formulas = query_formulas(draft->arena, query);
    FOR_EACH (const Formula, formula, &formulas)
        needs_time |= formula_find(formula, OP_TIME) != NULL;
    if (!needs_time && sketch->times.len > 0)
        return FALSE;
    query->time = needs_time ? query->time : NULL;
    if (says_change || is_pair)
        return compare(draft);
    /* "Versus" needs two sides. */
    const Item *versus = parse_find(draft->parse, ITEM_VERSUS);
    return !sketch->compares || query->measures.len > 1 ||
           (query->dimensions.len > 0 &&
            (versus == NULL || versus->argument || draft_find(draft, ITEM_CONDITION) != NULL));
}

gboolean
draft_windows(Draft *draft)
{
    const Item *word = draft->sketch->window;
    Query *query = &draft->query;
    if (word == NULL)
        return TRUE;
    gboolean is_moving = word->argument == OP_MOVING_AVERAGE;
    if (query_grain(query) == NULL)
        add_grain(draft, is_moving ? word->unit : UNIT_MONTH);
    if (query->measures.len == 0 ||
        (is_moving && (word->count < 2 || (query_grain(query)->unit != word->unit && !word->is_implied))))
        return FALSE;
    List plain = query->measures;
    FOR_EACH (const Formula, measure, &plain) {
        Formula window = *formula_op(draft->arena, word->argument, measure, NULL);
        window.count = is_moving ? word->count : 0;
        draft_add(draft, &query->measures, formula_new(draft->arena, window));
    }
    return TRUE;
}
