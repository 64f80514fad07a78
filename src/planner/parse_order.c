/* The rules for sorting, ranking and keeping the first few. */
#include "planner/parser.h"

#include <string.h>

#include "planner/columns.h"
#include "planner/english.h"

#define DEFAULT_TOP 10
#define MAX_LIMIT_DIGITS 6

static gboolean
add_order(Parser *parser, Order order)
{
    Frame *frame = parser->frame;
    const Column *column = order.operand.column;
    if (frame->order_count == FRAME_MAX_ITEMS || parser->negated)
        return FALSE;
    if (column != NULL && column_is_called(column, english_class(WORDS_AVERAGED)))
        order.if_many = AGGREGATE_AVERAGE;
    else if (order.if_many == AGGREGATE_NONE)
        order.if_many = order.direction == DIRECTION_UP ? AGGREGATE_MINIMUM : AGGREGATE_MAXIMUM;
    /* "By age, from old to young" is one key. */
    if (frame->order_count > 0 && frame->ranking == DIRECTION_UNSAID &&
        operand_equal(&frame->orders[frame->order_count - 1].operand, &order.operand))
        frame->order_count--;
    frame->orders[frame->order_count++] = order;
    parser->after = AFTER_ORDER;
    parser->absence = 0;
    return TRUE;
}

static Direction
read_direction(Parser *parser, Direction direction)
{
    while (parser->item->kind == SPAN_DIRECTION && parser->item->span->column == NULL)
        if (parser->item++->span->argument != DIRECTION_ALPHABETICAL || direction != DIRECTION_DOWN)
            direction = parser->item[-1].span->argument;
    return direction;
}

static gboolean
read_sort_key(Parser *parser, Direction direction)
{
    Frame *frame = parser->frame;
    const Item *item = parser->item;
    Order order = { 0 };
    if (item->kind == SPAN_TABLE && item->span->plural ? !parser_read_counted(parser, &order.operand)
                                                       : !parser_read_operand(parser, &order.operand))
        return FALSE;
    if (!operands_have(&frame->outputs, &order.operand) && item->owner == NULL &&
        order.operand.column != NULL)
        parser_weigh(parser, order.operand.table, NULL);
    if (parser->item->kind == SPAN_TABLE && (parser->item->lead & GLUE_OF) && !parser->item[1].modifier)
        parser_weigh(parser, order.operand.table, parser->item++->span->table);
    order.direction = read_direction(parser, direction);
    const Column *column = order.operand.column;
    if (column != NULL && column_is_called(column, english_class(WORDS_ADDITIVE)))
        order.if_many = AGGREGATE_SUM;
    if (frame->head == NULL && (frame->ranking != DIRECTION_UNSAID || operand_is_aggregate(&order.operand)))
        frame->head = frame->subject;
    if (!add_order(parser, order))
        return FALSE;
    order.operand.column = item->span->partner;
    return order.operand.column == NULL || add_order(parser, order);
}

/* "Products by price" and "top 5 customers by revenue" sort, where "orders by status" groups. */
static gboolean
by_sorts(const Parser *parser, const Item *item)
{
    const Frame *frame = parser->frame;
    if (!(item->lead & GLUE_BY) || (item->lead & (GLUE_EACH | GLUE_VERB)) || item->kind == SPAN_VALUE ||
        item[1].kind == SPAN_COMPARE || item[1].kind == SPAN_VALUE || item[1].kind == SPAN_NUMBER)
        return FALSE;
    if (item->kind == SPAN_DIRECTION || item[1].kind == SPAN_DIRECTION ||
        (frame->ranking != DIRECTION_UNSAID && frame->order_count == 0))
        return TRUE;
    if (operands_have_aggregate(&frame->outputs) || item->kind == SPAN_TABLE)
        return FALSE;
    const Column *column = item->span->column;
    return item->kind == SPAN_AGGREGATE || item->kind == SPAN_TERM ||
           (item->kind == SPAN_COLUMN &&
            (column_identifies(column) || column->type == TYPE_DECIMAL || column->type == TYPE_FLOAT ||
             column->examples->len == 0) &&
            (column_identifies(column) || column_is_measure(parser->registry, column)) &&
            !column_is_called(column, "year|rating"));
}

