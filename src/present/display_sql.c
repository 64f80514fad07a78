/* How to show the result of SQL that has no Query, going by the columns that it reads. */
#include "base/array.h"
#include "present/format_sql.h"
#include "sql/faults/limits.h"

static void
take_format(Format known, gboolean is_bare, DisplayColumn *column)
{
    const Format *guessed = &column->format;
    gboolean is_number = format_is_amount(guessed) || guessed->kind == FORMAT_PLAIN;
    if (known.kind == FORMAT_FLAG || (is_number && known.kind == FORMAT_PLAIN)) {
        column->format = known;
        column->use = column->use == USE_KEY ? USE_KEY : USE_DIMENSION;
    } else if (format_is_amount(&known) && (known.kind != FORMAT_NUMBER || known.has_decimals) &&
               (format_is_amount(guessed) || (!is_bare && guessed->kind != FORMAT_TEXT))) {
        column->format = known;
        column->use = USE_MEASURE;
    }
}

static gboolean
keeps_all_groups(const Select *root, const Rows *rows)
{
    guint64 limit = select_row_limit(root);
    return !rows->truncated && root->having == NULL && root->offset == NULL &&
           (root->limit == NULL || (limit > 0 && rows->row_count < limit));
}

static gboolean
lists_rows(const SqlTree *tree)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr_is_aggregate(expr))
            return FALSE;
    }
    return tree->root->group_by->len == 0 && tree->root->relations->len > 0;
}

/* The item of the select list that gives a column. For a lone star it is made up in `room`. */
static const Expr *
item_of(const Select *root, const Rows *rows, guint column, Expr *room)
{
    gboolean has_star = FALSE;
    FOR_EACH (const Expr, item, root->items)
        has_star |= item->kind == EXPR_STAR;
    if (!has_star)
        return root->items->len == rows->column_count ? root->items->pdata[column] : NULL;
    const Relation *only =
        root->items->len == 1 && root->relations->len == 1 ? root->relations->pdata[0] : NULL;
    *room = (Expr){ EXPR_COLUMN, rows->columns[column].name, .relation = only };
    room->column = only != NULL && only->table != NULL ? table_find_column(only->table, room->text) : NULL;
    return room;
}

Display *
display_of_sql(QueryContext *context, const char *sql, const Rows *rows)
{
    Display *display = display_draft(rows);
    g_autoptr(SqlTree) tree = sql_tree_parse(context->registry->schema, sql);
    gboolean is_plain = tree != NULL && tree->root->next == NULL;
    display->is_whole = tree != NULL && keeps_all_groups(tree->root, rows);
    display->lists_rows = is_plain && lists_rows(tree);
    for (guint i = 0; is_plain && i < display->count; i++) {
        Expr room;
        const Expr *item = item_of(tree->root, rows, i, &room);
        Format known;
        if (item != NULL && format_of_expr(context, item, rows->columns[i].name, &known))
            take_format(known, item->kind == EXPR_COLUMN && item->column != NULL, &display->columns[i]);
    }
    display_finish(display, rows);
    return display;
}
