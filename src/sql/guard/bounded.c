#include "sql/guard/bounded.h"

#include "base/array.h"

typedef struct {
    GPtrArray *joined;      /* Relation */
    const Relation *finest; /* of those: no row of it is in two joined rows */
} Walk;

/* Whether `own = other` brings the relation in. It becomes the finest if it may have many rows for one. */
static gboolean
join_by_columns(Walk *walk, const Relation *relation, const Expr *own, const Expr *other)
{
    if (own->relation != relation || own->column == NULL || other->column == NULL ||
        !array_has(walk->joined, other->relation))
        return FALSE;
    if (own->column->unique)
        return TRUE;
    if (!other->column->unique || other->relation != walk->finest)
        return FALSE;
    walk->finest = relation;
    return TRUE;
}

static gboolean
join_by_condition(Walk *walk, const Relation *relation, const Expr *condition)
{
    if (condition == NULL || condition->negated || condition->args->len != 2)
        return FALSE;
    const Expr *left = expr_arg(condition, 0), *right = expr_arg(condition, 1);
    if (expr_is(condition, "and"))
        return join_by_condition(walk, relation, left) || join_by_condition(walk, relation, right);
    return expr_is(condition, "=") &&
           (join_by_columns(walk, relation, left, right) || join_by_columns(walk, relation, right, left));
}

/* `x IN (SELECT y …)` joins as `x = y` does. */
static gboolean
join_by_membership(Walk *walk, const Relation *relation)
{
    const Select *select = relation->select;
    FOR_EACH (const Expr, test, select->tree->exprs) {
        if (expr_is(test, "in") && !test->negated && test->args->len == 2 &&
            expr_arg(test, 1)->query == select && select->items->len == 1)
            return join_by_columns(walk, relation, select->items->pdata[0], expr_arg(test, 0));
    }
    return FALSE;
}

gboolean
joins_are_bounded(const SqlTree *tree)
{
    g_autoptr(GPtrArray) joined = g_ptr_array_new();
    Walk walk = { joined };
    FOR_EACH (const Select, select, tree->selects) {
        FOR_EACH (Relation, relation, select->relations) {
            if (joined->len == 0)
                walk.finest = relation;
            else if (!join_by_condition(&walk, relation, relation->on) &&
                     !join_by_condition(&walk, relation, select->where) &&
                     !join_by_membership(&walk, relation))
                return FALSE;
            g_ptr_array_add(joined, relation);
        }
    }
    return TRUE;
}
