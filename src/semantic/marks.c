/* Leaves out the rows that are marked as deleted or as tests, or that app-schema.md says do not count. */
#include "base/array.h"
#include "semantic/compiler.h"
#include "semantic/tables.h"

static List
add_columns(Arena *arena, List columns, const Formula *formula)
{
    if ((formula->op == OP_COLUMN && !formula->as_stored) ||
        (formula->op == OP_NOT && formula_find(formula, OP_TERM) == NULL))
        return list_append(arena, columns, formula);
    FOR_EACH (const Formula, arg, &formula->args)
        columns = add_columns(arena, columns, arg);
    return columns;
}

/*
 * A query that names a mark itself gets the marked rows in all its measures, so that it can ask for the share
 * of test accounts. A term that names one does so only for the rows that it chooses.
 */
List
query_marks(Compiler *compiler, const Query *query, const Table *table, List formulas)
{
    if (query->all_rows || table == NULL)
        return (List){ 0 };
    if (table_has_hidden_mark(compiler->context, table))
        compiler_fail(compiler, "which rows of %s count depends on something that is hidden from your role",
                      table->display);
    List own = query_formulas(compiler->arena, query);
    FOR_EACH (const Formula, formula, &own)
        formulas = add_columns(compiler->arena, formulas, formula);
    return table_marks(compiler->context, table, formulas);
}

Expr *
compile_unmarked(Scope *scope, List marks)
{
    Compiler *compiler = scope->compiler;
    Expr *unmarked = NULL;
    FOR_EACH (const Formula, mark, &marks) {
        unmarked = sql_and(compiler->tree, unmarked,
                           compile_condition(scope, mark_keeps(compiler->context, mark), FALSE));
        compiler_note_inferred(compiler, "mark", mark->column);
        if (!list_has(compiler->marks, mark->column))
            compiler->marks = list_append(compiler->arena, compiler->marks, mark->column);
    }
    return unmarked;
}

/* The marks of the child's other parents are tested in a subquery, since the result may stand in an ON
 * clause. */
Expr *
compile_child_unmarked(const Scope *scope, const JoinNode *child)
{
    Compiler *compiler = scope->compiler;
    JoinNode root = { child->table, child->relation };
    Scope inner = { compiler, scope->query, child->relation->select, &root, .many = MANY_TESTED };
    List marks =
        query_marks(compiler, scope->query, child->table, query_formulas(compiler->arena, scope->query));
    Expr *unmarked = NULL;
    FOR_EACH (const Formula, mark, &marks) {
        const Path *path = path_find(compiler->context, child->table, mark->entity);
        const Hop *first = path != NULL ? list_at(path->hops, 0) : NULL;
        if (path == NULL || path->fans_out || (first != NULL && first->key == child->hop.key))
            continue;
        if (first != NULL)
            scope_join_tested(&inner, &root, *first);
        Expr *test = compile_unmarked(&inner, list_append(compiler->arena, (List){ 0 }, mark));
        unmarked = sql_and(compiler->tree, unmarked, scope_end_test(&inner, test));
    }
    return unmarked;
}
