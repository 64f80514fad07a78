#include "sql/guard/grouping.h"

#include <string.h>

#include "base/array.h"
#include "sql/wordlist.h"

gboolean
grouping_may_need_columns(const SqlTree *tree)
{
    if (!tree->schema->dialect->guard.groups_by_key)
        return FALSE;
    FOR_EACH (const Relation, relation, tree->relations) {
        if (relation->table != NULL && relation->table->restricted && relation->select->group_by->len > 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
groups_by(const Select *select, const Relation *relation, const Column *column)
{
    FOR_EACH (const Expr, item, select->group_by) {
        if (expr_meaning(item)->relation == relation && expr_meaning(item)->column == column)
            return TRUE;
    }
    return FALSE;
}

static gboolean
groups_by_lost_key(const Select *select, const Relation *relation)
{
    if (relation->table == NULL || !relation->table->restricted)
        return FALSE;
    FOR_EACH (const Column, column, relation->table->primary_key) {
        if (!groups_by(select, relation, column))
            return FALSE;
    }
    return relation->table->primary_key->len > 0;
}

/* By its name anywhere: one column too many does no harm. */
static gboolean
may_use(const Select *select, const Column *column)
{
    FOR_EACH (const Expr, item, select->items) {
        if (item->kind == EXPR_STAR)
            return TRUE;
    }
    FOR_EACH (const Expr, expr, select->tree->exprs) {
        if (expr->name != NULL && token_names(expr->name, select->tree->schema->dialect, column->name))
            return TRUE;
    }
    return FALSE;
}

static void
append_other_columns(GString *sql, const Select *select, const Relation *relation)
{
    const Dialect *dialect = select->tree->schema->dialect;
    FOR_EACH (const Column, column, relation->table->columns) {
        if (wordlist_has(dialect->guard.types_without_equality, column->type_name,
                         strcspn(column->type_name, "[")) ||
            groups_by(select, relation, column) || !may_use(select, column))
            continue;
        g_string_append_printf(sql, " %.*s.", (int)relation->called->length, relation->called->start);
        sql_append_identifier(sql, dialect, column->name);
        g_string_append_c(sql, ',');
    }
}

static gboolean
has_subtotals(const Select *select)
{
    FOR_EACH (const Expr, item, select->group_by) {
        if (expr_is(item, "rollup") || expr_is(item, "cube") || expr_is(item, "grouping sets"))
            return TRUE;
    }
    return FALSE;
}

static void
complete_select(const Select *select, TokenEdits *edits)
{
    g_autoptr(GString) columns = g_string_new(NULL);
    FOR_EACH (const Relation, relation, select->relations) {
        if (groups_by_lost_key(select, relation))
            append_other_columns(columns, select, relation);
    }
    if (columns->len > 0 && !has_subtotals(select))
        token_edits_append(edits, ((const Expr *)select->group_by->pdata[0])->first - 1, columns->str);
}

void
grouping_complete(const SqlTree *tree, TokenEdits *edits)
{
    FOR_EACH (const Select, select, tree->selects)
        complete_select(select, edits);
}
