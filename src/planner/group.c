/* Decides what one row of the answer stands for, and which columns show it. */
#include "planner/query.h"

#include "base/array.h"
#include "planner/columns.h"
#include "planner/label.h"

static gboolean
tests_groups(const Frame *frame)
{
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter_is_on_groups(filter))
            return TRUE;
    return FALSE;
}

static gboolean
sorts_groups(const Frame *frame)
{
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        if (operand_is_aggregate(&order->operand))
            return TRUE;
    return FALSE;
}

/* A customer's total is many orders' totals, so ranking customers by it takes an aggregate. */
static void
aggregate_ranking(Query *query)
{
    Frame *frame = &query->frame;
    Order *order = &frame->orders[0];
    const Operand *shown = &frame->outputs.items[0];
    if (frame->ranking == DIRECTION_UNSAID || operand_is_aggregate(&order->operand))
        return;
    gboolean category = frame->head == NULL && shown->aggregate == AGGREGATE_NONE &&
                        !operand_is_rows(shown) &&
                        (shown->column == NULL || !column_identifies(shown->column)) &&
                        !operand_equal(shown, &order->operand);
    if (tree_fans_out(&query->tree, frame->head != NULL ? frame->head : shown->table, order->operand.table) ||
        (category && order->if_many <= AGGREGATE_AVERAGE && (order->summed || frame->limit > 1)))
        order->operand.aggregate = order->if_many;
}

/* The table whose rows the ranking or the test of groups counts or adds up; or NULL. */
static const Table *
measured_table(const Frame *frame)
{
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        if (operand_is_aggregate(&order->operand))
            return order->operand.table;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter_is_on_groups(filter))
            return filter->operand.table;
    return NULL;
}

static gboolean
shows_column_of(const Frame *frame, const Table *table)
{
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        if (!operand_is_aggregate(output) &&
            (output->table == table ||
             (output->column != NULL && column_foreign_key(output->column) != NULL &&
              column_foreign_key(output->column)->to == table)))
            return TRUE;
    return FALSE;
}

/* Puts the groups in front of the outputs, unless something already shows them. */
static gboolean
show_groups(Frame *frame, gboolean grouped)
{
    Operands shown = { 0 };
    FOR_ITEMS (const Operand, group, frame->groups.items, frame->groups.count) {
        gboolean needless = operand_is_rows(group) && (shows_column_of(frame, group->table) ||
                                                       (!grouped && group->table == frame->subject));
        if (!needless && !operands_have(&frame->outputs, group))
            operands_add(&shown, *group);
    }
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        if (!operands_add(&shown, *output))
            return FALSE;
    frame->outputs = shown;
    return TRUE;
}

/* "How many customers have more than 3 orders" counts the groups that pass. */
static gboolean
count_groups(Query *query)
{
    Frame *frame = &query->frame;
    Operand *count = &frame->outputs.items[0];
    if (frame->outputs.count != 1 || count->aggregate != AGGREGATE_COUNT || frame->order_count > 0 ||
        (count->column == NULL && count->table == measured_table(frame)))
        return FALSE;
    query->counted = *count;
    *count = (Operand){ count->table, count->column };
    return frame->head == NULL || frame->head == count->table;
}

/* Each ranked or tested row must have one value of all that is shown. */
static gboolean
head_decides_outputs(const Query *query, const Table *head)
{
    FOR_ITEMS (const Operand, output, query->frame.outputs.items, query->frame.outputs.count)
        if (!operand_is_aggregate(output) && tree_fans_out(&query->tree, head, output->table))
            return FALSE;
    return TRUE;
}

static gboolean
add_group_keys(Query *query, const Operands *things)
{
    Frame *frame = &query->frame;
    Operands keys = { 0 };
    FOR_ITEMS (const Operand, thing, things->items, things->count) {
        if (operand_is_aggregate(thing))
            continue;
        /* Two customers may share a name. */
        gboolean names_rows = thing->column != NULL && column_identifies(thing->column) &&
                              !thing->column->unique && query->tree.count > 1 &&
                              table_identity(thing->table)->len > 0;
        if ((operand_is_rows(thing) || names_rows) &&
            !operands_add_columns(&keys, table_identity(thing->table)))
            return FALSE;
        if (!operand_is_rows(thing) && !operands_add(&keys, *thing))
            return FALSE;
    }
    FOR_ITEMS (const Operand, key, keys.items, keys.count)
        if (!operands_add(&frame->groups, *key))
            return FALSE;
    return TRUE;
}

