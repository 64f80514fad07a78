#include "sql/faults/number_rows.h"

#include "base/array.h"

void
select_append_keys(GString *out, const Select *select)
{
    FOR_EACH (const Expr, key, select->group_by) {
        g_string_append(out, key == select->group_by->pdata[0] ? "" : ", ");
        expr_append_source(out, expr_meaning(key));
    }
}

/* The subquery's result columns. */
typedef struct {
    GPtrArray *columns; /* Expr, borrowed */
    GPtrArray *names;   /* char *, for each of them */
    GString *text;
} PassedColumns;

static gboolean
is_taken(const PassedColumns *passed, const Select *select, const Expr *column, const char *name)
{
    FOR_EACH (const char, other, passed->names) {
        if (g_ascii_strcasecmp(other, name) == 0)
            return TRUE;
    }
    /* In GROUP BY and ORDER BY, a bare name might be taken for an alias. */
    const Expr *item = select_find_item(select, name);
    return item != NULL && !exprs_are_alike(item, column);
}

/* The name under which the subquery passes `column` on. */
static const char *
pass_on(PassedColumns *passed, const Select *select, const Expr *column)
{
    for (guint i = 0; i < passed->columns->len; i++) {
        if (exprs_are_alike(passed->columns->pdata[i], column))
            return passed->names->pdata[i];
    }
    const char *own = column->column != NULL ? column->column->name : column->text;
    char *name = g_strdup(own);
    for (guint number = 2; is_taken(passed, select, column, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", own, number);
    }
    g_ptr_array_add(passed->columns, (gpointer)column);
    g_ptr_array_add(passed->names, name);
    g_autofree char *written = tokens_text(expr_name_start(column), column->name);
    g_string_append_printf(passed->text, "%s AS ", written);
    sql_append_identifier(passed->text, select->tree->schema->dialect, name);
    g_string_append(passed->text, ", ");
    return name;
}

static void
read_from_subquery(TokenEdits *edits, PassedColumns *passed, const Select *select, const Expr *column)
{
    const Dialect *dialect = select->tree->schema->dialect;
    const char *name = pass_on(passed, select, column);
    g_autoptr(GString) text = g_string_new(column->select == select ? "" : "numbered.");
    sql_append_identifier(text, dialect, name);
    if (column->alias == NULL && array_has(select->items, column) && g_ascii_strcasecmp(name, column->text))
        sql_append_identifier(g_string_append(text, " AS "), dialect, column->text);
    token_edits_replace(edits, expr_name_start(column), column->name, text->str);
}

gboolean
select_number_rows(TokenEdits *edits, const Select *select, const char *numbers, const char *after)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new("FROM (SELECT ");
    PassedColumns passed = { columns, names, text };
    if (select->options->len > 0 || select->from_first == NULL)
        return FALSE;
    FOR_EACH (const Expr, expr, select->tree->exprs) {
        if (expr->kind == EXPR_STAR && array_has(select->items, expr))
            return FALSE;
        if (expr->kind == EXPR_COLUMN && expr->relation != NULL && expr->relation->select == select &&
            (expr->name < select->from_first || expr->name > select->from_last))
            read_from_subquery(edits, &passed, select, expr);
    }
    g_string_append_printf(text, "%s\n      ", numbers);
    select_append_from(text, select);
    g_string_append_printf(text, ") AS numbered%s", after);
    token_edits_replace(edits, select->from_first, select->from_last, text->str);
    return TRUE;
}
