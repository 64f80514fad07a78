/* The rules for conditions. */
#include "planner/parser.h"

#include <string.h>

#include "planner/columns.h"

enum { COST_UNNAMED_COLUMN = 1, COST_IMPLIED_TIME = 2, COST_BARE_COLUMN = 3 };

static gboolean
has_operand(const Filter *filter)
{
    return filter->operand.table != NULL || filter->operand.aggregate != AGGREGATE_NONE;
}

static gboolean
is_search(const Filter *filter)
{
    return filter->comparison >= COMPARE_CONTAINS && filter->comparison <= COMPARE_ENDS;
}

static void
use_column(Filter *filter, const Column *column)
{
    if (column != NULL)
        filter->operand = (Operand){ column->table, column };
}

static gboolean
add_filter(Parser *parser, Filter *filter, const Item *start)
{
    Frame *frame = parser->frame;
    filter->alternative = (start->lead & GLUE_OR) != 0;
    filter->after_and = (start->lead & GLUE_AND) != 0;
    if (filter->alternative &&
        (parser->after != AFTER_FILTER || frame->filters[frame->filter_count - 1].negated))
        return FALSE;
    parser->negated ^= filter->negated;
    filter->negated = parser->negated;
    if (filter_is_on_groups(filter)) {
        parser->negated = FALSE;
        frame->head = frame->head != NULL ? frame->head : parser->topic;
        if (parser->absence != 0)
            return FALSE;
    } else if (!parser_deny(parser, filter->operand.table, TRUE)) {
        return FALSE;
    }
    if (parser->halves > 0) {
        filter->some_row = TRUE;
        frame->head = frame->subject;
        if (parser->halves-- == 1 && (filter->alternative || filter[0].negated))
            return FALSE;
    }
    filter->topic = parser->topic;
    filter->absence = parser->absence;
    parser->last = filter->operand;
    if (!start->modifier || (parser->item->lead & GLUE_OR)) {
        parser->after = AFTER_FILTER;
        parser->unowned_count = 0;
    }
    return frame_add_filter(frame, filter);
}

/* Whether `item` goes on with a list of values: "Spain, France or Italy". */
static gboolean
continues_list(const Parser *parser, const Item *item, SpanKind kind)
{
    return item->kind == kind && (item->lead & (GLUE_LIST | GLUE_OR)) && parser->halves == 0 &&
           (item->lead & ~(GLUE_LIST | GLUE_OR | GLUE_IN | GLUE_BY | GLUE_ARTICLE)) == 0;
}

static gboolean
add_values(Filter *filter, const Item *item)
{
    for (guint i = 0; i < filter->value_count; i++)
        if (g_str_equal(filter->values[i], item->span->texts[0]))
            return FALSE;
    filter->all_values |= filter->value_count > 0 && (item->lead & GLUE_AND);
    for (guint i = 0; i < SPAN_MAX_SPELLINGS && item->span->texts[i] != NULL; i++) {
        if (filter->value_count == FILTER_MAX_VALUES)
            return FALSE;
        filter->values[filter->value_count++] = item->span->texts[i];
    }
    return TRUE;
}

/* Skips the "status" of "paid status". */
static gboolean
skip_column(Parser *parser, const Column *column)
{
    const Item *item = parser->item;
    gboolean found = item->kind == SPAN_COLUMN && item->span->column == column &&
                     (item->lead & ~(GLUE_IS | GLUE_IN | GLUE_ARTICLE | GLUE_OWNS)) == 0;
    parser->item += found;
    return found;
}