/* A group can be sorted by a column only if it has one value of it. */
static gboolean
group_by_sort_keys(Query *query)
{
    Frame *frame = &query->frame;
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count) {
        gboolean decided =
            operand_is_aggregate(&order->operand) || operands_have(&frame->groups, &order->operand);
        FOR_ITEMS (const Operand, key, frame->groups.items, frame->groups.count)
            if (!decided && key->column != NULL && key->column->unique &&
                !tree_fans_out(&query->tree, key->table, order->operand.table))
                decided = operands_add(&frame->groups, order->operand);
        if (!decided)
            return FALSE;
    }
    return TRUE;
}

/* Whether each group has one row of `table` at most, or is named after one. */
static gboolean
groups_single_out(const Query *query, const Table *table)
{
    FOR_ITEMS (const Operand, key, query->frame.groups.items, query->frame.groups.count)
        if (key->column != NULL &&
            (key->column->unique || (key->table == query->frame.head && column_identifies(key->column))) &&
            !tree_fans_out(&query->tree, key->table, table))
            return TRUE;
    return FALSE;
}

static gboolean
takes_one_value(const Query *query, const Operand *operand)
{
    if (operand->distinct &&
        operands_have(&query->frame.groups, &(Operand){ operand->table, operand->column }))
        return TRUE;
    return operand->aggregate != AGGREGATE_NONE && operand->aggregate != AGGREGATE_SUM &&
           groups_single_out(query, operand->table);
}

/* "The route with the most stops" does not ask which route's name is there most often. */
static gboolean
counts_namesakes(const Query *query, const Operand *operand)
{
    if (operand->aggregate != AGGREGATE_COUNT || operand->column != NULL || query->tree.count > 1)
        return FALSE;
    gboolean referred_to = FALSE;
    FOR_EACH (ForeignKey, key, operand->table->keys)
        referred_to |= key->from != operand->table;
    const Column *shown = query->frame.groups.items[0].column;
    return referred_to && shown != NULL &&
           (column_identifies(shown) || column_is_called(shown, "description"));
}

/* An aggregate of one value, or a measure that became a key by being listed, shows a misreading. */
static gboolean
groups_make_sense(const Query *query, const Operands *asked)
{
    const Frame *frame = &query->frame;
    gboolean senseless = FALSE;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        senseless |= takes_one_value(query, output) ||
                     (output > frame->outputs.items && operand_is_aggregate(output - 1) &&
                      !operand_is_aggregate(output) && output->column != NULL &&
                      column_counts_things(query->registry, output->column) &&
                      !operands_have(asked, output) && !groups_single_out(query, output->table));
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        senseless |= takes_one_value(query, &order->operand) || counts_namesakes(query, &order->operand);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        senseless |= takes_one_value(query, &filter->operand) || counts_namesakes(query, &filter->operand);
    return !senseless;
}

/* "Customers per country with over 10 orders" tests each customer, which a country's HAVING cannot. */
static gboolean
tests_within_groups(const Query *query)
{
    const Frame *frame = &query->frame;
    if (frame->head == NULL || operands_have(&frame->groups, &(Operand){ frame->head }) ||
        groups_single_out(query, frame->head))
        return FALSE;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter_is_on_groups(filter) && tree_fans_out(&query->tree, frame->head, filter->operand.table))
            return TRUE;
    return FALSE;
}

