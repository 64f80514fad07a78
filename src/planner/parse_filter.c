/* The rules for conditions. */
#include "planner/parser.h"

#include "planner/columns.h"
#include "planner/english.h"

gboolean
filter_has_operand(const Filter *filter)
{
    return filter->operand.table != NULL || filter->operand.aggregate != AGGREGATE_NONE;
}

static gboolean
is_search(const Filter *filter)
{
    return filter->comparison >= COMPARE_CONTAINS && filter->comparison <= COMPARE_ENDS;
}

void
filter_use_column(Filter *filter, const Column *column)
{
    if (column != NULL)
        filter->operand = (Operand){ column->table, column };
}

gboolean
parser_add_filter(Parser *parser, Filter *filter, const Item *start)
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
        if (parser->absence != 0 && !frame->absences[parser->absence - 1].of_filter)
            return FALSE;
        parser->absence = 0;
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

gboolean
parser_continues_list(const Parser *parser, const Item *item, SpanKind kind)
{
    return item->kind == kind && (item->lead & (GLUE_LIST | GLUE_OR)) && parser->halves == 0 &&
           (item->lead & ~(GLUE_LIST | GLUE_OR | GLUE_IN | GLUE_BY | GLUE_ARTICLE)) == 0;
}

gboolean
filter_add_values(Filter *filter, const Item *item)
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

gboolean
parser_skip_column(Parser *parser, const Column *column)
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
               column_identifies(column) && (first->lead & GLUE_THAN) &&
               filter_add_values(filter, parser->item++);
    }
    gboolean named = filter_has_operand(filter);
    if (filter->comparison != COMPARE_EQUAL || (first->lead & (GLUE_THAN | GLUE_ALSO)) ||
        (named && (filter->operand.column != column || filter_is_on_groups(filter))))
        return FALSE;
    filter_use_column(filter, column);
    do
        if (!filter_add_values(filter, parser->item++))
            return FALSE;
    while (parser_continues_list(parser, parser->item, SPAN_VALUE) && parser->item->span->column == column);

    if (parser_skip_column(parser, column) || named)
        return TRUE;
    const Item *before = first > parser->first ? first - 1 : first;
    gboolean apposed = before->kind == SPAN_TABLE && !before->span->verb && (first->lead & ~GLUE_NAMED) == 0;
    gboolean is_name = apposed && before->span->table == column->table && column_identifies(column);
    parser->fit.unsaid += is_name ? 0 : COST_UNNAMED_COLUMN;
    if (!apposed || before->span->table != column->table)
        parser_weigh(parser, column->table, apposed && !before->span->plural ? before->span->table : NULL);
    /* "The orders of Ana" are about Ana's table; "the price of the kettle" should be that table's. */
    for (guint i = 0; (first->lead & GLUE_OF) && i < parser->unowned_count; i++)
        parser->fit.diagnostic += parser->unowned[i] != column->table;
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
    if (next->kind == SPAN_COLUMN && (next->lead & GLUE_IN) && !filter_has_operand(filter)) {
        filter_use_column(filter, next->span->column);
        filter->comparison = is_search(filter) ? filter->comparison : COMPARE_CONTAINS;
    }
    if (!filter_has_operand(filter) && (is_search(filter) || (first->lead & GLUE_NAMED)))
        filter_use_column(filter, implied_text_column(parser, filter));
    const Column *column = filter->operand.column;
    if (column == NULL || column->type != TYPE_TEXT || filter_is_on_groups(filter))
        return FALSE;
    /* Text that the index lacks can be there only if the index is not whole. */
    if (!is_search(filter) && (filter->comparison != COMPARE_EQUAL || !first->span->argument ||
                               !column_may_hold_more(parser->registry, column)))
        return FALSE;
    filter_add_values(filter, parser->item++);
    parser_skip_column(parser, column);
    return TRUE;
}

static gboolean
read_missing(Parser *parser, Filter *filter)
{
    const Item *next = ++parser->item;
    if (!filter_has_operand(filter) && next->kind == SPAN_COLUMN && item_is_next(next))
        filter_use_column(filter, parser->item++->span->column);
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
        return parser_read_period(parser, filter);
    case SPAN_MISSING:
        return read_missing(parser, filter);
    case SPAN_TIMES:
        return parser_read_times(parser, filter);
    case SPAN_AGGREGATE:
        return target->span->argument == AGGREGATE_AVERAGE && parser_read_average(parser, filter);
    case SPAN_NUMBER:
        return parser_read_number(parser, filter, start);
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
    gboolean terse = start == parser->first && !(start->lead & GLUE_ASK) && start[1].kind == SPAN_COMPARE &&
                     start[1].span->argument < COMPARE_CONTAINS;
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
    if (parser->item->kind == SPAN_NOT && filter_has_operand(filter)) {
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
    if (filter_has_operand(filter))
        return;
    filter_use_column(filter, item->span->column);
    /* "A higher price than". */
    if (!filter_has_operand(filter) && parser->item->kind == SPAN_COLUMN &&
        (parser->item[1].lead & GLUE_THAN))
        filter_use_column(filter, parser->item++->span->column);
    parser_weigh(parser, filter->operand.table, NULL);
}

/* A product "rated above 4" is so on average, unless the question speaks of its reviews. */
static gboolean
tests_average(const Parser *parser, const Filter *filter, const Item *start)
{
    const Column *column = filter->operand.column;
    const Table *rated = parser->topic != NULL ? parser->topic : parser->last.table;
    if (column == NULL || filter_is_on_groups(filter) || filter->comparison == COMPARE_EQUAL ||
        filter->comparison > COMPARE_BETWEEN || rated == NULL || parser->negated || parser->absence != 0 ||
        start->owner != NULL || parser->item->span->table == column->table)
        return FALSE;
    FOR_ITEMS (const Mention, mention, parser->frame->mentions, parser->frame->mention_count)
        if (mention->table == column->table)
            return FALSE;
    return column_is_called(column, english_class(WORDS_AVERAGED)) &&
           column_is_measure(parser->registry, column) && table_refers_to(column->table, rated) &&
           !table_holds_people(rated);
}

Outcome
rule_filter(Parser *parser)
{
    const Item *start = parser->item;
    Filter filter = { 0 };
    if (start->kind == SPAN_TERM && start->span->term->kind == TERM_CONDITION) {
        filter = (Filter){ { start->span->table, .term = start->span->term }, COMPARE_HOLDS };
        parser->item++;
        return OUTCOME(start->span->table != NULL && parser_add_filter(parser, &filter, start));
    }
    if (start->span->partner != NULL)
        return RULE_PASSED;
    read_subject(parser, &filter);
    if (filter.operand.grain != GRAIN_NONE)
        filter.operand = (Operand){ 0 };
    read_comparison(parser, &filter);
    if (!read_target(parser, &filter, start))
        return RULE_PASSED;
    if (tests_average(parser, &filter, start))
        filter.operand.aggregate = AGGREGATE_AVERAGE;
    return OUTCOME(parser_add_filter(parser, &filter, start));
}
