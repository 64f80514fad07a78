#include "semantic/compile.h"

#include "base/array.h"
#include "base/error.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"
#include "semantic/tables.h"
#include "sql/tree/print.h"

Expr *
compiler_fail(Compiler *compiler, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (compiler->failure == NULL)
        compiler->failure = g_error_new_valist(ROWSAY_ERROR, ERROR_BAD_REQUEST, format, arguments);
    va_end(arguments);
    return sql_keyword(compiler->tree, "null");
}

/* Gives a formula that is among `outputs` already the same slots, so that the SQL can name it. */
static List
compile_outputs(Scope *scope, List formulas, List outputs)
{
    List compiled = { 0 };
    FOR_EACH (const Formula, formula, &formulas) {
        const QueryOutput *same = NULL;
        FOR_EACH (const QueryOutput, output, &outputs)
            same = same == NULL && formula_equal(output->formula, formula) ? output : same;
        if (same == NULL && scope->query->distinct && outputs.len > 0)
            compiler_fail(scope->compiler, "distinct rows can be sorted only by what they show");
        compiled = list_append(scope->compiler->arena, compiled,
                               same != NULL ? same : compile_output(scope, formula));
    }
    return compiled;
}

static List
sorted_formulas(Arena *arena, const Query *query)
{
    List formulas = { 0 };
    FOR_EACH (const SortKey, key, &query->order)
        formulas = list_append(arena, formulas, key->formula);
    return formulas;
}

/*
 * DISTINCT would not do where rows are told apart or sorted by something that they do not show, or that the
 * engine does not see them show.
 */
static void
make_distinct(const Compiler *compiler, Unsorted *rows)
{
    List slots = outputs_slots(compiler->arena, rows->outputs);
    guint shown = 0;
    FOR_EACH (const QueryOutput, output, &rows->outputs) {
        shown += output->shown.len;
        rows->tie_breakers = list_concat(compiler->arena, rows->tie_breakers, output->keys);
    }
    rows->select->distinct = shown >= slots.len;
    FOR_EACH (const Slot, slot, &slots)
        rows->select->distinct &= compiler->dialect->matches_expressions || slot->expr->kind == EXPR_COLUMN;
    for (guint i = 0; !rows->select->distinct && i < slots.len; i++)
        select_group_by(rows->select, ((const Slot *)slots.pdata[i])->expr);
}

static Unsorted
compile_rows(Compiler *compiler, const Query *query)
{
    Arena *arena = compiler->arena;
    Scope scope = scope_of_table(compiler, query, query->table);
    Unsorted rows = { scope.select };
    scope.many = MANY_JOINED;
    rows.outputs = compile_outputs(&scope, query->dimensions, (List){ 0 });
    rows.per = compile_outputs(&scope, query->per, rows.outputs);
    scope.many = MANY_REFUSED;
    rows.sort_keys = compile_outputs(&scope, sorted_formulas(arena, query), rows.outputs);
    FOR_EACH (const Column, column, query->table->primary_key) {
        if (!query->distinct && query->limit > 0)
            rows.tie_breakers = list_append(
                arena, rows.tie_breakers,
                slot_new(compiler, sql_column(scope.root->relation, column->name), column->name, FALSE));
    }
    const Formula *filter = query->filter;
    if (query->period.kind != PERIOD_NONE)
        filter = formula_and(arena, filter,
                             formula_during(arena, formula_new(arena, (Formula){ OP_TIME }), query->period));
    if (filter != NULL)
        select_where(scope.select, compile_condition(&scope, filter, FALSE));
    List marks = query_marks(compiler, query, query->table, query_formulas(arena, query));
    select_where(scope.select, compile_unmarked(&scope, marks));
    if (query->distinct)
        make_distinct(compiler, &rows);
    return rows;
}

static List
lower_all(Measures *measures, List formulas)
{
    List lowered = { 0 };
    FOR_EACH (const Formula, formula, &formulas)
        lowered = list_append(measures->context->arena, lowered, measures_lower(measures, formula));
    return lowered;
}

/* Windows see every group, so a condition on groups must wait for the layer after them. */
static void
choose_groups(Compiler *compiler, Unsorted *rows, Expr *condition)
{
    if (condition == NULL || rows->is_grouped) {
        select_having(rows->select, condition);
        return;
    }
    Slot *kept = slot_new(compiler, condition, "kept", TRUE);
    rows->select = layer_wrap(compiler, rows->select, "windowed",
                              list_append(compiler->arena, unsorted_slots(compiler->arena, rows), kept));
    select_where(rows->select, kept->expr);
}

