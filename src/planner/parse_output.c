/* The rules for what to show, and for what to group it by. */
#include "planner/parser.h"

#include "planner/columns.h"

#define MAX_AGGREGATES 5

enum { COST_NEW_GROUP = 2, COST_REPEATED = 6 };

void
parser_speak_of(Parser *parser, const Table *table)
{
    parser->topic = table;
    if (parser->frame->subject == NULL)
        parser->frame->subject = table;
}

/* "Which product is cheapest? Give its price" asks for the price alone. */
static gboolean
drop_restated(Parser *parser, const Operand *operand)
{
    Operands *outputs = &parser->frame->outputs;
    if (!parser->restating || operand_is_aggregate(operand))
        return TRUE;
    parser->restating = FALSE;
    const Operand *first = &outputs->items[0];
    if (operand_is_rows(first))
        operands_remove(outputs, 0);
    /* "Who is the manager? Give the name" wants the name of the row that the key leads to. */
    else if (first->column != NULL && first->aggregate == AGGREGATE_NONE &&
             column_foreign_key(first->column) != NULL)
        return operand->column == first->column;
    return TRUE;
}

static gboolean
add_output(Parser *parser, Operand operand, const Item *noun)
{
    Frame *frame = parser->frame;
    if (!drop_restated(parser, &operand))
        return FALSE;
    parser->fit.diagnostic +=
        operands_have(&frame->outputs, &operand) && parser->sentences == 0 ? COST_REPEATED : 0;
    if (operand.column != NULL && noun->owner == NULL) {
        if (operand.table != frame->subject)
            parser_weigh(parser, operand.table, (noun->lead & GLUE_THEIR) ? frame->subject : NULL);
        if (parser->unowned_count < FRAME_MAX_ITEMS)
            parser->unowned[parser->unowned_count++] = operand.table;
    }
    if (noun->owner != NULL && !frame_add_mention(frame, (Mention){ noun->owner }))
        return FALSE;
    if (noun->owner != NULL && parser->topic == NULL &&
        ((noun->lead & GLUE_OWNS) || column_identifies(noun->span->column)))
        parser_speak_of(parser, noun->owner);
    parser->last = operand;
    parser->after = AFTER_OUTPUT;
    if (!operands_add(&frame->outputs, operand))
        return FALSE;
    const Column *partner = operand.aggregate == AGGREGATE_NONE ? noun->span->partner : NULL;
    return partner == NULL || operands_add(&frame->outputs, (Operand){ partner->table, partner });
}

static Aggregate
aggregate_of(const Item *item)
{
    if (item->kind == SPAN_EXTREME && item->span->column == NULL)
        return item->span->argument == DIRECTION_UP ? AGGREGATE_MINIMUM : AGGREGATE_MAXIMUM;
    return item->kind == SPAN_AGGREGATE && !item_is_count(item) ? item->span->argument : AGGREGATE_NONE;
}

/* "The lowest and highest price and weight" is four outputs. */
static gboolean
read_aggregates(Parser *parser)
{
    Aggregate aggregates[MAX_AGGREGATES];
    guint count = 0;
    do
        aggregates[count++] = aggregate_of(parser->item++);
    while (count < MAX_AGGREGATES && aggregate_of(parser->item) != AGGREGATE_NONE &&
           (parser->item->lead & GLUE_LIST));

    for (gboolean more = TRUE; more;) {
        Operand noun;
        if (!parser_read_aggregated(parser, &noun))
            return FALSE;
        for (guint i = 0; i < count; i++) {
            Operand operand = noun;
            if (!operand_aggregate(parser->registry, &operand, aggregates[i]) ||
                !add_output(parser, operand, parser->item - 1))
                return FALSE;
        }
        const Item *next = parser->item;
        more = next->kind == SPAN_COLUMN && next->lead != 0 && (next->lead & ~GLUE_LIST) == 0 &&
               column_is_measure(parser->registry, next->span->column);
        if (more)
            parser->item->lead = 0;
    }
    return TRUE;
}

/* Where a column has that name, "details" means the column. */
static gboolean
has_details(const Table *table)
{
    for (guint i = 0; table != NULL && i < table->columns->len; i++)
        if (column_is_called(table->columns->pdata[i], "detail"))
            return TRUE;
    return FALSE;
}

/* "Customers", and "all details of customers". */
static Outcome
read_rows(Parser *parser)
{
    const Item *item = parser->item++;
    Operand rows = { item->span->table };
    if (item->kind == SPAN_DETAILS) {
        rows = (Operand){ parser->item->kind == SPAN_TABLE ? parser->item->span->table : parser->topic };
        rows.every_column = TRUE;
        gboolean alone = parser->frame->outputs.count == 0 || parser->restating;
        return OUTCOME(alone && !(parser->item->lead & GLUE_LIST) && !has_details(rows.table) &&
                       add_output(parser, rows, item));
    }
    gboolean listed = (item->lead & GLUE_LIST) && !(item->lead & (GLUE_THEIR | GLUE_THE | GLUE_ASK));
    if (item->span->verb || parser->halves > 0 ||
        (listed && (parser->after != AFTER_OUTPUT || operand_is_aggregate(&parser->last))))
        return RULE_PASSED;
    rows.every_column = parser->item->kind == SPAN_DETAILS && item_is_next(parser->item);
    if (rows.every_column && has_details(rows.table))
        return RULE_FAILED;
    parser->item += rows.every_column;
    /* "Order count". */
    if (item_is_count(parser->item) && parser->item->lead == 0 && !item->span->plural &&
        parser->item->span->cost <= SPAN_COST) {
        rows.aggregate = AGGREGATE_COUNT;
        parser->item++;
    }
    parser_speak_of(parser, rows.table);
    return OUTCOME(add_output(parser, rows, item));
}