static gboolean
shape_groups(Query *query)
{
    Frame *frame = &query->frame;
    gboolean only_aggregates = frame->groups.count == 0;
    gboolean has_extremes = FALSE;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count) {
        only_aggregates &= operand_is_aggregate(output);
        has_extremes |= output->aggregate >= AGGREGATE_MINIMUM;
    }
    /* "The highest price and its product" is no grouping by product. */
    if (has_extremes && !only_aggregates && frame->groups.count == 0)
        return FALSE;
    if (only_aggregates && !tests_groups(frame))
        return frame->order_count == 0 && frame->limit == 0;
    if (only_aggregates && !count_groups(query))
        return FALSE;

    Operands things = frame->groups;
    const Table *measured = measured_table(frame);
    if (frame->head != NULL && measured != NULL && tree_fans_out(&query->tree, frame->head, measured) &&
        (frame->groups.count == 0 || !operands_have_aggregate(&frame->outputs))) {
        if (!head_decides_outputs(query, frame->head) || !operands_add(&things, (Operand){ frame->head }))
            return FALSE;
    }
    if (!show_groups(frame, TRUE))
        return FALSE;
    Operands shown = frame->outputs;
    frame->groups.count = 0;
    frame->distinct = FALSE;
    FOR_ITEMS (const Operand, thing, shown.items, shown.count)
        if (measured != NULL && thing->table == measured && operand_is_rows(thing))
            return FALSE;
    return add_group_keys(query, &things) && add_group_keys(query, &shown) && frame_label_rows(frame, TRUE) &&
           add_group_keys(query, &frame->outputs) && group_by_sort_keys(query) &&
           groups_make_sense(query, &things);
}

static gboolean
shape_list(Query *query)
{
    Frame *frame = &query->frame;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        if (output->grain == GRAIN_DAY)
            return FALSE;
    if (!show_groups(frame, FALSE) || !frame_label_rows(frame, FALSE))
        return FALSE;
    frame->groups.count = 0;
    if (frame->ranking != DIRECTION_UNSAID)
        return head_decides_outputs(query,
                                    frame->head != NULL ? frame->head : frame->orders[0].operand.table);
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        if (frame->distinct && !operands_have(&frame->outputs, &order->operand))
            return FALSE;
    return TRUE;
}

static gboolean
shows(const Frame *frame, const Operand *operand)
{
    return operands_have(&frame->outputs, operand) ||
           (!operand_is_aggregate(operand) && operands_have(&frame->outputs, &(Operand){ operand->table }));
}

/* A series runs in time's order; any other breakdown starts with its largest. */
static void
order_groups(Query *query)
{
    Frame *frame = &query->frame;
    const Operand *first = &frame->outputs.items[0];
    const Operand *last = &frame->outputs.items[frame->outputs.count - 1];
    if (frame->order_count > 0 || frame->groups.count == 0 || !operand_is_aggregate(last))
        return;
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        if (output->grain != GRAIN_NONE)
            frame->orders[frame->order_count++] = (Order){ *output, DIRECTION_UP };
    if (frame->order_count > 0)
        return;
    gboolean is_scale = first->column != NULL && !operand_is_aggregate(first) &&
                        (column_is_measure(query->registry, first->column) ||
                         column_holds_dates(query->registry, first->column));
    frame->orders[frame->order_count++] =
        is_scale ? (Order){ *first, DIRECTION_UP } : (Order){ *last, DIRECTION_DOWN };
}

gboolean
query_group(Query *query)
{
    Frame *frame = &query->frame;
    aggregate_ranking(query);
    gboolean aggregates = operands_have_aggregate(&frame->outputs);
    if (frame->ranking != DIRECTION_UNSAID && frame->groups.count > 0) {
        gboolean of_groups = aggregates && operand_is_aggregate(&frame->orders[0].operand);
        FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
            of_groups &= operand_is_aggregate(output);
        if (!of_groups) {
            query->objection = "I cannot pick the best or the worst within each group.";
            return FALSE;
        }
    }
    if (!(aggregates || tests_groups(frame) || sorts_groups(frame) ? shape_groups(query) : shape_list(query)))
        return FALSE;
    if (tests_within_groups(query)) {
        query->objection = "I cannot test each one's total and then group those that pass.";
        return FALSE;
    }
    order_groups(query);
    /* Groups often tie, and every engine should keep the same ones. */
    if (frame->ranking != DIRECTION_UNSAID && frame->groups.count > 0 && frame->order_count == 1 &&
        operand_is_aggregate(&frame->orders[0].operand))
        query->tiebreak = (Order){ frame->groups.items[0], frame->orders[0].direction };
    /* A ranking shows what it went by. */
    return frame->ranking == DIRECTION_UNSAID || shows(frame, &frame->orders[0].operand) ||
           operands_add(&frame->outputs, frame->orders[0].operand);
}