static gboolean
read_stored(Parser *parser, Filter *filter)
{
    const Item *first = parser->item;
    const Column *column = first->span->column;
    if (filter->comparison >= COMPARE_LESS && filter->comparison <= COMPARE_AT_LEAST) {
        /* "Cheaper than the kettle". */
        filter->benchmark = filter->comparison <= COMPARE_AT_MOST ? AGGREGATE_MINIMUM : AGGREGATE_MAXIMUM;
        filter->sample = column;
        return filter->operand.table == column->table && !filter_is_on_groups(filter) &&
               filter->operand.column != NULL && filter->operand.column != column &&
               column_identifies(column) && (first->lead & GLUE_THAN) && add_values(filter, parser->item++);
    }
    gboolean named = has_operand(filter);
    if (filter->comparison != COMPARE_EQUAL || (first->lead & (GLUE_THAN | GLUE_ALSO)) ||
        (named && (filter->operand.column != column || filter_is_on_groups(filter))))
        return FALSE;
    use_column(filter, column);
    do
        if (!add_values(filter, parser->item++))
            return FALSE;
    while (continues_list(parser, parser->item, SPAN_VALUE) && parser->item->span->column == column);

    if (skip_column(parser, column) || named)
        return TRUE;
    const Item *before = first > parser->first ? first - 1 : first;
    gboolean apposed = before->kind == SPAN_TABLE && !before->span->verb && (first->lead & ~GLUE_NAMED) == 0;
    gboolean is_name = apposed && before->span->table == column->table && column_identifies(column);
    parser->cost += is_name ? 0 : COST_UNNAMED_COLUMN;
    if (!apposed || before->span->table != column->table)
        parser_weigh(parser, column->table, apposed && !before->span->plural ? before->span->table : NULL);
    /* "The orders of Ana" are about Ana's table; "the price of the kettle" should be that table's. */
    for (guint i = 0; (first->lead & GLUE_OF) && i < parser->unowned_count; i++)
        parser->cost += parser->unowned[i] != column->table;
    return TRUE;
}

/* The column that a search or a quoted name is about, when the question does not say. */
static const Column *
implied_text_column(const Parser *parser, const Filter *filter)
{
    if (parser->after == AFTER_OUTPUT && parser->last.column != NULL &&
        parser->last.aggregate == AGGREGATE_NONE)
        return parser->last.column;
    if (parser->topic == NULL)
        return NULL;
    const Column *label = table_column_with_role(parser->topic, ROLE_LABEL);
    const Column *text = table_column_with_role(parser->topic, ROLE_SEARCHABLE);
    return filter->comparison == COMPARE_CONTAINS && text != NULL ? text : label;
}

static gboolean
read_text(Parser *parser, Filter *filter)
{
    const Item *first = parser->item;
    const Item *next = first + 1;
    /* "With “x” in its name". */
    if (next->kind == SPAN_COLUMN && (next->lead & GLUE_IN) && !has_operand(filter)) {
        use_column(filter, next->span->column);
        filter->comparison = is_search(filter) ? filter->comparison : COMPARE_CONTAINS;
    }
    if (!has_operand(filter) && (is_search(filter) || (first->lead & GLUE_NAMED)))
        use_column(filter, implied_text_column(parser, filter));
    const Column *column = filter->operand.column;
    if (column == NULL || column->type != TYPE_TEXT || filter_is_on_groups(filter))
        return FALSE;
    /* Text that the index lacks can be there only if the index is not whole. */
    if (!is_search(filter) && (filter->comparison != COMPARE_EQUAL || !first->span->argument ||
                               !column_may_hold_more(parser->registry, column)))
        return FALSE;
    add_values(filter, parser->item++);
    skip_column(parser, column);
    return strchr(first->span->texts[0], '%') != first->span->texts[0] || first->span->texts[0][1] == '\0' ||
           !g_str_has_suffix(first->span->texts[0], "%");
}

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

