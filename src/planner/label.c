#include "planner/label.h"

#include "base/array.h"
#include "planner/columns.h"
#include "planner/lexicon.h"

#define MAX_CODE_TABLE_COLUMNS 5

const GPtrArray *
table_identity(const Table *table)
{
    if (table->primary_key->len > 0)
        return table->primary_key;
    FOR_EACH (ForeignKey, key, table->keys)
        if (key->to == table)
            return key->to_columns;
    return table->primary_key;
}

gboolean
operands_add_columns(Operands *operands, const GPtrArray *columns)
{
    FOR_EACH (Column, column, columns)
        if (!operands_add(operands, (Operand){ column->table, column }))
            return FALSE;
    return columns->len > 0;
}

/* A key that is text, such as a code, serves where there is no label. */
static const Column *
label_of(const Table *table)
{
    const Column *label = table_column_with_role(table, ROLE_LABEL);
    const Column *key = table->primary_key->len == 1 ? table->primary_key->pdata[0] : NULL;
    return label == NULL && key != NULL && key->type == TYPE_TEXT &&
                   table->columns->len <= MAX_CODE_TABLE_COLUMNS
               ? key
               : label;
}

gboolean
frame_label_rows(Frame *frame, gboolean grouped)
{
    Operands shown = { 0 };
    FOR_ITEMS (const Operand, output, frame->outputs.items, frame->outputs.count) {
        const Table *table = output->table;
        const Column *first = NULL;
        const Column *last = NULL;
        gboolean added = TRUE;
        if (!operand_is_rows(output))
            added = operands_add(&shown, *output);
        else if (output->every_column)
            added = grouped ? operands_add_columns(&shown, table->columns) : operands_add(&shown, *output);
        else if (table_person_name(table, &first, &last) || (first = label_of(table)) != NULL)
            added = operands_add(&shown, (Operand){ table, first }) &&
                    (last == NULL || operands_add(&shown, (Operand){ table, last }));
        else
            added = grouped || (frame->outputs.count > 1 && table_refers_to(frame->subject, table))
                        ? operands_add_columns(&shown, table_identity(table))
                        : operands_add(&shown, *output);
        if (!added)
            return FALSE;
    }
    frame->outputs = shown;
    return TRUE;
}
