#include "semantic/balances.h"

#include "base/array.h"
#include "base/regex.h"
#include "english/names.h"
#include "semantic/measure.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

static gboolean
is_balance(QueryContext *context, const Formula *measure)
{
    static Regex as_of_now =
        REGEX("\\b(?:as of (?:now|today)|right now|at present|current(?:ly)?|today's|snapshot)\\b");
    if (measure->op == OP_TERM && measure->term->kind == TERM_METRIC)
        return (measure->term->meaning != NULL && regex_matches(&as_of_now, measure->term->meaning)) ||
               is_balance(context, term_expand(context, measure));
    const Formula *column = measure->op == OP_SUM ? formula_find(measure, OP_COLUMN) : NULL;
    if (column != NULL)
        return name_ends_in(column->column->name, "balance|stock|inventory|headcount|hand");
    FOR_EACH (const Formula, arg, &measure->args) {
        if (is_balance(context, arg))
            return TRUE;
    }
    return FALSE;
}

static gboolean
holds_snapshots(const Registry *registry, const Table *table)
{
    return table != NULL && table_time_column(registry, table) != NULL &&
           (name_has_word(table->name, "daily|weekly|monthly|snapshot|history") ||
            table->primary_key->len != 1);
}

BalanceKind
balance_kind(QueryContext *context, const Formula *measure)
{
    if (!is_balance(context, measure))
        return BALANCE_NONE;
    return measure->op != OP_TERM &&
                   holds_snapshots(context->registry, list_at(measure_tables(context, measure), 0))
               ? BALANCE_SNAPSHOTS
               : BALANCE_PRESENT;
}

/* Whether it has a period, or is grouped by its rows' usual time. */
static gboolean
has_time(const Query *query)
{
    FOR_EACH (const Formula, dimension, &query->dimensions) {
        if ((dimension->op == OP_GRAIN || dimension->op == OP_PART) &&
            formula_arg(dimension, 0)->op == OP_TIME)
            return TRUE;
    }
    return query->period.kind != PERIOD_NONE;
}

const char *
balance_fault(QueryContext *context, const Query *query, const Formula *measure)
{
    const Formula *grain = query_grain(query);
    DayRange days = period_days(&query->period, &context->clock);
    gboolean goes_by_time = query->time == NULL && has_time(query);
    gboolean is_one_day =
        (grain != NULL && grain->unit == UNIT_DAY) || (days.from != 0 && days.until == days.from + 1);
    BalanceKind kind = balance_kind(context, measure);
    if (kind == BALANCE_SNAPSHOTS && !is_one_day)
        return arena_printf(context->arena, "the %s would mix the dates of its rows, so it needs a day",
                            formula_in_words(context, measure));
    if (kind == BALANCE_PRESENT && goes_by_time)
        return arena_printf(context->arena, "the data has %s only as it is now, and not for other times",
                            formula_in_words(context, measure));
    return NULL;
}

const char *
query_balance_fault(QueryContext *context, const Query *query)
{
    const char *fault = NULL;
    FOR_EACH (const Formula, measure, &query->measures)
        fault = fault == NULL && has_time(query) ? balance_fault(context, query, measure) : fault;
    return fault;
}
