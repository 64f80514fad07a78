/* Reads what a number or a time is compared with. */
#include "planner/parser.h"

#include <string.h>

#include "base/array.h"
#include "english/words.h"
#include "planner/columns.h"
#include "planner/names.h"

#define COST_IMPLIED_TIME 2
#define STEM_LETTERS 3 /* enough to tell "shipped" in "shipping_date" */

static gboolean
is_period(const Item *item)
{
    return item->kind == SPAN_PERIOD || (item->kind == SPAN_NUMBER && item->span->period.from != 0);
}

static gboolean
ends_range(const Filter *filter, const Item *item)
{
    return (item->lead & GLUE_TO) || (filter->comparison == COMPARE_BETWEEN && (item->lead & GLUE_AND));
}

/* Whether a value is the state of a described event, such as an order, with no date of its own. */
static gboolean
is_undated_state(const Registry *registry, const Span *value)
{
    g_autofree char *stem = g_strndup(value->texts[0], STEM_LETTERS);
    FOR_EACH (Column, column, value->table->columns)
        if (column_holds_dates(registry, column) && strcasestr(column->name, stem) != NULL)
            return FALSE;
    return value->table->description != NULL && table_time_column(registry, value->table) != NULL &&
           table_column_with_role(value->table, ROLE_LABEL) == NULL;
}

gboolean
parser_read_period(Parser *parser, Filter *filter)
{
    const Item *first = parser->item++;
    const Column *column = filter->operand.column;
    Period period = first->span->period;
    if (filter_has_operand(filter) && !operand_is_time(parser->registry, &filter->operand) &&
        (column == NULL || !column_holds_years(parser->registry, column)))
        return FALSE;
    if (is_period(parser->item) && ends_range(filter, parser->item)) {
        period.until = parser->item->span->period.until;
        period.relative |= parser->item++->span->period.relative;
        filter->comparison = COMPARE_EQUAL;
    } else if (parser->item->kind == SPAN_OR_MORE && filter->comparison == COMPARE_EQUAL) {
        filter->comparison = parser->item++->span->argument;
    } else if (parser_continues_list(parser, parser->item, first->kind) &&
               filter->comparison == COMPARE_EQUAL) {
        parser->item->lead = GLUE_OR | GLUE_IN;
    }
    if (period.until <= period.from || filter->comparison > COMPARE_AT_LEAST)
        return FALSE;
    const Period bounds[] = {
        [COMPARE_EQUAL] = period,
        [COMPARE_LESS] = { 0, period.from, period.relative },
        [COMPARE_AT_MOST] = { 0, period.until, period.relative },
        [COMPARE_GREATER] = { period.until, 0, period.relative },
        [COMPARE_AT_LEAST] = { period.from, 0, period.relative },
    };
    filter->period = bounds[filter->comparison];
    filter->timed = TRUE;
    if (filter_has_operand(filter))
        return TRUE;
    /* "Cancelled last week" goes by when that happened; failing that, the answer says so. */
    const Item *before = first - 1 - (first - 1 > parser->first && first[-1].kind == SPAN_COMPARE);
    if (first > parser->first && before->kind == SPAN_VALUE && before->span->verb && !before->modifier &&
        !first->modifier) {
        if (!is_undated_state(parser->registry, before->span))
            return FALSE;
        filter->undated = before->span->texts[0];
        filter_use_column(filter, table_time_column(parser->registry, before->span->table));
    }
    parser->fit.unsaid += COST_IMPLIED_TIME;
    if ((first->lead & GLUE_OR) && parser->after == AFTER_FILTER)
        filter->operand = parser->last;
    else if (first->noun != NULL)
        filter_use_column(filter, table_period_column(parser->registry, first->noun, &filter->period));
    return TRUE;
}

/* What follows a number and says what it is a number of: "5 stars", "3 orders", "3 times". */
static void
read_unit(Parser *parser, Filter *filter)
{
    Item *start = parser->item;
    Operand unit;
    if (filter_has_operand(filter)) {
        parser_skip_column(parser, filter->operand.column);
    } else if (start->kind == SPAN_TIMES && start->span->argument == 0) {
        filter->operand = parser_implied_count(parser);
        parser->item++;
    } else if (start->lead != 0 || start->span->verb) {
        return;
    } else if (start->kind == SPAN_COLUMN && column_holds_numbers(parser->registry, start->span->column) &&
               !(column_is_key(start->span->column) && start->span->plural)) {
        filter_use_column(filter, parser->item++->span->column);
        parser_weigh(parser, filter->operand.table, start->owner);
        /* A product's "100 units" are those of all its order lines. */
        if (parser->topic != filter->operand.table && column_is_called(filter->operand.column, "quantity"))
            filter->operand.aggregate = AGGREGATE_SUM;
    } else if (parser_read_counted(parser, &unit)) {
        filter->operand = unit;
    } else {
        parser->item = start;
    }
}

/* People know "invoice 1042" by its invoice number, and by its key only if it has no such thing. */
static const Column *
number_column(const Table *table)
{
    FOR_EACH (Column, column, table->columns) {
        g_autoptr(GPtrArray) words = words_split(column->name);
        if (name_ends_in(column->name, "number|no") && column_foreign_key(column) == NULL &&
            (words->len == 1 || (words->len == 2 && name_ends_in(table->name, words->pdata[0]))))
            return column;
    }
    return table->primary_key->len == 1 ? table->primary_key->pdata[0] : NULL;
}

