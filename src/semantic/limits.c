/* Bounds the work that one query can cause. Nested formulas may double or worse with each level. */
#include "base/array.h"
#include "semantic/compiler.h"

#define MAX_STEPS 20000

static gboolean
refuse(Compiler *compiler)
{
    compiler_fail(compiler, "the query is too large");
    return FALSE;
}

gboolean
compiler_take_step(Compiler *compiler)
{
    return ++compiler->steps <= MAX_STEPS || refuse(compiler);
}

static void count_select(const Select *select, gint64 *room);
static void count_expr(const Expr *expr, gint64 *room);

static void
count_exprs(const GPtrArray *exprs, gint64 *room)
{
    FOR_EACH (const Expr, expr, exprs)
        count_expr(expr, room);
}

/* One Expr may stand in many places, and is printed in each. */
static void
count_expr(const Expr *expr, gint64 *room)
{
    if (expr == NULL || --*room < 0)
        return;
    if (expr->kind != EXPR_TEMPLATE)
        count_exprs(expr->args, room);
    for (const char *at = expr->text; expr->kind == EXPR_TEMPLATE && *at != '\0'; at++) {
        if (*at == '{' && *++at != '{')
            count_expr(expr_arg(expr, g_ascii_strtoull(at, NULL, 10)), room);
    }
    if (expr->window != NULL) {
        count_exprs(expr->window->partition_by, room);
        count_exprs(expr->window->order_by, room);
    }
    count_select(expr->query, room);
}

static void
count_select(const Select *select, gint64 *room)
{
    for (; select != NULL; select = select->next) {
        count_exprs(select->items, room);
        count_exprs(select->group_by, room);
        count_exprs(select->order_by, room);
        count_expr(select->where, room);
        count_expr(select->having, room);
        FOR_EACH (const Relation, relation, select->relations)
            count_expr(relation->on, room);
    }
}

/* Each Expr takes at least a byte, so the guard would refuse any query that has more. */
gboolean
compiler_can_print(Compiler *compiler, const Select *root)
{
    gint64 room = SQL_MAX_BYTES;
    count_select(root, &room);
    FOR_EACH (const Select, query, compiler->tree->with_queries)
        count_select(query, &room);
    return room >= 0 || refuse(compiler);
}
