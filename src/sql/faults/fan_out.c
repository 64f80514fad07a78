#include "sql/faults/fan_out.h"

#include "base/array.h"

/* The columns that the joins of two relations set equal. */
typedef struct {
    GPtrArray *near, *far; /* Column, or NULL where a subquery computes it */
} EqualColumns;

static const Column *
column_named(const Relation *relation, const char *name)
{
    if (relation->table != NULL)
        return table_find_column(relation->table, name);
    const Select *query = relation->query != NULL ? select_naming_columns(relation->query) : NULL;
    const Expr *item = query != NULL ? select_find_item(query, name) : NULL;
    return item != NULL ? item->column : NULL;
}

static gboolean
joins_by(const Relation *relation, const char *name)
{
    if (relation->using == NULL)
        return relation->joins_by_name;
    for (const Token *token = relation->using->first; token <= relation->using->last; token++) {
        if (token_names(token, relation->select->tree->schema->dialect, name))
            return TRUE;
    }
    return FALSE;
}

static void
find_equal_columns(const Relation *near, const Relation *far, const EqualColumns *equal)
{
    FOR_EACH (const Expr, expr, near->select->tree->exprs) {
        const Expr *sides[2];
        if (expr->select != near->select || !expr_is_join_condition(expr, sides))
            continue;
        gboolean swapped = sides[0]->relation == far;
        if (sides[swapped]->relation == near && sides[!swapped]->relation == far) {
            g_ptr_array_add(equal->near, (gpointer)sides[swapped]->column);
            g_ptr_array_add(equal->far, (gpointer)sides[!swapped]->column);
        }
    }
    const Table *named = near->table != NULL ? near->table : far->table;
    for (guint i = 0; named != NULL && i < named->columns->len; i++) {
        const char *name = ((const Column *)named->columns->pdata[i])->name;
        if ((joins_by(near, name) || joins_by(far, name)) && column_named(near, name) != NULL &&
            column_named(far, name) != NULL) {
            g_ptr_array_add(equal->near, (gpointer)column_named(near, name));
            g_ptr_array_add(equal->far, (gpointer)column_named(far, name));
        }
    }
}

static gboolean
has_all(const GPtrArray *array, const GPtrArray *wanted)
{
    FOR_EACH (const void, each, wanted) {
        if (!array_has(array, each))
            return FALSE;
    }
    return wanted->len > 0;
}

/*
 * Whether these columns pick at most one row of the relation. A subquery that groups is taken to be meant so.
 */
static gboolean
picks_one(const Relation *relation, const GPtrArray *columns)
{
    if (relation->query != NULL && (relation->query->group_by->len > 0 || relation->query->distinct))
        return TRUE;
    FOR_EACH (const Column, column, columns) {
        if (column == NULL)
            continue;
        if (column->unique || has_all(columns, column->table->primary_key))
            return TRUE;
        FOR_EACH (const ForeignKey, key, column->table->keys) {
            if (has_all(columns, key->to_columns))
                return TRUE;
        }
    }
    return FALSE;
}

/* Adds to `ones` each relation that has one row for each of the first in it. */
static FanOut
follow_joins(GPtrArray *ones)
{
    const Relation *start = ones->pdata[0];
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < ones->len; i++) {
        const Relation *near = ones->pdata[i];
        FOR_EACH (const Relation, far, start->select->relations) {
            g_autoptr(GPtrArray) near_columns = g_ptr_array_new();
            g_autoptr(GPtrArray) far_columns = g_ptr_array_new();
            if (!array_has(ones, far))
                find_equal_columns(near, far, &(EqualColumns){ near_columns, far_columns });
            if (far_columns->len == 0)
                continue;
            if (picks_one(far, far_columns))
                g_ptr_array_add(ones, (gpointer)far);
            else if (near == start && picks_one(near, near_columns))
                g_ptr_array_add(children, (gpointer)far);
            else if (far->table != start->table) /* a table is joined to itself to pair its rows */
                g_ptr_array_add(others, (gpointer)far);
        }
    }
    g_ptr_array_extend(others, children, NULL, NULL);
    FanOut found = { 0 };
    FOR_EACH (const Relation, many, others) {
        if (!array_has(ones, many))
            found = (FanOut){ many, array_has(children, many) };
    }
    return found;
}

FanOut
fan_out_from(const Relation *start)
{
    g_autoptr(GPtrArray) ones = g_ptr_array_new();
    g_ptr_array_add(ones, (gpointer)start);
    return follow_joins(ones);
}

const Relation *
fan_out_finest(const GPtrArray *relations)
{
    FOR_EACH (const Relation, relation, relations) {
        g_autoptr(GPtrArray) ones = g_ptr_array_new();
        g_ptr_array_add(ones, (gpointer)relation);
        follow_joins(ones);
        if (has_all(ones, relations))
            return relation;
    }
    return NULL;
}
