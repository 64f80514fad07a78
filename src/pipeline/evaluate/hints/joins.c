/* Whether the query's joins are sound. */

#include "catalog/joins.h"

#include "base/array.h"
#include "pipeline/evaluate/hints/subject.h"
#include "sql/faults/faults.h"

/* The column that a chain of keys leads to from `column`; itself if it refers to none. */
static const Column *
origin_of(const Column *column, guint hops_left)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        guint position = 0;
        if (hops_left > 0 && g_ptr_array_find(key->from_columns, column, &position))
            return origin_of(key->to_columns->pdata[position], hops_left - 1);
    }
    return column;
}

/* With no key known for either column there is nothing to hold the join against. */
static gboolean
is_off_key(const Column *a, const Column *b)
{
    if (joins_pair(a, b) || origin_of(a, 4) == origin_of(b, 4) || a->table->keys->len == 0 ||
        b->table->keys->len == 0)
        return FALSE;
    return column_is_key(a) && column_is_key(b);
}

static gboolean
compares_columns(const Expr *expr, const Column *columns[2])
{
    const Expr *sides[2] = { NULL, NULL };
    if (expr_is(expr, "in") && expr_arg(expr, 1)->kind == EXPR_QUERY) {
        sides[0] = expr_arg(expr, 0);
        sides[1] = expr_arg(expr, 1)->query->items->pdata[0];
    } else if (!expr_is_join_condition(expr, sides)) {
        return FALSE;
    }
    columns[0] = sides[0]->column;
    columns[1] = sides[1]->column;
    return columns[0] != NULL && columns[1] != NULL;
}

gboolean
test_joins_follow_keys(const Subject *subject, char **failure)
{
    gboolean applies = FALSE;
    FOR_EACH (const Expr, expr, subject->tree->exprs) {
        const Column *columns[2];
        if (!compares_columns(expr, columns))
            continue;
        applies = TRUE;
        if (is_off_key(columns[0], columns[1])) {
            *failure = g_strdup_printf("It matches %s.%s with %s.%s, but no key links those columns.",
                                       columns[0]->table->name, columns[0]->name, columns[1]->table->name,
                                       columns[1]->name);
            break;
        }
    }
    return applies;
}

/* Adds the relations that some condition ties to those in `tied`, and says whether there were any. */
static gboolean
tie_more(const SqlTree *tree, GPtrArray *tied)
{
    guint before = tied->len;
    FOR_EACH (const Expr, expr, tree->exprs) {
        gboolean is_condition = (expr->clause == CLAUSE_FROM || expr->clause == CLAUSE_WHERE) &&
                                !expr_is(expr, "and") &&
                                (expr->parent == NULL || expr_is(expr->parent, "and"));
        if (!is_condition)
            continue;
        g_autoptr(GPtrArray) named = g_ptr_array_new();
        expr_collect_relations(expr, named);
        FOR_EACH (const Relation, relation, named) {
            if (array_has(tied, relation))
                expr_collect_relations(expr, tied);
        }
    }
    return tied->len > before;
}

/* Pairing every row with every row changes no count of distinct values. */
static gboolean
only_counts_distinct(const Select *select)
{
    guint count = 0;
    FOR_EACH (const Expr, expr, select->tree->exprs) {
        if (expr->select == select && expr_is_aggregate(expr) && !expr->distinct)
            return FALSE;
        count += expr->select == select && expr_is_aggregate(expr);
    }
    return count > 1 && select->group_by->len == 0;
}

gboolean
test_no_cross_join(const Subject *subject, char **failure)
{
    gboolean applies = FALSE;
    FOR_EACH (const Select, select, subject->tree->selects) {
        g_autoptr(GPtrArray) tied = g_ptr_array_new();
        FOR_EACH (const Relation, relation, select->relations) {
            gboolean first_table = relation->table != NULL && tied->len == 0;
            if (first_table || (tied->len > 0 && (relation->join == JOIN_CROSS || relation->joins_by_name)))
                g_ptr_array_add(tied, (gpointer)relation);
        }
        while (select->relations->len > 1 && tie_more(subject->tree, tied))
            continue;
        applies = applies || select->relations->len > 1;
        FOR_EACH (const Relation, relation, select->relations) {
            if (relation->table != NULL && !array_has(tied, relation) && !only_counts_distinct(select)) {
                *failure = g_strdup_printf(
                    "No condition joins %s to the other tables, so every row is paired with every row.",
                    relation->table->name);
                return TRUE;
            }
        }
    }
    return applies;
}
