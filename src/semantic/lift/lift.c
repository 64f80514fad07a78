#include "base/array.h"
#include "base/error.h"
#include "semantic/json.h"
#include "semantic/lift/lifter.h"

#define MAX_EXPRESSIONS 2000
/* WITH queries that read one another, and the tries of each root, multiply the work. */
#define MAX_STEPS 20000

const Formula *
block_refuse(const LiftBlock *block, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (block->lifter->refusal == NULL)
        block->lifter->refusal = arena_take(block->arena, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return formula_number(block->arena, "1");
}

gboolean
block_take_steps(const LiftBlock *block, guint count)
{
    block->lifter->steps += count;
    if (block->lifter->steps > MAX_STEPS)
        block_refuse(block, "so long a query");
    return block->lifter->refusal == NULL;
}

/* How many columns of the result show it. A code comes with its meaning. */
static guint
output_width(const QueryContext *context, const Query *query, const Formula *output)
{
    if (output->op == OP_RESULT)
        return output_width(context, query->from,
                            list_at(list_concat(context->arena, query_outputs(context->arena, query->from),
                                                query->from->unshown),
                                    output->count));
    const GPtrArray *codes =
        output->op == OP_COLUMN ? profile_of(context->registry, output->column)->codes : NULL;
    return codes != NULL && codes->len > 0 ? 2 : 1;
}

/* Tidying leaves the columns of the result where they are. */
static void
find_positions(const QueryContext *context, const LiftedSelect *select)
{
    List outputs = query_outputs(context->arena, &select->query);
    FOR_EACH (LiftedColumn, column, &select->columns) {
        column->positions = arena_alloc(context->arena, column->formulas.len * sizeof *column->positions);
        for (guint part = 0; part < column->formulas.len; part++) {
            for (int i = formulas_find(outputs, column->formulas.pdata[part]); i-- > 0;)
                column->positions[part] += output_width(context, &select->query, outputs.pdata[i]);
        }
    }
}

static const LiftedSelect *
lift_tree(Lifter *lifter, const SqlTree *tree)
{
    lifter_read_terms(lifter, tree);
    const LiftedSelect *select = lift_select(lifter, tree->root, NULL);
    FOR_EACH (const LiftedColumn, column, &select->columns) {
        if (column->formulas.len == 0 && lifter->refusal == NULL)
            lifter->refusal = "a constant as a column";
    }
    return lifter->refusal == NULL ? select : NULL;
}

gboolean
sql_lift(QueryContext *context, const char *sql, const char *words, Lifted *lifted, GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(context->registry->schema, sql);
    return sql_tree_lift(context, tree, words, lifted, error);
}

gboolean
sql_tree_lift(QueryContext *context, const SqlTree *tree, const char *words, Lifted *lifted, GError **error)
{
    if (tree == NULL || tree->exprs->len > MAX_EXPRESSIONS)
        return fail_with(error, ERROR_BAD_REQUEST, tree == NULL ? "it is not one query" : "it is too long");
    g_autoptr(GPtrArray) term_trees = g_ptr_array_new_with_free_func((GDestroyNotify)sql_tree_free);
    Lifter lifter = { context, context->arena, context->registry->schema->dialect, words,
                      .term_trees = term_trees };
    const LiftedSelect *select = lift_tree(&lifter, tree);
    if (select == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "a query cannot express %s", lifter.refusal);

    /* What is stored and sent is the JSON, so that must hold it all. */
    g_autoptr(json_object) json = query_to_json(query_tidy(&lifter, select));
    const char *text = json_text(json);
    g_autoptr(json_object) stored = json_parse(text, strlen(text), QUERY_MAX_NESTING, error);
    const Query *query = stored != NULL ? query_from_json(context, stored, error) : NULL;
    CompiledQuery compiled;
    if (query == NULL || !query_compile(context, query, &compiled, error))
        return FALSE;
    find_positions(context, select);
    *lifted = (Lifted){ query, compiled, select->columns };
    return TRUE;
}
