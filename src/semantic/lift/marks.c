/* A query leaves out marked rows by itself, and SQL only where it says so. */
#include "base/array.h"
#include "semantic/compile.h"
#include "semantic/lift/lifter.h"
#include "semantic/measure.h"
#include "semantic/tables.h"

gboolean
query_has_marks(QueryContext *context, const Query *query, List columns)
{
    CompiledQuery compiled;
    gboolean has = query_compile(context, query, &compiled, NULL) && compiled.marks.len == columns.len;
    FOR_EACH (const Column, column, &columns)
        has = has && list_has(compiled.marks, column);
    return has;
}

/* Whether the rows of `related` have no marks but those of the root's row that they lead to. */
static gboolean
shares_marks(QueryContext *context, const Table *root, const Formula *formula, const Table *related)
{
    const Path *way = path_find(context, related, (Entity){ root, formula->related.via });
    List marks = table_marks(context, related, (List){ 0 });
    FOR_EACH (const Formula, mark, &marks) {
        const Path *own = path_find(context, related, mark->entity);
        if (!entity_equal(formula->entity, (Entity){ root }) || way == NULL || own == NULL ||
            !hops_start_with(own->hops, way->hops))
            return FALSE;
    }
    return TRUE;
}

/* Whether it reads other rows that a mark could leave out, such as a deleted user's friends. */
static gboolean
reads_marked_rows(QueryContext *context, const Table *root, const Formula *formula)
{
    List related = formula->op == OP_ROLLUP ? measure_tables(context, formula_arg(formula, 0))
                   : formula->op == OP_EXISTS
                       ? list_append(context->arena, (List){ 0 }, formula->related.table)
                       : (List){ 0 };
    const Path *path = formula->op == OP_COLUMN ? path_find(context, root, formula->entity) : NULL;
    gboolean reads = path != NULL && path->fans_out;
    FOR_EACH (const Table, table, &related)
        reads = reads || !shares_marks(context, root, formula, table);
    FOR_EACH (const Formula, arg, &formula->args) {
        gboolean is_nested = formula_find(arg, OP_EXISTS) != NULL || formula_find(arg, OP_ROLLUP) != NULL;
        reads = reads || (related.len > 0 ? is_nested : reads_marked_rows(context, root, arg));
    }
    return reads;
}

/* Drops the tests of marks if they are just those that the query would make by itself. */
static MarkedRows
leave_unsaid(QueryContext *context, const Table *root, Query *query)
{
    Arena *arena = context->arena;
    List conjuncts = formula_conjuncts(arena, query->filter);
    List marks = table_marks(context, root, (List){ 0 });
    MarkedRows marked = { 0 };
    FOR_EACH (const Formula, mark, &marks) {
        int index = formulas_find(conjuncts, mark_keeps(context, mark));
        if (index < 0)
            return (MarkedRows){ 0 };
        marked.left_unsaid = formula_and(arena, marked.left_unsaid, conjuncts.pdata[index]);
        marked.columns = list_append(arena, marked.columns, mark->column);
        conjuncts = list_without(arena, conjuncts, index);
    }
    Query unsaid = *query;
    unsaid.filter = formula_all(arena, conjuncts);
    List formulas = query_formulas(arena, &unsaid);
    gboolean is_same = marks.len > 0 && table_marks(context, root, formulas).len == marks.len &&
                       query_has_marks(context, &unsaid, marked.columns);
    FOR_EACH (const Formula, formula, &formulas)
        is_same = is_same && !reads_marked_rows(context, root, formula);
    if (!is_same)
        return (MarkedRows){ 0 };
    *query = unsaid;
    return marked;
}

MarkedRows
query_settle_marks(QueryContext *context, const Table *root, Query *query)
{
    MarkedRows marked = root != NULL ? leave_unsaid(context, root, query) : (MarkedRows){ 0 };
    query->all_rows = marked.columns.len == 0 && !query_has_marks(context, query, marked.columns);
    return marked;
}