static Unsorted
compile_aggregated(Compiler *compiler, const Query *query)
{
    Arena *arena = compiler->arena;
    Measures measures = { compiler->context };
    List shown = lower_all(&measures, query->measures);
    List sorted = lower_all(&measures, sorted_formulas(arena, query));
    const Formula *row_filter = NULL;
    const Formula *group_filter = NULL;
    List conjuncts = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, conjunct, &conjuncts) {
        if (formula_is_aggregated(conjunct))
            group_filter = formula_and(arena, group_filter, measures_lower(&measures, conjunct));
        else
            row_filter = formula_and(arena, row_filter, conjunct);
    }
    if (measures.fault != NULL)
        compiler_fail(compiler, "%s", measures.fault);
    /* Without measures, the groups are those that the rows of the dimensions' table make. */
    if (measures.all.len == 0)
        measures_lower(
            &measures,
            formula_aggregate(arena, OP_COUNT, table_of_values(compiler->context, query->dimensions), NULL));

    Groups groups = compile_groups(compiler, query, measures.all, row_filter);
    Scope scope = { compiler, query, groups.select, .known = groups.dimensions, .has_groups = TRUE };
    List lowered = list_concat(arena, shown, sorted);
    compile_windows(&scope, &groups, measures.all,
                    group_filter != NULL ? list_append(arena, lowered, group_filter) : lowered);

    Unsorted rows = { groups.select, .is_grouped = groups.is_grouped };
    rows.outputs = (List){ groups.dimensions.pdata, query->dimensions.len };
    for (guint i = 0; i < shown.len; i++) {
        Slot *slot = slot_new(compiler, compile_value(&scope, shown.pdata[i]),
                              query_heading(compiler->context, query, query->measures.pdata[i]),
                              scope_may_be_null(&scope, shown.pdata[i]));
        rows.outputs = list_append(arena, rows.outputs, output_of_slot(compiler, shown.pdata[i], slot));
    }
    for (guint i = query->dimensions.len; i < groups.dimensions.len; i++)
        rows.outputs = list_append(arena, rows.outputs, groups.dimensions.pdata[i]);
    rows.sort_keys = compile_outputs(&scope, sorted, rows.outputs);
    rows.per = compile_outputs(&scope, query->per, rows.outputs);
    FOR_EACH (const QueryOutput, dimension, &groups.dimensions)
        rows.tie_breakers = list_concat(arena, rows.tie_breakers, dimension->keys);

    Expr *kept = group_filter != NULL ? compile_condition(&scope, group_filter, FALSE) : NULL;
    if (groups.is_listed != NULL)
        kept = sql_and(
            compiler->tree, kept,
            sql_operator(compiler->tree, "=", groups.is_listed->expr, sql_integer(compiler->tree, 1), NULL));
    choose_groups(compiler, &rows, kept);
    return rows;
}

static Unsorted
compile_unsorted(Compiler *compiler, const Query *query)
{
    if (query->table != NULL && (query->measures.len > 0 || query->unshown.len > 0 || query->from != NULL))
        compiler_fail(compiler, "a query lists the rows of a table or aggregates them, but not both");
    if (query->distinct && query->table == NULL)
        compiler_fail(compiler, "only the rows of a table can be made distinct");
    if (query->dimensions.len + query->measures.len == 0)
        compiler_fail(compiler, "the query has nothing to show");
    if (query->per.len > 0 && (query->limit == 0 || query->order.len == 0))
        compiler_fail(compiler, "a limit within groups needs a limit and an order");
    Unsorted rows =
        query->table != NULL ? compile_rows(compiler, query) : compile_aggregated(compiler, query);
    if (query->per.len > 0)
        keep_best_of_each(compiler, query, &rows);
    return rows;
}

Select *
compile_select(Compiler *compiler, const Query *query, List *outputs)
{
    Unsorted rows = compile_unsorted(compiler, query);
    if (query->limit > 0 && query->per.len == 0)
        sort_rows(compiler, query, &rows);
    else
        g_ptr_array_set_size(rows.select->order_by, 0);
    *outputs = rows.outputs;
    return rows.select;
}

void
compiler_note_inferred(Compiler *compiler, const char *use, const Column *column)
{
    const char *note = arena_printf(compiler->arena, "%s %s.%s; ", use, column->table->name, column->name);
    FOR_EACH (const char, known, &compiler->inferred) {
        if (g_str_equal(known, note))
            return;
    }
    compiler->inferred = list_append(compiler->arena, compiler->inferred, note);
}

static int
compare_notes(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *
describe_inferred(const Compiler *compiler)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    FOR_EACH (char, note, &compiler->inferred)
        g_ptr_array_add(notes, note);
    g_ptr_array_sort(notes, compare_notes);
    g_ptr_array_add(notes, NULL);
    return arena_take(compiler->arena, g_strjoinv("", (char **)notes->pdata));
}

/* With `key_count`, the sort keys are shown too. */
static gboolean
compile_whole(QueryContext *context, const Query *query, CompiledQuery *compiled, guint *key_count,
              GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_new(context->registry->schema);
    Compiler compiler = { context, context->arena, tree, context->registry->schema->dialect };
    Unsorted rows = compile_unsorted(&compiler, query);
    sort_rows(&compiler, query, &rows);
    for (guint i = 0; i < query->dimensions.len + query->measures.len; i++) {
        FOR_EACH (const Slot, slot, &((const QueryOutput *)rows.outputs.pdata[i])->shown)
            select_add_item(rows.select, slot->expr, slot->name);
    }
    for (guint i = 0; key_count != NULL && i < rows.sort_keys.len; i++) {
        List slots = output_sort_slots(rows.sort_keys.pdata[i]);
        FOR_EACH (const Slot, slot, &slots)
            select_add_item(rows.select, slot->expr, "sort_key");
        *key_count += slots.len;
    }
    if (compiler.failure != NULL || !compiler_can_print(&compiler, rows.select)) {
        g_propagate_error(error, compiler.failure);
        return FALSE;
    }
    *compiled = (CompiledQuery){ arena_take(context->arena, select_print(rows.select)), compiler.marks,
                                 describe_inferred(&compiler) };
    return TRUE;
}

gboolean
query_compile(QueryContext *context, const Query *query, CompiledQuery *compiled, GError **error)
{
    return compile_whole(context, query, compiled, NULL, error);
}

const char *
query_compile_ties(QueryContext *context, const Query *query, guint skipped, guint more, guint *key_count)
{
    Query wider = *query;
    wider.offset += skipped;
    wider.limit += more - skipped;
    CompiledQuery compiled = { 0 };
    *key_count = 0;
    if (query->limit > 0 && query->order.len > 0 && query->per.len == 0)
        compile_whole(context, &wider, &compiled, key_count, NULL);
    return compiled.sql;
}
