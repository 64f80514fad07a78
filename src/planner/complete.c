/* Fills in what a question leaves open: which rows, which time, and what to sort by. */
#include "planner/query.h"

#include "base/array.h"
#include "planner/columns.h"
#include "planner/english.h"

static const Table *
first_table(const Frame *frame)
{
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        if (output->table != NULL)
            return output->table;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter->operand.table != NULL)
            return filter->operand.table;
    if (frame->groups.count > 0 && frame->groups.items[0].table != NULL)
        return frame->groups.items[0].table;
    if (frame->order_count > 0 && frame->orders[0].operand.table != NULL)
        return frame->orders[0].operand.table;
    return frame->mention_count > 0 ? frame->mentions[0].table : NULL;
}

/* "How many products did we sell" does; "how many products sold over 100" and "how many orders" do not. */
static gboolean
counts_units(const Frame *frame, const Operand *count, const Mention *sold)
{
    if (count->table == NULL || count->table == sold->table)
        return TRUE;
    return frame->outputs.count == 1 && frame->head != count->table &&
           table_refers_to(sold->table, count->table) &&
           (sold->weight == NULL || table_column_with_role(count->table, ROLE_LABEL) != NULL);
}

/* "How many kettles did we sell" adds up quantities. Without such a verb, kettles are no rows to count. */
static gboolean
complete_count(Frame *frame, Operand *count)
{
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count) {
        if (mention->sells && mention->absence == 0 && counts_units(frame, count, mention)) {
            *count = mention_count(mention);
            return TRUE;
        }
    }
    if (count->table != NULL)
        return TRUE;
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        if (order->operand.aggregate == AGGREGATE_COUNT && order->operand.table != NULL)
            *count = order->operand;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter->operand.aggregate == AGGREGATE_COUNT && filter->operand.table != NULL &&
            frame->outputs.count > 1)
            *count = filter->operand;
    if (count->table != NULL)
        return TRUE;
    count->table = frame->subject;
    const Column *column = frame->filters[0].operand.column;
    gboolean names_thing = frame->outputs.count == 1 && frame->filter_count > 0 && column != NULL &&
                           column->table == count->table && frame->filters[0].topic == NULL;
    return !names_thing || (frame->mention_count == 0 && !column_identifies(column));
}

/* "Orders by status" counts them, and "stock by category" adds it up. */
static gboolean
complete_breakdown(Frame *frame)
{
    Operand *only = &frame->outputs.items[0];
    if (!frame->breakdown || operands_have_aggregate(&frame->outputs))
        return TRUE;
    if (frame->outputs.count != 1 || only->every_column)
        return FALSE;
    only->aggregate = operand_is_rows(only) ? AGGREGATE_COUNT : AGGREGATE_SUM;
    return only->column == NULL ? only->term == NULL
                                : value_type_is_number(only->column->type) &&
                                      column_is_called(only->column, english_class(WORDS_ADDITIVE));
}

/* Nobody asks for just the value that they gave: a row that is named is shown whole. */
static gboolean
asks_for_news(Frame *frame)
{
    Operand *only = &frame->outputs.items[0];
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count) {
        const Column *column = filter->operand.column;
        if (frame->outputs.count > 1 || column == NULL || filter->comparison != COMPARE_EQUAL ||
            filter->value_count != 1 || filter->negated || filter->some_row || filter->absence != 0 ||
            frame->filters[frame->filter_count - 1].alternative || filter_is_on_groups(filter))
            continue;
        if (only->column == column && only->aggregate != AGGREGATE_SUM)
            return FALSE;
        only->every_column |=
            operand_is_rows(only) && only->table == column->table && column_identifies(column);
    }
    return TRUE;
}

