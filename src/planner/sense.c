#include "planner/sense.h"

#include "planner/columns.h"
#include "planner/english.h"

/* "How much is the wok" asks for a price; "how much did we sell" does not. */
static gboolean
may_ask_price(const Reading *reading, const Span *how_much)
{
    gboolean named = FALSE;
    for (guint i = 0; i < reading->span_count; i++) {
        const Span *span = reading->spans[i];
        if (span->kind == SPAN_GLUE ? (span->argument & GLUE_VERB) && span->cost > 0
                                    : span->kind == SPAN_TABLE && span->verb)
            return FALSE;
        named |= span != how_much && span->column == how_much->column;
    }
    return named || reading->query.tree.count == 1;
}

/* What was "spent on knives" is only a part of the totals of the orders that have knives. */
static gboolean
may_mean_total(const Reading *reading, const Table *table)
{
    const Query *query = &reading->query;
    for (guint i = 0; i < reading->span_count; i++)
        if (reading->spans[i]->kind == SPAN_TABLE && reading->spans[i]->table == table &&
            reading->spans[i]->plural)
            return TRUE;
    for (guint i = 0; i < query->tree.count; i++)
        if ((query->needed[0] & NODE(i)) && tree_fans_out(&query->tree, table, query->tree.nodes[i].table))
            return FALSE;
    return TRUE;
}

/* The "value" of units is money, and so no filler. */
static gboolean
speaks_of_units(const Reading *reading)
{
    for (guint i = 0; i < reading->span_count; i++)
        if (reading->spans[i]->column != NULL &&
            column_is_called(reading->spans[i]->column, english_class(WORDS_UNITS)))
            return TRUE;
    return FALSE;
}

/* "New customers this month" says no more than the period does, if that goes by their own time. */
static gboolean
new_is_implied(const Query *query, const Span *noun)
{
    gboolean dated = FALSE;
    FOR_ITEMS(const Filter, filter, query->frame.filters, query->frame.filter_count)
    dated |= filter->timed && !filter->negated && filter->period.from != 0;
    FOR_ITEMS(const Operand, group, query->frame.groups.items, query->frame.groups.count)
    dated |= group->grain != GRAIN_NONE;
    return dated && noun->kind == SPAN_TABLE && query->tree.count == 1 && query->time != NULL;
}

static gboolean
span_makes_sense(const Reading *reading, guint index, const Word *last)
{
    const Span *span = reading->spans[index];
    gboolean value = g_str_equal(last->singular, "value");
    if (span->kind == SPAN_COLUMN &&
        (span->argument == AGGREGATE_SUM || (value && column_is_called(span->column, "total|amount"))))
        return may_mean_total(reading, span->table);
    if (span->kind == SPAN_COLUMN && g_str_equal(last->folded, "much"))
        return may_ask_price(reading, span);
    if (span->kind == SPAN_GLUE && value)
        return !speaks_of_units(reading);
    if (span->kind == SPAN_GLUE && g_str_equal(last->folded, "new"))
        return index + 1 < reading->span_count && new_is_implied(&reading->query, reading->spans[index + 1]);
    return TRUE;
}

gboolean
reading_makes_sense(const Reading *reading, const Question *question)
{
    for (guint i = 0; i < reading->span_count; i++)
        if (!span_makes_sense(reading, i, &question->words[reading->spans[i]->end - 1]))
            return FALSE;
    return TRUE;
}
