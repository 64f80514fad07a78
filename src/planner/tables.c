#include "planner/tables.h"

gboolean
tables_have(const Tables *tables, const Table *table)
{
    for (guint i = 0; i < tables->count; i++)
        if (tables->items[i] == table)
            return TRUE;
    return FALSE;
}

void
tables_add(Tables *tables, const Table *table)
{
    if (table == NULL || tables_have(tables, table))
        return;
    tables->overflowed |= tables->count == TREE_MAX_NODES;
    if (!tables->overflowed)
        tables->items[tables->count++] = table;
}

void
tables_add_operand(Tables *tables, const Operand *operand)
{
    tables_add(tables, operand->table);
    for (guint i = 0; operand->term != NULL && i < operand->term->tables->len; i++)
        tables_add(tables, operand->term->tables->pdata[i]);
}

Tables
tables_shown(const Frame *frame)
{
    Tables tables = { 0 };
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count)
        tables_add_operand(&tables, output);
    FOR_ITEMS (const Operand, group, frame->groups.items, frame->groups.count)
        tables_add_operand(&tables, group);
    FOR_ITEMS (const Order, order, frame->orders, frame->order_count)
        tables_add_operand(&tables, &order->operand);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        if (filter_is_on_groups(filter))
            tables_add_operand(&tables, &filter->operand);
    return tables;
}