static gboolean
read_period(Parser *parser, Filter *filter)
{
    const Item *first = parser->item++;
    const Column *column = filter->operand.column;
    Period period = first->span->period;
    if (has_operand(filter) && !operand_is_time(parser->registry, &filter->operand) &&
        (column == NULL || !column_holds_years(parser->registry, column)))
        return FALSE;
    if (is_period(parser->item) && ends_range(filter, parser->item)) {
        period.until = parser->item->span->period.until;
        period.relative |= parser->item++->span->period.relative;
        filter->comparison = COMPARE_EQUAL;
    } else if (parser->item->kind == SPAN_OR_MORE && filter->comparison == COMPARE_EQUAL) {
        filter->comparison = parser->item++->span->argument;
    } else if (continues_list(parser, parser->item, first->kind) && filter->comparison == COMPARE_EQUAL) {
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
    if (has_operand(filter))
        return TRUE;
    /* "Cancelled last week" goes by when that happened, which the table's own time is not. */
    const Item *before = first - 1 - (first - 1 > parser->first && first[-1].kind == SPAN_COMPARE);
    if (first > parser->first && before->kind == SPAN_VALUE && before->span->verb && !before->modifier &&
        !first->modifier)
        return FALSE;
    parser->cost += COST_IMPLIED_TIME;
    if ((first->lead & GLUE_OR) && parser->after == AFTER_FILTER)
        filter->operand = parser->last;
    else if (first->modifier && parser->topic != NULL)
        use_column(filter, table_time_column(parser->registry, parser->topic));
    return TRUE;
}

/* What follows a number and says what it is a number of: "5 stars", "3 orders", "3 times". */
static void
read_unit(Parser *parser, Filter *filter)
{
    Item *start = parser->item;
    Operand unit;
    if (has_operand(filter)) {
        skip_column(parser, filter->operand.column);
    } else if (start->kind == SPAN_TIMES && start->span->argument == 0) {
        filter->operand = parser_implied_count(parser);
        parser->item++;
    } else if (start->lead != 0 || start->span->verb) {
        return;
    } else if (start->kind == SPAN_COLUMN && column_holds_numbers(parser->registry, start->span->column) &&
               !(column_is_key(start->span->column) && start->span->plural)) {
        use_column(filter, parser->item++->span->column);
        parser_weigh(parser, filter->operand.table, start->owner);
    } else if (parser_read_counted(parser, &unit)) {
        filter->operand = unit;
    } else {
        parser->item = start;
    }
}

/* What a number is compared with when no word next to it says. */
static void
imply_operand(Parser *parser, Filter *filter, const Item *start, const Item *number)
{
    const Item *before = start > parser->first ? start - 1 : start;
    const Table *table = before->kind == SPAN_TABLE && !before->span->plural ? before->span->table : NULL;
    if (number->span->column != NULL) {
        use_column(filter, number->span->column);
        parser_weigh(parser, number->span->table, NULL);
    } else if (table != NULL && start == number && (number->lead & ~GLUE_NAMED) == 0) {
        use_column(filter, table->primary_key->len == 1 ? table->primary_key->pdata[0] : NULL);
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
    add_values(filter, first);
    if (parser->item->kind == SPAN_NUMBER && ends_range(filter, parser->item)) {
        filter->comparison = COMPARE_BETWEEN;
        add_values(filter, parser->item++);
        filter->all_values = FALSE;
    }
    while (filter->comparison == COMPARE_EQUAL && continues_list(parser, parser->item, SPAN_NUMBER))
        if (!add_values(filter, parser->item++))
            return FALSE;
    if (parser->item->kind != SPAN_OR_MORE)
        read_unit(parser, filter);
    if (parser->item->kind == SPAN_OR_MORE && filter->comparison == COMPARE_EQUAL) {
        filter->comparison = parser->item++->span->argument;
        read_unit(parser, filter);
    }
    if (!has_operand(filter))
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

/* "Above the average", "higher than the average price of all products". */
static gboolean
read_average(Parser *parser, Filter *filter)
{
    parser->item++;
    if (!has_operand(filter) && parser->item->kind == SPAN_COLUMN && item_is_next(parser->item))
        use_column(filter, parser->item->span->column);
    skip_column(parser, filter->operand.column);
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

static gboolean
read_times(Parser *parser, Filter *filter)
{
    static const char *const numbers[] = { NULL, "1", "2" };
    filter->values[filter->value_count++] = numbers[parser->item++->span->argument];
    filter->numeric = TRUE;
    if (has_operand(filter) || filter->values[0] == NULL || filter->comparison >= COMPARE_BETWEEN)
        return FALSE;
    filter->operand = parser_implied_count(parser);
    return TRUE;
}

static gboolean
read_missing(Parser *parser, Filter *filter)
{
    const Item *next = ++parser->item;
    if (!has_operand(filter) && next->kind == SPAN_COLUMN && item_is_next(next))
        use_column(filter, parser->item++->span->column);
    filter->comparison = COMPARE_MISSING;
    return filter->operand.column != NULL && !filter_is_on_groups(filter);
}

static gboolean
read_target(Parser *parser, Filter *filter, const Item *start)
{
    Item *target = parser->item;
    if ((target->lead & GLUE_BOTH) && parser->halves == 0)
        parser->halves = 2;
    switch (target->kind) {
    case SPAN_VALUE:
        return read_stored(parser, filter);
    case SPAN_TEXT:
        return read_text(parser, filter);
    case SPAN_PERIOD:
        return read_period(parser, filter);
    case SPAN_MISSING:
        return read_missing(parser, filter);
    case SPAN_TIMES:
        return read_times(parser, filter);
    case SPAN_AGGREGATE:
        return target->span->argument == AGGREGATE_AVERAGE && read_average(parser, filter);
    case SPAN_NUMBER: {
        Filter as_year = *filter;
        if (read_number(parser, filter, start))
            return TRUE;
        *filter = as_year;
        parser->item = target;
        /* "More than 2000" is no year, but "after 2000" is. */
        return is_period(target) && (has_operand(filter) || !(target->lead & GLUE_THAN)) &&
               read_period(parser, filter);
    }
    default:
        return FALSE;
    }
}

/* Reads the operand of "price is over 5", if it is no output and something follows that it is compared with.
 */
static void
read_subject(Parser *parser, Filter *filter)
{
    Item *start = parser->item;
    gboolean terse = start == parser->first && !(start->lead & GLUE_ASK) && start[1].kind == SPAN_COMPARE;
    gboolean shown = parser_is_asked(parser, start) && !terse &&
                     !(parser->after == AFTER_FILTER && !(start->lead & (GLUE_ASK | GLUE_STOP)));
    if (shown || !parser_read_operand(parser, &filter->operand) ||
        parser->item->modifier != start->modifier ||
        (parser->item->lead & (GLUE_LIST | GLUE_OR | GLUE_STOP | GLUE_ASK))) {
        filter->operand = (Operand){ 0 };
        parser->item = start;
    } else if (start->owner == NULL && !filter_is_on_groups(filter)) {
        parser_weigh(parser, filter->operand.table, NULL);
    }
}

static void
read_comparison(Parser *parser, Filter *filter)
{
    if (parser->item->kind == SPAN_NOT && has_operand(filter)) {
        filter->negated = TRUE;
        parser->item++;
    }
    const Item *item = parser->item;
    if (item->kind != SPAN_COMPARE)
        return;
    filter->comparison = parser->item++->span->argument;
    /* "Contains the letter". */
    parser->item += parser->item->kind == SPAN_COMPARE && parser->item->span->argument == COMPARE_CONTAINS &&
                    is_search(filter);
    if (has_operand(filter))
        return;
    use_column(filter, item->span->column);
    /* "A higher price than". */
    if (!has_operand(filter) && parser->item->kind == SPAN_COLUMN && (parser->item[1].lead & GLUE_THAN))
        use_column(filter, parser->item++->span->column);
    parser_weigh(parser, filter->operand.table, NULL);
}

Outcome
rule_filter(Parser *parser)
{
    const Item *start = parser->item;
    Filter filter = { 0 };
    if (start->kind == SPAN_TERM && start->span->term->kind == TERM_CONDITION) {
        filter = (Filter){ { start->span->table, .term = start->span->term }, COMPARE_HOLDS };
        parser->item++;
        return OUTCOME(start->span->table != NULL && add_filter(parser, &filter, start));
    }
    if (start->span->partner != NULL)
        return RULE_PASSED;
    read_subject(parser, &filter);
    if (filter.operand.grain != GRAIN_NONE)
        filter.operand = (Operand){ 0 };
    read_comparison(parser, &filter);
    if (!read_target(parser, &filter, start))
        return RULE_PASSED;
    return OUTCOME(add_filter(parser, &filter, start));
}

/* "For each city, the customers in that city". */
static gboolean
refers_back(const Parser *parser, const Item *item)
{
    Operand operand = { item->span->table, item->span->column };
    return !parser->negated && (item->lead & (GLUE_THAT | GLUE_THE | GLUE_THOSE)) &&
           operands_have(&parser->frame->groups, &operand);
}

/* "The positions of players", where the player is a column beside the position. */
static gboolean
names_rows(Parser *parser, const Item *item)
{
    const Column *column = item->span->column;
    if ((item->lead & ~GLUE_THE) != GLUE_OF || !item->span->plural || parser->after != AFTER_OUTPUT ||
        parser->negated || parser->last.table != column->table || column_foreign_key(column) != NULL ||
        (column->type != TYPE_TEXT && !column->unique) || parser->last.column == NULL ||
        column_identifies(parser->last.column) > column->unique)
        return FALSE;
    parser->cost += COST_UNNAMED_COLUMN;
    parser->after = AFTER_MENTION;
    parser->topic = column->table;
    if (parser->frame->subject == NULL)
        parser->frame->subject = column->table;
    return TRUE;
}

/* A column that nothing is compared with: a flag, a value that must be there, or the key to join by. */
Outcome
rule_bare_column(Parser *parser)
{
    const Item *item = parser->item++;
    const Item *next = parser->item;
    const Column *column = item->span->column;
    if (item->kind != SPAN_COLUMN)
        return RULE_PASSED;
    Filter filter = { { column->table, column, .aggregate = item->span->argument } };
    /* "When did Ana sign up" names one column twice. */
    if (!parser->negated && operands_have(&parser->frame->outputs, &filter.operand) &&
        !(item->lead & GLUE_WITH) && (item->lead != 0 || item[-1].kind != SPAN_COLUMN))
        return RULE_APPLIED;

    if (filter_is_on_groups(&filter))
        return RULE_PASSED;
    if (refers_back(parser, item) || names_rows(parser, item))
        return RULE_APPLIED;
    const ForeignKey *key = column_foreign_key(column);
    if (key != NULL && key->to != key->from && parser->frame->via == NULL &&
        ((item->lead & GLUE_VIA) || (next->span->table == key->to && !(next->lead & GLUE_LIST)))) {
        parser->frame->via = key;
        return RULE_APPLIED;
    }
    const char *truth = column_truth(parser->registry, column);
    if (truth != NULL) {
        filter.values[filter.value_count++] = truth;
        filter.numeric = column->type == TYPE_BOOLEAN || column->type == TYPE_INTEGER;
        return OUTCOME(add_filter(parser, &filter, item));
    }
    gboolean ends =
        next->kind == SPAN_END || (next->lead != 0 && next->kind != SPAN_VALUE && next->kind != SPAN_TEXT);
    if (!ends || !(item->lead & GLUE_WITH) || (item->lead & GLUE_THE))
        return RULE_PASSED;
    parser->cost += COST_BARE_COLUMN;
    if (column_counts_things(parser->registry, column) && !column_has_nulls(parser->registry, column)) {
        filter =
            (Filter){ filter.operand, COMPARE_GREATER, .numeric = TRUE, .values = { "0" }, .value_count = 1 };
    } else {
        filter.comparison = COMPARE_MISSING;
        filter.negated = TRUE;
        if (!column_has_nulls(parser->registry, column))
            return RULE_PASSED;
    }
    return OUTCOME(add_filter(parser, &filter, item));
}