Outcome
rule_sort(Parser *parser)
{
    Frame *frame = parser->frame;
    const Item *item = parser->item;
    if (item->kind == SPAN_DIRECTION && item->span->column != NULL) {
        parser->item++;
        parser_weigh(parser, item->span->table, NULL);
        return OUTCOME(
            add_order(parser, (Order){ { item->span->table, item->span->column }, item->span->argument }));
    }
    if (item->kind != SPAN_SORT && item->kind != SPAN_DIRECTION && !by_sorts(parser, item))
        return RULE_PASSED;
    /* "Sort the names by age". */
    if (item->kind == SPAN_SORT && item == parser->first && item_is_next(item + 1) &&
        item[1].kind != SPAN_DIRECTION && item[2].kind != SPAN_END) {
        (++parser->item)->lead |= GLUE_ASK;
        return RULE_APPLIED;
    }
    /* To sort the top five by something else would take a second query around the first. */
    if (frame->ranking != DIRECTION_UNSAID && frame->order_count > 0)
        return RULE_FAILED;
    Direction direction = frame->ranking;
    while (parser->item->kind == SPAN_SORT ||
           (parser->item->kind == SPAN_DIRECTION && !parser->item->span->column))
        direction =
            parser->item->kind == SPAN_SORT ? (parser->item++, direction) : read_direction(parser, direction);

    /* "Order the cities by size" names again what is shown. */
    const Item *noun = parser->item;
    if (item->kind == SPAN_SORT && item_is_next(noun) &&
        (noun->kind == SPAN_TABLE || noun->kind == SPAN_COLUMN) && (noun[1].lead & GLUE_BY)) {
        parser->item++;
        direction = read_direction(parser, direction);
    }
    const Item *key = parser->item;
    gboolean has_key = key == item || (key->kind != SPAN_END && key->kind != SPAN_DIRECTION &&
                                       (key->lead & ~(GLUE_ARTICLE | GLUE_BY | GLUE_OF | GLUE_OWNS)) == 0);
    if (!has_key)
        return OUTCOME(key->kind == SPAN_DIRECTION || (direction != DIRECTION_UNSAID &&
                                                       add_order(parser, (Order){ .direction = direction })));
    do
        if (!read_sort_key(parser, direction))
            return RULE_FAILED;
    while (parser->item->kind == SPAN_COLUMN && (parser->item->lead & GLUE_LIST) &&
           (parser->item->lead & ~(GLUE_LIST | GLUE_BY | GLUE_THEIR)) == 0);
    return RULE_APPLIED;
}

/* 0 unless it is a whole number that could be one. */
static guint
limit_of(const Item *item)
{
    const char *text = item->span->texts[0];
    if (item->kind != SPAN_NUMBER || item->span->column != NULL || strlen(text) > MAX_LIMIT_DIGITS)
        return 0;
    return strspn(text, "0123456789") == strlen(text) ? g_ascii_strtoull(text, NULL, 10) : 0;
}

static gboolean
is_ranking(const Item *item)
{
    return item->kind == SPAN_EXTREME || item->kind == SPAN_MOST || item->kind == SPAN_COMMON;
}

/* Gives the next item the glue of one that has been read in front of it. */
static void
pass_lead(Parser *parser, const Item *from)
{
    parser->item->lead |= from->lead | (from == parser->first ? GLUE_ASK : 0);
}

Outcome
rule_limit(Parser *parser)
{
    Frame *frame = parser->frame;
    const Item *item = parser->item++;
    if (item->kind == SPAN_TOP) {
        frame->ranking = item->span->argument;
        frame->limit = limit_of(parser->item);
        parser->item += frame->limit > 0;
        if (frame->limit == 0) {
            frame->limit_assumed = parser->item->span->plural || parser->item->kind == SPAN_END;
            frame->limit = frame->limit_assumed ? DEFAULT_TOP : 1;
        }
        if (parser->item->kind != SPAN_END && parser->item->lead == 0)
            pass_lead(parser, item);
        return RULE_APPLIED;
    }
    const Item *next = parser->item;
    gboolean counts_nouns =
        next->span->plural && (next->kind == SPAN_TABLE || next->kind == SPAN_COLUMN) &&
        (parser_is_asked(parser, item) || (item->lead & (GLUE_THE | GLUE_OF)) ||
         (item->lead == GLUE_IN && item->span->period.from == 0 && parser->topic == NULL)) &&
        parser->after != AFTER_FILTER;
    if (limit_of(item) == 0 || next->lead != 0 || frame->limit != 0 ||
        !(is_ranking(next) || next->kind == SPAN_TOP || counts_nouns))
        return RULE_PASSED;
    frame->limit = limit_of(item);
    pass_lead(parser, item);
    return RULE_APPLIED;
}

static gboolean
is_ranked_noun(const Item *item)
{
    return item->lead == 0 && !item->modifier && !item->span->verb &&
           (item->kind == SPAN_TABLE || item->kind == SPAN_VALUE || item->kind == SPAN_COLUMN);
}

/* "The most common status": the column is shown, and its rows are counted. */
static gboolean
read_common(Parser *parser, const Item *item, Order *order)
{
    const Item *noun = parser->item;
    if (noun->kind == SPAN_TABLE && (noun->lead & GLUE_IN) && noun->span->table != parser->topic)
        return parser_read_counted(parser, &order->operand);
    if ((noun->lead & ~GLUE_NAME_OF) != 0 || noun->kind == SPAN_END) {
        order->operand = parser_implied_count(parser);
        return TRUE;
    }
    order->operand = (Operand){ noun->span->table, .aggregate = AGGREGATE_COUNT };
    parser->frame->head = NULL;
    pass_lead(parser, item);
    return noun->kind == SPAN_COLUMN && parser_is_asked(parser, noun) &&
           !column_identifies(noun->span->column);
}

