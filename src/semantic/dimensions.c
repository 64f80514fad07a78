/* Compiles the dimensions that are sorted by one value and shown as another. */
#include "base/array.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"
#include "semantic/tables.h"

static QueryOutput *
output_of(const Compiler *compiler, const Formula *formula, List keys, List shown)
{
    QueryOutput output = { formula, keys, shown };
    return arena_copy(compiler->arena, &output);
}

static List
one_slot(Compiler *compiler, Expr *expr, const char *name)
{
    return list_append(compiler->arena, (List){ 0 }, slot_new(compiler, expr, name, TRUE));
}

/* Two customers of one name stay two rows. */
static QueryOutput *
compile_row(Scope *scope, const Formula *row)
{
    Compiler *compiler = scope->compiler;
    const Table *table = row->entity.table;
    List labels = table_labels(compiler->arena, table);
    const JoinNode *node = labels.len > 0 ? scope_reach(scope, row->entity) : NULL;
    List keys = { 0 };
    FOR_EACH (const Column, column, table_identity(table)) {
        gboolean may_be_null = node != NULL && node->optional;
        Expr *key = node != NULL ? sql_column(node->relation, column->name)
                                 : scope_column(scope, row->entity, column, &may_be_null);
        keys =
            list_append(compiler->arena, keys,
                        slot_new(compiler, key, label_heading(compiler->context, row, column), may_be_null));
    }
    List shown = { 0 };
    FOR_EACH (const Column, column, &labels) {
        Slot *slot =
            slot_new(compiler, sql_column(node->relation, column->name),
                     label_heading(compiler->context, row, column), node->optional || column->nullable);
        shown = list_append(compiler->arena, shown, slot);
    }
    if (keys.len == 0 && shown.len == 0)
        keys = one_slot(compiler, compiler_fail(compiler, "%s has neither a key nor a label", table->display),
                        "none");
    return output_of(compiler, row, keys.len > 0 ? keys : shown, shown.len > 0 ? shown : keys);
}

static QueryOutput *
compile_named_part(Scope *scope, const Formula *part, const char *const *names)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    Expr *number = compile_date_part(scope, part);
    Expr *name = sql_switch(tree, number);
    for (int i = 0; names[i] != NULL; i++)
        switch_add_case(name, sql_integer(tree, i + 1), sql_string(tree, names[i]));
    const char *heading = formula_heading(compiler->context, part);
    return output_of(compiler, part,
                     one_slot(compiler, number, arena_printf(compiler->arena, "%s_number", heading)),
                     one_slot(compiler, name, heading));
}

static QueryOutput *
compile_bucket(Scope *scope, const Formula *bucket)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    scope_require_number(scope, formula_arg(bucket, 0), "be put in bands");
    Expr *value = compile_value(scope, formula_arg(bucket, 0));
    guint last = bucket->args.len - 1;
    Expr *has_value = sql_is_null(tree, value, TRUE);
    Expr *number = sql_case(tree, has_value, sql_integer(tree, last), NULL);
    Expr *name = sql_case(tree, has_value, sql_string(tree, band_name(compiler->arena, bucket, last)), NULL);
    for (guint band = last; band-- > 0;) {
        const Formula *edge = formula_arg(bucket, band + 1);
        gboolean is_inside = edge->op == OP_ABOVE;
        Expr *test = sql_operator(tree, is_inside ? "<=" : "<", value,
                                  compile_value(scope, is_inside ? formula_arg(edge, 0) : edge), NULL);
        number = sql_case(tree, test, sql_integer(tree, band), number);
        name = sql_case(tree, test, sql_string(tree, band_name(compiler->arena, bucket, band)), name);
    }
    return output_of(compiler, bucket, one_slot(compiler, number, "band"),
                     one_slot(compiler, name, formula_heading(compiler->context, bucket)));
}

static QueryOutput *
compile_bin(Scope *scope, const Formula *bin)
{
    Compiler *compiler = scope->compiler;
    scope_require_number(scope, formula_arg(bin, 0), "be put in bands");
    Expr *width = compile_value(scope, formula_arg(bin, 1));
    Expr *band = sql_call(compiler->tree, "floor",
                          compile_quotient(compiler, compile_value(scope, formula_arg(bin, 0)), width), NULL);
    List slots = one_slot(compiler, sql_operator(compiler->tree, "*", band, width, NULL),
                          formula_heading(compiler->context, bin));
    return output_of(compiler, bin, slots, slots);
}

/* A code is shown with what it means, or as itself if nobody has said. */
static QueryOutput *
compile_code(Scope *scope, const Formula *column, const GPtrArray *codes)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    const char *heading = formula_heading(compiler->context, column);
    Expr *code = compile_stored(scope, column);
    Expr *meaning = sql_switch(tree, code);
    FOR_EACH (const CodeMeaning, known, codes) {
        switch_add_case(meaning, sql_value_of(tree, column->column, known->code),
                        sql_string(tree, known->meaning));
    }
    meaning = sql_call(tree, "coalesce", meaning,
                       sql_template(tree, compiler->dialect->values.to_text, code, NULL), NULL);
    List keys = one_slot(compiler, code, heading);
    return output_of(
        compiler, column, keys,
        list_concat(compiler->arena, keys,
                    one_slot(compiler, meaning, arena_printf(compiler->arena, "%s_name", heading))));
}

QueryOutput *
compile_dimension(Scope *scope, const Formula *formula)
{
    const Formula *column = formula->op == OP_COLUMN ? scope_plain_column(scope, formula) : NULL;
    const GPtrArray *codes =
        column != NULL ? profile_of(scope->compiler->context->registry, column->column)->codes : NULL;
    if (codes != NULL && codes->len > 0)
        return compile_code(scope, formula, codes);
    if (formula->op == OP_PART && (formula->part == PART_WEEKDAY || formula->part == PART_MONTH))
        return compile_named_part(scope, formula, formula->part == PART_MONTH ? month_names : weekday_names);
    return formula->op == OP_ROW      ? compile_row(scope, formula)
           : formula->op == OP_BUCKET ? compile_bucket(scope, formula)
           : formula->op == OP_BIN    ? compile_bin(scope, formula)
                                      : NULL;
}
