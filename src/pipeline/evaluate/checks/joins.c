/* Whether the query's joins are sound. */

#include "catalog/joins.h"

#include "base/array.h"
#include "pipeline/evaluate/checks/subject.h"
#include "pipeline/evaluate/execute.h"
#include "sql/tree/repeats.h"

gboolean
is_join_condition(const Expr *expr, const Expr *sides[2])
{
    if (!expr_is(expr, "=") || (expr->clause != CLAUSE_FROM && expr->clause != CLAUSE_WHERE))
        return FALSE;
    sides[0] = expr_arg(expr, 0);
    sides[1] = expr_arg(expr, 1);
    return sides[0]->relation != NULL && sides[1]->relation != NULL &&
           sides[0]->relation != sides[1]->relation;
}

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
    } else if (!is_join_condition(expr, sides)) {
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

static void
collect_relations(const Expr *expr, GPtrArray *relations)
{
    if (expr->relation != NULL)
        array_add_once(relations, expr->relation);
    FOR_EACH (const Expr, arg, expr->args)
        collect_relations(arg, relations);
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
        collect_relations(expr, named);
        FOR_EACH (const Relation, relation, named) {
            if (array_has(tied, relation))
                collect_relations(expr, tied);
        }
    }
    return tied->len > before;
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
            if (relation->table != NULL && !array_has(tied, relation)) {
                *failure = g_strdup_printf(
                    "No condition joins %s to the other tables, so every row is paired with every row.",
                    relation->table->name);
                return TRUE;
            }
        }
    }
    return applies;
}

static gboolean
refers_to(const Column *from, const Column *to)
{
    FOR_EACH (const ForeignKey, key, from->table->keys) {
        if (array_has(key->from_columns, from) && array_has(key->to_columns, to))
            return TRUE;
    }
    return FALSE;
}

/* A table that can have many rows for each of `start`, reached from it along the query's joins; or NULL. */
static const Table *
find_fan_out(const SqlTree *tree, const Relation *start, GPtrArray *visited)
{
    g_ptr_array_add(visited, (gpointer)start);
    FOR_EACH (const Expr, expr, tree->exprs) {
        const Expr *sides[2];
        if (!is_join_condition(expr, sides) || sides[0]->select != sides[1]->select)
            continue;
        const Expr *near = sides[sides[0]->relation != start];
        const Expr *far = sides[sides[0]->relation == start];
        if (near->relation != start || array_has(visited, far->relation) ||
            !array_has(expr->select->relations, start) ||
            !array_has(expr->select->relations, far->relation) ||
            (far->relation->query != NULL &&
             (far->relation->query->group_by->len > 0 || far->relation->query->distinct)) ||
            far->column == NULL || near->column == NULL)
            continue;
        if (!far->column->unique && !refers_to(near->column, far->column))
            return far->column->table;
        const Table *many = find_fan_out(tree, far->relation, visited);
        if (many != NULL)
            return many;
    }
    return NULL;
}

/* Filters and grouping often leave one row of the many, so the engine is asked. In doubt the keys decide. */
static gboolean
repeats_rows(const Subject *subject, const Select *select, const Relation *relation)
{
    gboolean likely = select->where == NULL && select->group_by->len == 0;
    if (relation->table->primary_key->len == 0)
        return likely;

    g_autofree char *probe = sql_find_repeats(subject->sql, select, relation);
    const Rows *rows = execute_sql(subject->run, probe, NULL);
    return rows != NULL ? rows->row_count > 0 : likely;
}

gboolean
test_no_inflated_sum(const Subject *subject, char **failure)
{
    gboolean applies = FALSE;
    FOR_EACH (const Expr, sum, subject->tree->exprs) {
        if (!(expr_is(sum, "sum") || expr_is(sum, "total")) || sum->distinct || sum->window != NULL ||
            sum->select->relations->len < 2)
            continue;
        applies = TRUE;
        g_autoptr(GPtrArray) summed = g_ptr_array_new();
        collect_relations(sum, summed);
        const Relation *relation = summed->len == 1 ? summed->pdata[0] : NULL;
        if (relation == NULL || relation->table == NULL || expr_is(expr_arg(sum, 0), "case"))
            continue;
        g_autoptr(GPtrArray) visited = g_ptr_array_new();
        const Table *many = find_fan_out(subject->tree, relation, visited);
        if (many != NULL && repeats_rows(subject, sum->select, relation)) {
            *failure = g_strdup_printf("The join with %s repeats rows of %s, so their sum is too large.",
                                       many->name, relation->table->name);
            break;
        }
    }
    return applies;
}