/* Reads what a superlative measures. */
static gboolean
read_measure(Parser *parser, const Item *item, Order *order)
{
    const Item *next = parser->item;
    if (item->span->column != NULL) {
        order->operand = (Operand){ item->span->table, item->span->column };
        return !(next->kind == SPAN_COLUMN && next->owner == NULL && next->lead == 0 &&
                 column_holds(parser->registry, next->span->column) != TYPE_TEXT);
    }
    /* "The most times", "the largest number of times". */
    const Item *times = next + item_is_count(next);
    if (times->kind == SPAN_TIMES && times->span->argument == 0) {
        parser->item += times - next + 1;
        order->operand = parser_implied_count(parser);
        return TRUE;
    }
    if (item->kind == SPAN_COMMON)
        return read_common(parser, item, order);
    if (item->kind == SPAN_MOST) {
        order->if_many = AGGREGATE_SUM;
        order->summed = TRUE;
    }
    if (next->kind == SPAN_END || (next->lead & ~(GLUE_OF | GLUE_OWNS | GLUE_NAME_OF)) != 0) {
        order->operand = parser_implied_count(parser);
        return item->kind == SPAN_MOST || order->operand.column != NULL;
    }
    if (next->kind == SPAN_TABLE)
        return (item->kind == SPAN_MOST || next->span->argument == TABLE_SELLS) &&
               parser_read_counted(parser, &order->operand);
    if (item->kind == SPAN_MOST && next->kind != SPAN_AGGREGATE &&
        !(next->kind == SPAN_COLUMN && column_is_measure(parser->registry, next->span->column)))
        return parser_read_counted(parser, &order->operand);
    return parser_read_operand(parser, &order->operand) &&
           (operand_is_number(parser->registry, &order->operand) ||
            operand_is_time(parser->registry, &order->operand));
}

/* "Whose price is the highest", "who spent the most". */
static gboolean
read_measure_first(Parser *parser, Order *order)
{
    Item *start = parser->item;
    if (!parser_is_asked(parser, start) && parser_read_operand(parser, &order->operand)) {
        const Item *item = parser->item;
        if ((item->kind == SPAN_EXTREME || item->kind == SPAN_MOST) && item->span->column == NULL &&
            (item->lead & ~(GLUE_IS | GLUE_THE)) == 0 && (item[1].kind == SPAN_END || item[1].lead != 0) &&
            operand_is_number(parser->registry, &order->operand))
            return TRUE;
    }
    parser->item = start;
    return FALSE;
}

Outcome
rule_rank(Parser *parser)
{
    Frame *frame = parser->frame;
    const Item *start = parser->item;
    Order order = { 0 };
    gboolean measured = read_measure_first(parser, &order);
    const Item *item = parser->item++;
    if (!is_ranking(item) || (item->kind == SPAN_MOST && (item->lead & (GLUE_IN | GLUE_THE)) == GLUE_IN))
        return RULE_PASSED;
    guint limit = limit_of(parser->item);
    parser->item += limit > 0;
    const Table *head = frame->head;
    frame->head = parser->topic;
    if (!measured && !read_measure(parser, item, &order)) {
        frame->head = head;
        return RULE_PASSED;
    }

    const Item *noun = parser->item;
    gboolean before_noun = !measured && is_ranked_noun(noun);
    /* "What is the highest price" asks for a value, and ranks nothing. */
    if (parser_is_asked(parser, start) && !before_noun && item->kind == SPAN_EXTREME &&
        item->span->column == NULL && frame->limit + limit == 0) {
        frame->head = head;
        return RULE_PASSED;
    }
    /* The highest rank may be 1. */
    if (order.operand.column != NULL && column_is_called(order.operand.column, english_class(WORDS_RANKS)))
        return RULE_FAILED;
    if (frame->order_count > 0 || parser->absence != 0 || (start->lead & GLUE_OR))
        return RULE_FAILED;
    if (before_noun && item->kind != SPAN_COMMON) {
        frame->head = noun->kind == SPAN_COLUMN ? noun->owner : noun->span->table;
        pass_lead(parser, start);
    } else if (frame->outputs.count == 0 && order.operand.column != NULL && frame->limit + limit > 0 &&
               item->span->column == NULL && parser_is_asked(parser, start)) {
        operands_add(&frame->outputs, order.operand);
    }
    if (!operand_is_aggregate(&order.operand))
        parser_weigh(parser, order.operand.table, before_noun && !item[1].span->verb ? frame->head : NULL);
    frame->limit = limit > 0 ? limit : frame->limit;
    if (frame->limit == 0) {
        frame->limit_assumed =
            before_noun && noun->span->plural && noun->owner == NULL && frame->outputs.count == 0;
        frame->limit = frame->limit_assumed ? DEFAULT_TOP : 1;
    }
    frame->ranking = order.direction = item->span->argument;
    return OUTCOME(add_order(parser, order));
}
