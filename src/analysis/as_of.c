#include "analysis/as_of.h"

#include "semantic/change.h"

typedef struct {
    Arena *arena;
    Clock then, now;
} TwoClocks;

static const Query *fix_query(TwoClocks *clocks, const Query *query);

/* A period stays relative as long as it still means the same days. */
static Period
fix_period(const TwoClocks *clocks, Period period)
{
    DayRange then = period_days(&period, &clocks->then);
    DayRange now = period_days(&period, &clocks->now);
    return then.from == now.from && then.until == now.until ? period : period_of_days(then);
}

static const Formula *
fix_formula(const Formula *formula, gpointer data)
{
    TwoClocks *clocks = data;
    char day[DAY_TEXT_SIZE];
    if (formula->op == OP_TODAY)
        return formula_text(clocks->arena,
                            arena_printf(clocks->arena, "%s", day_format(clocks->then.today, day)));
    Formula fixed = *formula_change_args(clocks->arena, formula, fix_formula, data);
    fixed.period = fix_period(clocks, fixed.period);
    fixed.query = fix_query(clocks, fixed.query);
    return formula_new(clocks->arena, fixed);
}

static const Query *
fix_query(TwoClocks *clocks, const Query *query)
{
    if (query == NULL || clocks->then.today == clocks->now.today)
        return query;
    Query fixed = query_change(clocks->arena, *query, fix_formula, clocks);
    fixed.period = fix_period(clocks, fixed.period);
    fixed.baseline.period = fix_period(clocks, fixed.baseline.period);
    fixed.from = fix_query(clocks, fixed.from);
    return arena_copy(clocks->arena, &fixed);
}

const Query *
query_as_of(QueryContext *context, const Query *query, Day day)
{
    TwoClocks clocks = { context->arena, context->clock, context->clock };
    clocks.then.today = day;
    return fix_query(&clocks, query);
}