static gboolean
complete_outputs(Frame *frame)
{
    if (frame->outputs.count == 0 && !frame->breakdown)
        frame->outputs = frame->groups;
    if (frame->outputs.count == 0)
        operands_add(&frame->outputs, (Operand){ frame->head != NULL ? frame->head : frame->subject });
    FOR_ITEMS (Operand, output, frame->outputs.items, frame->outputs.count) {
        if (output->aggregate == AGGREGATE_COUNT && output->column == NULL && !complete_count(frame, output))
            return FALSE;
        if (output->table == NULL && output->grain == GRAIN_NONE)
            output->table = frame->subject;
    }
    if (!asks_for_news(frame))
        return FALSE;
    /* "The average age of men and women" is two averages, and their number in each city two counts. */
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter->all_values && !filter->negated &&
            (frame->outputs.items[0].aggregate == AGGREGATE_AVERAGE ||
             (frame->groups.count > 0 && filter->absence == 0 && operands_have_aggregate(&frame->outputs))))
            operands_add(&frame->groups, filter->operand);
    return complete_breakdown(frame);
}

static const Operand *
first_aggregate(const Frame *frame)
{
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        if (operand_is_aggregate(output))
            return output;
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        if (operand_is_aggregate(&order->operand) && order->operand.table != NULL)
            return &order->operand;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (operand_is_aggregate(&filter->operand) && filter->operand.table != NULL)
            return &filter->operand;
    return NULL;
}

/* What to sort by when the question does not say: text sooner than a number. */
static const Operand *
first_shown(const Query *query)
{
    const Operands *outputs = &query->frame.outputs;
    FOR_ITEMS (const Operand, output, outputs->items, outputs->count)
        if (output->aggregate == AGGREGATE_NONE &&
            (output->column == NULL || output->column->type == TYPE_TEXT))
            return output;
    return query->frame.groups.count > 0 ? query->frame.groups.items : outputs->items;
}

static gboolean
complete_orders(Query *query)
{
    Frame *frame = &query->frame;
    const Operand *measure = first_aggregate(frame);
    if (frame->ranking != DIRECTION_UNSAID && frame->order_count == 0) {
        if (measure == NULL)
            return FALSE;
        frame->orders[frame->order_count++] = (Order){ *measure, frame->ranking };
    }
    FOR_ITEMS (Order, order, frame->orders, frame->order_count) {
        Operand *operand = &order->operand;
        /* "The average price per category, sorted by price". */
        if (measure != NULL && operand->column != NULL && operand->column == measure->column &&
            !operands_have(&frame->outputs, operand) && operand->aggregate == AGGREGATE_NONE &&
            frame->groups.count > 0)
            *operand = *measure;
        if (operand->table != NULL || operand->grain != GRAIN_NONE)
            continue;
        if (operand->aggregate == AGGREGATE_COUNT)
            *operand = measure != NULL && measure->aggregate == AGGREGATE_COUNT
                           ? *measure
                           : (Operand){ frame->subject, .aggregate = AGGREGATE_COUNT };
        else
            *operand = measure != NULL && order->direction != DIRECTION_ALPHABETICAL &&
                               (frame->ranking != DIRECTION_UNSAID || operands_have(&frame->outputs, measure))
                           ? *measure
                           : *first_shown(query);
        if (operand_is_rows(operand) &&
            (operand->column = table_column_with_role(operand->table, ROLE_LABEL)) == NULL)
            return FALSE;
    }
    FOR_ITEMS (Filter, filter, frame->filters, frame->filter_count)
        if (filter->operand.table == NULL && !filter->timed)
            filter->operand.table = frame->subject;
    return TRUE;
}

/* An order's line happens when the order does: a parent with no label is an event, and not a thing. */
static const Column *
time_of(const Registry *registry, const Table *table)
{
    const Column *own = table != NULL ? table_time_column(registry, table) : NULL;
    if (own != NULL || table == NULL)
        return own;
    const Column *found = NULL;
    FOR_EACH (ForeignKey, key, table->keys) {
        const Column *time = key->from == table ? table_time_column(registry, key->to) : NULL;
        if (time == NULL || table_column_with_role(key->to, ROLE_LABEL) != NULL)
            continue;
        if (found != NULL)
            return NULL;
        found = time;
    }
    return found;
}

