/* Follows a name to the column or the expression that it stands for. */
#include "base/array.h"
#include "semantic/lift/lifter.h"

gboolean
from_item_find(const FromItem *item, const char *name, Placed *found)
{
    const Column *column = item->table != NULL ? table_find_column(item->table, name) : NULL;
    if (column != NULL) {
        *found = (Placed){ .origin = item, .column = column };
        return TRUE;
    }
    FOR_EACH (const LiftedColumn, own, &item->columns) {
        if (own->name != NULL && g_ascii_strcasecmp(own->name, name) == 0) {
            *found = own->source;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_called(const FromItem *item, const char *qualifier)
{
    const char *name = item->relation->name;
    return qualifier == NULL || (name != NULL && g_ascii_strcasecmp(name, qualifier) == 0);
}

Placed
place(const Expr *expr, const SelectFrame *frame)
{
    if (expr == NULL)
        return (Placed){ 0 };
    if (expr->item != NULL)
        return place(expr->item, frame);
    Placed found = { expr, frame };
    for (const SelectFrame *own = frame; expr->kind == EXPR_COLUMN && own != NULL; own = own->outer) {
        FOR_EACH (const FromItem, item, &own->from) {
            if (is_called(item, expr->qualifier) && from_item_find(item, expr->text, &found))
                return found;
        }
    }
    return found;
}

Placed
placed_arg(Placed placed, guint index)
{
    return placed.expr != NULL ? place(expr_arg(placed.expr, index), placed.frame) : (Placed){ 0 };
}

gboolean
placed_is(Placed placed, const char *text)
{
    return expr_is(placed.expr, text);
}

gboolean
placed_is_number(Placed placed, double number)
{
    return placed.expr != NULL && placed.expr->kind == EXPR_NUMBER &&
           g_ascii_strtod(placed.expr->text, NULL) == number;
}

gboolean
exprs_start_alike(const Expr *a, const Expr *b)
{
    return a != NULL && b != NULL && a->kind == b->kind && a->kind != EXPR_QUERY && a->window == NULL &&
           b->window == NULL && a->negated == b->negated && a->distinct == b->distinct &&
           a->has_operand == b->has_operand && a->args->len == b->args->len &&
           g_str_equal(a->text, b->text) && g_strcmp0(a->type_name, b->type_name) == 0;
}

gboolean
placed_are_alike(Placed a, Placed b)
{
    if (a.origin != NULL || b.origin != NULL)
        return a.origin == b.origin && a.column == b.column && a.index == b.index;
    if (a.expr == b.expr && a.frame == b.frame)
        return TRUE;
    gboolean are_alike = exprs_start_alike(a.expr, b.expr);
    for (guint i = 0; are_alike && i < a.expr->args->len; i++)
        are_alike = placed_are_alike(placed_arg(a, i), placed_arg(b, i));
    return are_alike;
}

static List
add_column(Arena *arena, List columns, const char *name, Placed source)
{
    LiftedColumn column = { name, source };
    return list_append(arena, columns, arena_copy(arena, &column));
}

static List
add_all_columns(Arena *arena, List columns, const FromItem *item)
{
    for (guint i = 0; item->table != NULL && i < item->table->columns->len; i++) {
        const Column *column = item->table->columns->pdata[i];
        columns = add_column(arena, columns, column->name, (Placed){ .origin = item, .column = column });
    }
    FOR_EACH (const LiftedColumn, column, &item->columns)
        columns = add_column(arena, columns, column->name, column->source);
    return columns;
}

List
frame_columns(Arena *arena, const SelectFrame *frame)
{
    List columns = { 0 };
    FOR_EACH (const Expr, expr, frame->select->items) {
        if (expr->kind != EXPR_STAR) {
            const char *name = expr->alias != NULL || expr->kind != EXPR_COLUMN ? expr->alias : expr->text;
            columns = add_column(arena, columns, name, place(expr, frame));
            continue;
        }
        FOR_EACH (const FromItem, item, &frame->from)
            columns = is_called(item, expr->qualifier) ? add_all_columns(arena, columns, item) : columns;
    }
    return columns;
}
