/* Compiles the values that take a query of their own. */
#include "base/array.h"
#include "semantic/compiler.h"
#include "semantic/tables.h"

static gboolean
gives_one_row(const Query *query)
{
    return query->dimensions.len + query->unshown.len == 0 || (query->limit == 1 && query->per.len == 0);
}

/* As a WITH query, since MySQL takes no LIMIT in a subquery of IN. */
Expr *
compile_subquery(Scope *scope, const Query *query, gboolean may_be_list)
{
    Compiler *compiler = scope->compiler;
    if (!may_be_list && !gives_one_row(query))
        return compiler_fail(compiler,
                             "a query that stands for one value needs a limit of 1, or no dimensions");
    List outputs = { 0 };
    Select *select = compile_select(compiler, query, &outputs);
    const QueryOutput *first = list_at(outputs, 0);
    if (first == NULL || first->keys.len > 1)
        return compiler_fail(compiler, "a query inside a condition must give one value for each row");
    Slot *value = output_value(first);
    List slots = query->distinct ? outputs_slots(compiler->arena, outputs)
                                 : list_append(compiler->arena, (List){ 0 }, value);
    compiler->subqueries++;
    Select *reader = layer_wrap(compiler, select, "chosen", slots);
    select_add_item(reader, value->expr, NULL);
    return sql_subquery(reader);
}

/* The measure is computed for all rows at once, in a query that is grouped by their key. */
static Expr *
join_rollup(Scope *scope, JoinNode *anchor, const Formula *rollup)
{
    Compiler *compiler = scope->compiler;
    Arena *arena = compiler->arena;
    const GPtrArray *identity = table_identity(anchor->table);
    if (identity->len == 0)
        return compiler_fail(compiler, "%s has no key to tell its rows apart", anchor->table->display);
    Query query = { .measures = rollup->args,
                    .all_rows = scope->query->all_rows,
                    .baseline = scope->query->baseline };
    FOR_EACH (const Column, column, identity) {
        Formula key = { OP_COLUMN, .entity = { anchor->table, rollup->related.via }, .column = column,
                        .as_stored = TRUE };
        query.unshown = list_append(arena, query.unshown, formula_new(arena, key));
    }
    List outputs = { 0 };
    Select *select = compile_select(compiler, arena_copy(arena, &query), &outputs);
    if (compiler->failure != NULL)
        return sql_keyword(compiler->tree, "null");
    select_name(select, arena_printf(arena, "per_%s", anchor->table->name));
    Relation *joined = select_join_query(anchor->relation->select, JOIN_OUTER, select, NULL);
    for (guint i = 0; i < identity->len; i++) {
        const Slot *key = output_value(outputs.pdata[i + 1]);
        Expr *equal = sql_operator(
            compiler->tree, "=", sql_column(joined, select_add_item(select, key->expr, key->name)),
            sql_column(anchor->relation, ((const Column *)identity->pdata[i])->name), NULL);
        joined->on = sql_and(compiler->tree, joined->on, equal);
    }
    const Slot *slot = output_value(outputs.pdata[0]);
    Expr *value = sql_column(joined, select_add_item(select, slot->expr, slot->name));
    return measure_is_zero_for_no_rows(compiler->context, formula_arg(rollup, 0))
               ? sql_call(compiler->tree, "coalesce", value, sql_integer(compiler->tree, 0), NULL)
               : value;
}

Expr *
compile_rollup(Scope *scope, const Formula *rollup)
{
    Compiler *compiler = scope->compiler;
    JoinNode *anchor = scope_reach(scope, rollup->entity);
    FOR_EACH (const QueryOutput, known, &anchor->rollups) {
        if (formula_equal(known->formula, rollup))
            return output_value(known)->expr;
    }
    Expr *value = join_rollup(scope, anchor, rollup);
    anchor->rollups = list_append(compiler->arena, anchor->rollups,
                                  output_of_slot(compiler, rollup, slot_new(compiler, value, NULL, TRUE)));
    return value;
}
