#include "sql/guard/grouping.h"

#include <string.h>

#include "base/array.h"
#include "sql/tree/tree.h"
#include "sql/wordlist.h"

static const char types_without_equality[] = " box circle json jsonpath line lseg path point polygon xml ";

static gboolean
may_need_columns(const Inspection *inspection)
{
    gboolean loses_key = FALSE;
    FOR_EACH (const Reference, reference, inspection->references)
        loses_key |= reference->table != NULL && reference->table->restricted;
    return loses_key && inspection_has_word(inspection, "group");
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

/* By its name anywhere, since the tree leaves out windows and such. One column too many does no harm. */
static gboolean
may_use(const Inspection *inspection, const Select *select, const Column *column)
{
    FOR_EACH (const Expr, item, select->items) {
        if (item->kind == EXPR_STAR)
            return TRUE;
    }
    for (guint i = 0; i < inspection->tokens->len; i++) {
        if (token_names(inspection_token(inspection, i), &dialect_postgresql, column->name))
            return TRUE;
    }
    return FALSE;
}

static void
append_other_columns(GString *sql, const Inspection *inspection, const Select *select,
                     const Relation *relation)
{
    FOR_EACH (const Column, column, relation->table->columns) {
        if (wordlist_has(types_without_equality, column->type_name, strcspn(column->type_name, "[")) ||
            groups_by(select, relation, column) || !may_use(inspection, select, column))
            continue;
        g_string_append_printf(sql, "%.*s.", (int)relation->called->length, relation->called->start);
        sql_append_identifier(sql, &dialect_postgresql, column->name);
        g_string_append(sql, ", ");
    }
}

static gboolean
has_subtotals(const Select *select)
{
    FOR_EACH (const Expr, item, select->group_by) {
        if (expr_is(item, "rollup") || expr_is(item, "cube"))
            return TRUE;
    }
    return FALSE;
}

static void
complete_select(const Inspection *inspection, const Select *select, GPtrArray *edits)
{
    g_autoptr(GString) columns = g_string_new(NULL);
    FOR_EACH (const Relation, relation, select->relations) {
        if (groups_by_lost_key(select, relation))
            append_other_columns(columns, inspection, select, relation);
    }
    if (columns->len == 0 || has_subtotals(select))
        return;

    /* The tree has tokens of its own, but they point into the same text. */
    const char *first_item = ((const Expr *)select->group_by->pdata[0])->first->start;
    guint by = 0;
    for (guint i = 0; inspection_token(inspection, i)->start < first_item; i++)
        by = inspection_token_is(inspection, i, "by") ? i : by;
    g_free(edits->pdata[by]);
    edits->pdata[by] = g_strconcat("BY ", columns->str, NULL);
}

void
grouping_complete(const Inspection *inspection, GPtrArray *edits)
{
    if (!may_need_columns(inspection))
        return;
    g_autoptr(SqlTree) tree =
        sql_tree_parse(inspection->scope->schema, inspection_token(inspection, 0)->start);
    for (guint i = 0; tree != NULL && i < tree->selects->len; i++)
        complete_select(inspection, tree->selects->pdata[i], edits);
}
