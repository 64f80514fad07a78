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
    List own = query_formulas(compiler->arena, query);
    FOR_EACH (const Formula, formula, &own)
        formulas = add_columns(compiler->arena, formulas, formula);
    return table_marks(compiler->context, table, formulas);
}

/* Makes the test for the rows that a mark speaks of. Says whether those are the ones to leave out. */
static gboolean
make_mark_test(Compiler *compiler, const Formula *mark, const Formula **test)
{
    Arena *arena = compiler->arena;
    const Profile *profile = profile_of(compiler->context->registry, mark->column);
    gboolean is_flag = profile->type == TYPE_BOOLEAN;
    *test = formula_op(arena, is_flag ? OP_IS_TRUE : OP_MISSING, mark, NULL);
    if (profile->rule == NULL)
        return is_flag;
    List args = (*test)->args;
    FOR_EACH (const char, value, profile->rule->values)
        args = list_append(
            arena, args,
            (value_type_is_number(mark->column->type) ? formula_number : formula_text)(arena, value));
    if (args.len > 1)
        *test = formula_new(arena, (Formula){ args.len > 2 ? OP_IN : OP_EQUAL, args });
    return profile->rule->keeps == ((*test)->op == OP_MISSING);
}

Expr *
compile_unmarked(Scope *scope, List marks)
{
    Compiler *compiler = scope->compiler;
    Expr *unmarked = NULL;
    FOR_EACH (const Formula, mark, &marks) {
        const Formula *test = NULL;
        gboolean is_negated = make_mark_test(compiler, mark, &test);
        unmarked = sql_and(compiler->tree, unmarked, compile_condition(scope, test, is_negated));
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