/* What a number is compared with when no word next to it says. */
static void
imply_operand(Parser *parser, Filter *filter, const Item *start, const Item *number)
{
    const Item *before = start > parser->first ? start - 1 : start;
    const Table *table = before->kind == SPAN_TABLE && !before->span->plural ? before->span->table : NULL;
    if (number->span->column != NULL) {
        filter_use_column(filter, number->span->column);
        parser_weigh(parser, number->span->table, NULL);
    } else if (before->kind == SPAN_TABLE && before->span->column != NULL && start != number) {
        filter->operand = parser_implied_count(parser);
    } else if (table != NULL && start == number && (number->lead & ~GLUE_NAMED) == 0) {
        filter_use_column(filter, number_column(table));
    } else if (parser->after == AFTER_FILTER
                   ? (start->lead & (GLUE_AND | GLUE_OR)) != 0
                   : parser->after == AFTER_OUTPUT && before->kind != SPAN_TABLE &&
                         !(start->lead & GLUE_IN) && parser->item->kind != SPAN_TABLE) {
        filter->operand = parser->last;
    }
}

static gboolean
read_number(Parser *parser, Filter *filter, const Item *start)
{
    const Item *first = parser->item++;
    filter->numeric = TRUE;
    filter_add_values(filter, first);
    if (parser->item->kind == SPAN_NUMBER && ends_range(filter, parser->item)) {
        filter->comparison = COMPARE_BETWEEN;
        filter_add_values(filter, parser->item++);
        filter->all_values = FALSE;
    }
    while (filter->comparison == COMPARE_EQUAL && parser_continues_list(parser, parser->item, SPAN_NUMBER))
        if (!filter_add_values(filter, parser->item++))
            return FALSE;
    if (parser->item->kind != SPAN_OR_MORE)
        read_unit(parser, filter);
    if (parser->item->kind == SPAN_OR_MORE && filter->comparison == COMPARE_EQUAL) {
        filter->comparison = parser->item++->span->argument;
        read_unit(parser, filter);
    }
    if (!filter_has_operand(filter))
        imply_operand(parser, filter, start, first);
    if (first->span->column != NULL && first->span->column != filter->operand.column)
        return FALSE;
    /* "More than 3 managers" is no test of manager_id. */
    if (filter->comparison != COMPARE_EQUAL && !filter_is_on_groups(filter) &&
        filter->operand.column != NULL && column_foreign_key(filter->operand.column) != NULL &&
        (start->span->cost > SPAN_COST + 1 || start->kind != SPAN_COLUMN))
        return FALSE;
    if (filter->comparison == COMPARE_BETWEEN)
        return filter->value_count == 2 && operand_is_number(parser->registry, &filter->operand) &&
               g_ascii_strtod(filter->values[0], NULL) <= g_ascii_strtod(filter->values[1], NULL);
    const Column *column = filter->operand.column;
    if (filter->comparison == COMPARE_EQUAL && column != NULL && column->type == TYPE_TEXT &&
        !filter_is_on_groups(filter)) {
        filter->numeric = FALSE;
        return column_holds_numbers(parser->registry, column) || column_is_key(column);
    }
    return filter->comparison < COMPARE_BETWEEN &&
           (filter->comparison == COMPARE_EQUAL || filter->value_count == 1) &&
           operand_is_number(parser->registry, &filter->operand);
}

gboolean
parser_read_average(Parser *parser, Filter *filter)
{
    parser->item++;
    if (!filter_has_operand(filter) && parser->item->kind == SPAN_COLUMN && item_is_next(parser->item))
        filter_use_column(filter, parser->item->span->column);
    parser_skip_column(parser, filter->operand.column);
    const Item *next = parser->item;
    if (next->kind == SPAN_TABLE && next->span->table == filter->operand.table &&
        (next->lead & (GLUE_OF | GLUE_IN)))
        next = ++parser->item;
    filter->benchmark = AGGREGATE_AVERAGE;
    /* Anything more might narrow the average, or the rows. */
    gboolean ends =
        next->kind == SPAN_END || next->kind == SPAN_SORT || (next->lead & (GLUE_STOP | GLUE_LIST | GLUE_OR));
    return ends && filter->comparison >= COMPARE_LESS && filter->comparison <= COMPARE_AT_LEAST &&
           filter->operand.column != NULL && !filter_is_on_groups(filter) &&
           column_is_measure(parser->registry, filter->operand.column);
}

gboolean
parser_read_times(Parser *parser, Filter *filter)
{
    static const char *const numbers[] = { NULL, "1", "2" };
    filter->values[filter->value_count++] = numbers[parser->item++->span->argument];
    filter->numeric = TRUE;
    if (filter_has_operand(filter) || filter->values[0] == NULL || filter->comparison >= COMPARE_BETWEEN)
        return FALSE;
    filter->operand = parser_implied_count(parser);
    return TRUE;
}

gboolean
parser_read_number(Parser *parser, Filter *filter, const Item *start)
{
    Item *number = parser->item;
    Filter unread = *filter;
    if (read_number(parser, filter, start))
        return TRUE;
    *filter = unread;
    parser->item = number;
    /* "Ordered over 2000" names no date to compare with, but "order date above 2000" does. */
    gboolean named = filter_has_operand(filter) &&
                     !(start->span->verb && operand_is_time(parser->registry, &filter->operand));
    gboolean listed = (number->lead & GLUE_OR) && parser->after == AFTER_FILTER &&
                      parser->frame->filters[parser->frame->filter_count - 1].timed;
    return is_period(number) && (named || listed || number->span->argument) &&
           parser_read_period(parser, filter);
}