/* The time of the most event-like table in play: orders' rather than their customers'. */
static const Column *
implied_time(const Query *query, const Table *topic, guint absence)
{
    const Frame *frame = &query->frame;
    const Operand *measure = first_aggregate(frame);
    const Table *tables[FRAME_MAX_ITEMS + 3] = { topic };
    guint count = 1;
    if (absence == 0) {
        tables[count++] = measure != NULL ? measure->table : NULL;
        tables[count++] = frame->subject;
    }
    FOR_ITEMS (const Mention, mention, frame->mentions, frame->mention_count)
        if (mention->absence == absence)
            tables[count++] = mention->table;
    const Column *best = NULL;
    for (guint i = 0; i < count; i++) {
        const Column *time = time_of(query->registry, tables[i]);
        if (time != NULL && (best == NULL || table_refers_to(time->table, best->table)))
            best = time;
    }
    return best;
}

static gboolean
complete_time(Query *query, Operand *operand, const Table *topic, guint absence)
{
    if (operand->column == NULL) {
        operand->column = query->time = implied_time(query, topic, absence);
        if (operand->column == NULL) {
            query->objection = "I could not tell which date the question goes by.";
            return FALSE;
        }
        operand->table = operand->column->table;
    }
    if (column_holds_dates(query->registry, operand->column))
        return TRUE;
    gboolean fits = operand->grain == GRAIN_NONE || operand->grain == GRAIN_YEAR;
    operand->grain = GRAIN_NONE;
    return fits;
}

static gboolean
complete_grain(Query *query, Operand *operand)
{
    return operand->grain == GRAIN_NONE || complete_time(query, operand, NULL, 0);
}

static gboolean
complete_period(Query *query, Filter *filter)
{
    Operand *operand = &filter->operand;
    gboolean implied = operand->column == NULL;
    if (!complete_time(query, operand, filter->topic, filter->absence))
        return FALSE;
    if (implied)
        operand->column = query->time = table_period_column(query->registry, operand->table, &filter->period);
    return column_holds_dates(query->registry, operand->column) || period_is_whole_years(&filter->period);
}

static gboolean
complete_times(Query *query)
{
    Frame *frame = &query->frame;
    gboolean fits = TRUE;
    FOR_ITEMS (Filter, filter, frame->filters, frame->filter_count)
        fits = fits && (!filter->timed || complete_period(query, filter));
    FOR_ITEMS (Operand, output, frame->outputs.items, frame->outputs.count)
        fits = fits && complete_grain(query, output);
    FOR_ITEMS (Operand, group, frame->groups.items, frame->groups.count)
        fits = fits && complete_grain(query, group);
    FOR_ITEMS (Order, order, frame->orders, frame->order_count)
        fits = fits && complete_grain(query, &order->operand);
    return fits;
}

static gboolean
query_complete(Query *query)
{
    Frame *frame = &query->frame;
    /* "Which cities" asks for each once; "the cities of customers" asks for each customer's. */
    const Column *first =
        frame->outputs.items[0].aggregate == AGGREGATE_NONE ? frame->outputs.items[0].column : NULL;
    query->of_category =
        frame->subject == NULL && frame->outputs.count == 1 && first != NULL && !column_identifies(first);
    frame->distinct |= query->of_category && frame->limit == 0 && frame->groups.count == 0 &&
                       (frame->filter_count == 0 || frame->which) &&
                       (frame->which || !column_is_measure(query->registry, first)) &&
                       (frame->order_count == 0 || frame->orders[0].operand.table == NULL);
    if (frame->subject == NULL)
        frame->subject = first_table(frame);
    return frame->subject != NULL && complete_outputs(frame) && complete_orders(query) &&
           complete_times(query);
}

gboolean
query_resolve(Query *query, const Registry *registry, const Frame *frame)
{
    *query = (Query){ registry, *frame };
    return query_complete(query) && query_connect(query) && query_group(query) && query_join(query);
}