Outcome
rule_output(Parser *parser)
{
    Frame *frame = parser->frame;
    const Item *item = parser->item;
    gboolean trailing_count =
        item_is_count(item) && ((item->lead == 0 && item->span->cost <= SPAN_COST &&
                                 (parser->after != AFTER_OUTPUT || item[1].kind == SPAN_END)) ||
                                item->lead == (GLUE_WITH | GLUE_THE));
    if (item->kind == SPAN_DISTINCT && item[1].kind == SPAN_TABLE && !parser_is_asked(parser, item)) {
        /* "The names of all distinct wines". */
        frame->distinct |= parser->after == AFTER_OUTPUT && (item->lead & GLUE_OF) &&
                           frame->outputs.count == 1 && parser->last.column != NULL &&
                           (parser->last.column->roles & ROLE_LABEL);
        (++parser->item)->lead |= item->lead;
        return RULE_APPLIED;
    }
    trailing_count |= item_is_count(item) && item == parser->first;
    /* "With a garden and a pool" goes on with conditions. */
    gboolean describes = parser->after == AFTER_FILTER && (item->lead & (GLUE_A | GLUE_ASK)) == GLUE_A;
    if (parser->negated || describes || !(parser_is_asked(parser, item) || trailing_count))
        return RULE_PASSED;
    if (item->lead & GLUE_WHICH)
        parser->topic = NULL;
    if (item->kind == SPAN_DISTINCT) {
        frame->distinct = TRUE;
        parser->item++;
        parser->item->lead |= item->lead | GLUE_ASK;
        return RULE_APPLIED;
    }
    if (item->kind == SPAN_TABLE || item->kind == SPAN_DETAILS)
        return read_rows(parser);
    if (aggregate_of(item) != AGGREGATE_NONE)
        return OUTCOME(read_aggregates(parser));

    Operand operand;
    if (!parser_read_operand(parser, &operand))
        return RULE_PASSED;
    /* "The number of cities and countries" may be two counts. */
    if (parser->after == AFTER_OUTPUT && parser->last.aggregate == AGGREGATE_COUNT &&
        !operand_is_aggregate(&operand) && item->span->plural && item->lead == GLUE_AND)
        return RULE_FAILED;
    /* "How many seats", asked first, is their sum; "the name and number of seats" is not. */
    if (item_is_count(item) && !operand_is_aggregate(&operand) &&
        (frame->outputs.count == 0 || frame->groups.count > 0))
        operand.aggregate = AGGREGATE_SUM;
    gboolean added = add_output(parser, operand, parser->item - 1);
    if (operand.aggregate == AGGREGATE_COUNT && operand.column == NULL && operand.table != NULL)
        parser_speak_of(parser, operand.table);
    return OUTCOME(added);
}

/* "Made by customers in Spain" is no grouping; "by customer" and "for each customer" are. */
static gboolean
leads_group(const Parser *parser, const Item *item)
{
    if (item->lead & (GLUE_EACH | GLUE_PER))
        return TRUE;
    if (item->lead & GLUE_BY)
        return !(item->lead & (GLUE_VERB | GLUE_IS | GLUE_THE | GLUE_A)) &&
               (item[1].kind == SPAN_END || !item->span->plural) &&
               !(item[1].kind == SPAN_VALUE && item[1].span->table == item->span->table && item[1].lead == 0);
    return parser->after == AFTER_GROUP && item->lead == GLUE_AND;
}

Outcome
rule_group(Parser *parser)
{
    Frame *frame = parser->frame;
    const Item *item = parser->item;
    /* "Monthly revenue". */
    gboolean periodic =
        item->kind == SPAN_GRAIN && item[1].lead == 0 &&
        (item[1].kind == SPAN_TERM || item[1].kind == SPAN_AGGREGATE || item[1].kind == SPAN_TABLE) &&
        !item[1].modifier && !(item->lead & GLUE_WHICH);
    if (!periodic && !leads_group(parser, item))
        return RULE_PASSED;
    parser->item += item->kind == SPAN_DISTINCT;
    const Item *noun = parser->item;
    Operand operand = { noun->span->table };
    if (noun->kind == SPAN_TABLE && !noun->span->verb)
        parser->item++;
    else if (!parser_read_noun(parser, &operand) || operand_is_aggregate(&operand))
        return RULE_PASSED;
    /* "Customers who bought every product". */
    if (parser->negated || parser->absence != 0 || parser->halves > 0 || noun->span->partner != NULL ||
        (item > parser->first && item[-1].span->verb && item->lead == GLUE_EACH))
        return RULE_FAILED;
    if (periodic)
        parser->item->lead = item->lead | GLUE_ASK;

    if (noun->kind == SPAN_TABLE) {
        for (guint i = 0; (item->lead & GLUE_OF) && i < parser->unowned_count; i++)
            parser_weigh(parser, parser->unowned[i], operand.table);
        if (item->lead & GLUE_OF || frame->outputs.count == 0)
            parser_speak_of(parser, operand.table);
    } else if ((item->lead & GLUE_OF) && parser->after == AFTER_OUTPUT && parser->last.column != NULL &&
               parser->last.aggregate == AGGREGATE_NONE && column_identifies(parser->last.column)) {
        /* "The name of each city" is not the name of each row in it. */
        return RULE_FAILED;
    } else if (!operands_have(&frame->outputs, &operand)) {
        parser->fit.unsaid += COST_NEW_GROUP;
        parser_weigh(parser, noun->owner == NULL ? operand.table : NULL, NULL);
    }
    parser->unowned_count = 0;
    parser->after = AFTER_GROUP;
    frame->breakdown |= !(item->lead & GLUE_EACH);
    return OUTCOME(operands_add(&frame->groups, operand));
}
