/* Sorts a query's rows, and keeps the first of them, overall or within each group. */
#include "base/array.h"
#include "semantic/compiler.h"

List
unsorted_slots(Arena *arena, const Unsorted *rows)
{
    List outputs = list_concat(arena, rows->outputs, list_concat(arena, rows->sort_keys, rows->per));
    return list_concat(arena, outputs_slots(arena, outputs), rows->tie_breakers);
}

List
output_sort_slots(const QueryOutput *output)
{
    return output_op(output) == OP_ROW ? output->shown : output->keys;
}

static void
add_sort_keys(const Compiler *compiler, GPtrArray *order_by, List slots, gboolean descending)
{
    FOR_EACH (const Slot, slot, &slots) {
        gboolean is_new = TRUE;
        FOR_EACH (const Expr, key, order_by)
            is_new &= key->item != slot->expr;
        if (is_new)
            g_ptr_array_add(order_by,
                            sql_sort_key(compiler->tree, slot->expr, descending, slot->may_be_null));
    }
}

static void
add_own_order(const Compiler *compiler, const Query *query, const Unsorted *rows, GPtrArray *order_by)
{
    for (guint i = 0; i < query->order.len; i++)
        add_sort_keys(compiler, order_by, output_sort_slots(rows->sort_keys.pdata[i]),
                      ((const SortKey *)query->order.pdata[i])->descending);
}

void
keep_best_of_each(Compiler *compiler, const Query *query, Unsorted *rows)
{
    SqlTree *tree = compiler->tree;
    if (rows->is_grouped || query->distinct)
        rows->select = layer_wrap(compiler, rows->select, "totals", unsorted_slots(compiler->arena, rows));
    else if (query->table == NULL)
        rows->select = layer_wrap(compiler, rows->select, "windowed", unsorted_slots(compiler->arena, rows));
    Slot *place = slot_new(compiler, sql_call(tree, "rank", NULL), "place", FALSE);
    Window *window = expr_over(place->expr);
    FOR_EACH (const QueryOutput, output, &rows->per) {
        FOR_EACH (const Slot, key, &output->keys)
            g_ptr_array_add(window->partition_by, key->expr);
    }
    add_own_order(compiler, query, rows, window->order_by);
    rows->select = layer_wrap(compiler, rows->select, "ranked",
                              list_append(compiler->arena, unsorted_slots(compiler->arena, rows), place));
    select_where(rows->select, sql_operator(tree, "<=", place->expr,
                                            sql_integer(tree, (gint64)query->limit + query->offset), NULL));
    if (query->offset > 0)
        select_where(rows->select,
                     sql_operator(tree, ">", place->expr, sql_integer(tree, query->offset), NULL));
    FOR_EACH (const QueryOutput, output, &rows->per)
        add_sort_keys(compiler, rows->select->order_by, output_sort_slots(output), FALSE);
}

/* Time and bands run in their own order. Other groups start with the largest. */
static void
add_usual_order(const Compiler *compiler, const Query *query, const Unsorted *rows)
{
    for (guint i = 0; i < query->dimensions.len; i++) {
        const QueryOutput *dimension = rows->outputs.pdata[i];
        Op op = output_op(dimension);
        if (op == OP_GRAIN || op == OP_PART || op == OP_BUCKET || op == OP_BIN)
            add_sort_keys(compiler, rows->select->order_by, dimension->keys, FALSE);
    }
    if (query->measures.len > 0 && rows->select->order_by->len < query->dimensions.len)
        add_sort_keys(compiler, rows->select->order_by,
                      ((const QueryOutput *)rows->outputs.pdata[query->dimensions.len])->keys, TRUE);
}

void
sort_rows(const Compiler *compiler, const Query *query, const Unsorted *rows)
{
    add_own_order(compiler, query, rows, rows->select->order_by);
    if (query->order.len == 0 && query->table == NULL)
        add_usual_order(compiler, query, rows);
    /* Tied groups follow the last key's direction, so the whole order can be read backwards. */
    const SortKey *last = query->table == NULL ? list_at(query->order, query->order.len - 1) : NULL;
    add_sort_keys(compiler, rows->select->order_by, rows->tie_breakers, last != NULL && last->descending);
    if (query->limit > 0 && query->per.len == 0)
        select_limit(rows->select, query->limit, query->offset);
}
