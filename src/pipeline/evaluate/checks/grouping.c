/* SQLite and MySQL take a column that is neither grouped nor aggregated from any row they like. */

#include "base/array.h"
#include "pipeline/evaluate/checks/subject.h"

static guint
count_aggregates(const SqlTree *tree, const Select *select, guint *extremes)
{
    guint count = 0;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->select == select && expr_is_aggregate(expr)) {
            count++;
            *extremes += expr_is(expr, "min") || expr_is(expr, "max");
        }
    }
    return count;
}

static gboolean
is_grouped(const Select *select, const Expr *expr)
{
    FOR_EACH (const Expr, key, select->group_by) {
        for (const Expr *part = expr; part != NULL; part = part->parent) {
            if (expr_meaning(key) == part)
                return TRUE;
        }
    }
    return expr->clause == CLAUSE_GROUP;
}

static gboolean
is_pinned_to_a_value(const Expr *expr)
{
    return expr->clause == CLAUSE_WHERE && expr_is(expr->parent, "=") && expr_arg(expr->parent, 0) == expr &&
           expr_arg(expr->parent, 1)->kind != EXPR_COLUMN;
}

/* Generously, the relations of which a group has one row: those it is grouped by, and those they lead to. */
static GPtrArray *
settled_relations(const SqlTree *tree, const Select *select)
{
    GPtrArray *settled = g_ptr_array_new();
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->select == select && expr->relation != NULL &&
            (is_grouped(select, expr) || is_pinned_to_a_value(expr)))
            array_add_once(settled, expr->relation);
    }
    for (guint i = 0; i < settled->len; i++) {
        FOR_EACH (const Expr, expr, tree->exprs) {
            const Expr *sides[2];
            if (!is_join_condition(expr, sides))
                continue;
            for (int near = 0; near < 2; near++) {
                if (sides[near]->relation == settled->pdata[i])
                    array_add_once(settled, sides[1 - near]->relation);
            }
        }
    }
    return settled;
}

static gboolean
is_category(const Column *column)
{
    return column != NULL && !column->unique && column->examples->len > 0 && !(column->roles & ROLE_LABEL);
}

/* Grouping by a category settles no other column of its table. */
static gboolean
varies_within_categories(const Select *select, const Expr *expr)
{
    FOR_EACH (const Expr, key, select->group_by) {
        const Expr *meaning = expr_meaning(key);
        if (meaning->relation != expr->relation || !is_category(meaning->column) ||
            meaning->column == expr->column)
            return FALSE;
    }
    return select->group_by->len > 0 && expr->column != NULL && !is_category(expr->column);
}

static const Expr *
find_bare_column(const SqlTree *tree, const Select *select)
{
    g_autoptr(GPtrArray) settled = settled_relations(tree, select);
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->select == select && expr->clause == CLAUSE_SELECT && expr->relation != NULL &&
            expr->relation->table != NULL && array_has(select->relations, expr->relation) &&
            expr_enclosing_aggregate(expr) == NULL &&
            (!array_has(settled, expr->relation) || varies_within_categories(select, expr)))
            return expr;
    }
    return NULL;
}

gboolean
test_no_bare_column(const Subject *subject, char **failure)
{
    const Dialect *dialect = subject->link->registry->schema->dialect;
    gboolean applies = FALSE;
    FOR_EACH (const Select, select, subject->tree->selects) {
        guint extremes = 0;
        guint aggregates = count_aggregates(subject->tree, select, &extremes);
        /* Beside a lone MIN or MAX, SQLite does promise the row that holds it. */
        if (dialect->bare_columns == BARE_COLUMNS_REFUSED || aggregates == 0 ||
            (dialect->bare_columns == BARE_COLUMNS_OF_EXTREME && aggregates == 1 && extremes == 1))
            continue;
        applies = TRUE;
        const Expr *bare = find_bare_column(subject->tree, select);
        if (bare != NULL) {
            *failure = g_strdup_printf(
                "%s stands beside an aggregate without being grouped by, so its value is arbitrary.",
                bare->text);
            break;
        }
    }
    return applies;
}
