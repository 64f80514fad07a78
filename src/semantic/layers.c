/* A query is built in layers, each a WITH query that the next reads. */
#include "base/array.h"
#include "semantic/compiler.h"

Slot *
slot_new(Compiler *compiler, Expr *expr, const char *name, gboolean may_be_null)
{
    Slot slot = { expr, g_strcmp0(name, "") == 0 ? "value" : name, may_be_null };
    return arena_copy(compiler->arena, &slot);
}

QueryOutput *
output_of_slot(Compiler *compiler, const Formula *formula, Slot *slot)
{
    List slots = list_append(compiler->arena, (List){ 0 }, slot);
    QueryOutput output = { formula, slots, slots };
    return arena_copy(compiler->arena, &output);
}

Op
output_op(const QueryOutput *output)
{
    return (output->inner != NULL ? output->inner : output->formula)->op;
}

Slot *
output_value(const QueryOutput *output)
{
    return (Slot *)(output_op(output) == OP_BUCKET ? output->shown : output->keys).pdata[0];
}

List
outputs_slots(Arena *arena, List outputs)
{
    List slots = { 0 };
    FOR_EACH (const QueryOutput, output, &outputs) {
        List own = list_concat(arena, output->keys, output->shown);
        FOR_EACH (const Slot, slot, &own)
            slots = list_has(slots, slot) ? slots : list_append(arena, slots, slot);
    }
    return slots;
}

Select *
layer_wrap(Compiler *compiler, Select *select, const char *name, List slots)
{
    select_name(select, name);
    Select *outer = select_new(compiler->tree, NULL);
    const Relation *relation = select_join_query(outer, JOIN_COMMA, select, NULL);
    g_autoptr(GHashTable) columns = g_hash_table_new(NULL, NULL);
    FOR_EACH (Slot, slot, &slots) {
        Expr *column = g_hash_table_lookup(columns, slot->expr);
        if (column == NULL) {
            column = sql_column(relation, select_add_item(select, slot->expr, slot->name));
            g_hash_table_insert(columns, slot->expr, column);
            g_hash_table_insert(columns, column, column);
        }
        slot->expr = column;
    }
    if (slots.len == 0)
        select_add_item(select, sql_integer(compiler->tree, 1), "one");
    return outer;
}
