/* Lifts an expression to a formula that has the same value. */
#include "base/array.h"
#include "base/text.h"
#include "semantic/lift/lifter.h"
#include "semantic/measure.h"
#include "sql/wordlist.h"

const char whole_type_names[] = " bigint int int2 int4 int8 integer signed smallint unsigned ";
const char fraction_type_names[] = " dec decimal double float float4 float8 numeric real ";

gboolean
expr_has_type(const Expr *expr, const char *types)
{
    const char *type = expr->type_name;
    return type != NULL && wordlist_has(types, type, strcspn(type, " ("));
}

static gboolean
casts_to(Placed cast, const char *types)
{
    return placed_is(cast, "cast") && expr_has_type(cast.expr, types);
}

gboolean
column_may_be_null(const Column *column)
{
    return column->nullable && !array_has(column->table->primary_key, column);
}

gboolean
placed_is_whole(Placed value)
{
    const Expr *expr = value.expr;
    if (value.origin != NULL && value.column == NULL)
        return placed_is_whole(
            ((const LiftedColumn *)value.origin->lifted->columns.pdata[value.index])->source);
    const Column *column = value.column != NULL || expr == NULL ? value.column : expr->column;
    if (column != NULL || expr == NULL)
        return column == NULL || column->type == TYPE_INTEGER || column->type == TYPE_BOOLEAN;
    if (expr->kind == EXPR_NUMBER)
        return strpbrk(expr->text, ".eE") == NULL;
    if (expr->kind == EXPR_QUERY)
        return expr->query->items->len == 0 || placed_is_whole((Placed){ expr->query->items->pdata[0] });
    if (expr_is(expr, "cast"))
        return !casts_to(value, fraction_type_names);
    if (expr_is(expr, "count") || expr_is_condition(expr))
        return TRUE;
    if (expr->kind == EXPR_CALL &&
        wordlist_has(" avg date_part extract julianday percentile_cont round total ", expr->text,
                     strlen(expr->text)))
        return FALSE;
    gboolean is_whole = TRUE;
    for (guint i = 0; i < (expr_is(expr, "nullif") ? 1 : expr->args->len); i++) {
        Placed arg = placed_arg(value, i);
        /* Days between dates are whole too. */
        gboolean is_date = arg.column != NULL && !value_type_is_number(arg.column->type);
        is_whole = is_whole && (is_date || (arg.expr != NULL && arg.expr->is_option) || placed_is_whole(arg));
    }
    return is_whole;
}

static gboolean
row_may_be_absent(const LiftBlock *block, Entity entity)
{
    List hops = block->is_term || block->root->table == NULL ? (List){ 0 } : entity_hops(block, entity);
    FOR_EACH (const JoinedKey, join, &block->joins) {
        if (join->optional != NULL && join->optional != block->root &&
            block_last_step(block, join->optional)->is_optional &&
            hops_start_with(hops, block_hops(block, block->root, join->optional)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
result_may_be_missing(const LiftedSelect *select, const Formula *output)
{
    FOR_EACH (const LiftedColumn, column, &select->columns) {
        if (column->formulas.len == 1 && formula_equal(column->formulas.pdata[0], output))
            return column->may_be_missing;
    }
    return TRUE;
}

gboolean
value_may_be_missing(const LiftBlock *block, const Formula *value)
{
    if (value->op == OP_COLUMN)
        return column_may_be_null(value->column) || row_may_be_absent(block, value->entity);
    if (value->op <= OP_TODAY || value->op == OP_COUNT || value->op == OP_COUNT_DISTINCT)
        return FALSE;
    if (value->op == OP_RESULT)
        return result_may_be_missing(
            block->root->lifted,
            list_at(query_outputs(block->arena, &block->root->lifted->query), value->count));
    if (value->op == OP_WHERE || value->op == OP_ROLLUP)
        return !measure_is_zero_for_no_rows(block->lifter->context, formula_arg(value, 0));
    gboolean passes_on = (value->op >= OP_SUM && value->op <= OP_PERCENTILE && block->keys.len > 0) ||
                         (value->op >= OP_GRAIN && value->op <= OP_MULTIPLY) ||
                         (value->op == OP_DIVIDE && formula_arg(value, 1)->op == OP_NUMBER);
    gboolean may = !passes_on;
    FOR_EACH (const Formula, arg, &value->args)
        may = may || value_may_be_missing(block, arg);
    return may;
}

static const Formula *
lift_table_column(const LiftBlock *block, Placed value)
{
    Formula column = { OP_COLUMN, .entity = block_entity(block, value.origin), .column = value.column };
    guint scale = profile_of(block->lifter->context->registry, value.column)->scale;
    return scaled_formula(block->arena, (Scaled){ formula_new(block->arena, column), scale, 1 });
}

static const Formula *
lift_literal(const LiftBlock *block, const Expr *literal)
{
    if (literal_goes_stale(block, literal))
        return block_refuse(block, "a date that moves with the question's words, outside any period");
    const char *text = arena_printf(block->arena, "%s", literal->text);
    if (literal->kind == EXPR_STRING && literal->args->len == 0)
        return formula_text(block->arena, text);
    return text_is_number(text) ? formula_number(block->arena, text) : block_refuse(block, "this constant");
}

static const Formula *
lift_operand(LiftBlock *block, Placed operand)
{
    const Formula *value = lift_value(block, operand);
    if (value_is_time(block, value))
        return block_refuse(block, "this arithmetic on dates");
    return value;
}

static const Formula *
lift_arithmetic(LiftBlock *block, Op op, Placed value)
{
    Placed left = placed_arg(value, 0);
    Placed right = placed_arg(value, 1);
    if (value.expr->args->len == 1)
        return arithmetic(block->arena, OP_MULTIPLY,
                          formula_of_double(block->arena, op == OP_SUBTRACT ? -1 : 1),
                          lift_operand(block, left));
    if (op == OP_DIVIDE && block->lifter->dialect->values.division_drops_fraction && placed_is_whole(value))
        return block_refuse(block, "a division that drops the fraction");
    if (op == OP_DIVIDE && placed_is(right, "nullif") && placed_is_number(placed_arg(right, 1), 0))
        right = placed_arg(right, 0);
    const Formula *first = lift_operand(block, left);
    return arithmetic(block->arena, op, first, lift_operand(block, right));
}

gboolean
value_is_zero_for_no_rows(const LiftBlock *block, const Formula *value)
{
    const Formula *core = scaled_of(block->arena, value).core;
    return core != NULL && measure_is_zero_for_no_rows(block->lifter->context,
                                                       core->op == OP_ROLLUP ? formula_arg(core, 0) : core);
}

static const Formula *
lift_fallback(LiftBlock *block, Placed call)
{
    List presence = block->presence;
    const Formula *value = lift_value(block, placed_arg(call, 0));
    if (placed_is_number(placed_arg(call, 1), 0) && value_is_zero_for_no_rows(block, value)) {
        block->reads_zero |= block->presence.len > presence.len;
        block->presence = presence;
    } else if (value_may_be_missing(block, value) || block->presence.len > presence.len) {
        return block_refuse(block, "a value that stands in for a missing one");
    }
    return value;
}

/* A query takes such a value as missing by itself. */
static gboolean
blanks_missing_value(const LiftBlock *block, Placed call)
{
    const Column *column = placed_arg(call, 0).column;
    const Expr *blank = placed_arg(call, 1).expr;
    return placed_is(call, "nullif") && column != NULL && blank != NULL && blank->args->len == 0 &&
           g_strcmp0(profile_of(block->lifter->context->registry, column)->missing, blank->text) == 0;
}

static gboolean
divides_by(Placed value, Placed divisor)
{
    if (placed_is(value, "*"))
        return divides_by(placed_arg(value, 0), divisor) || divides_by(placed_arg(value, 1), divisor);
    return placed_is(value, "/") && placed_are_alike(placed_arg(value, 1), divisor);
}

Placed
guarded_quotient(Placed choice)
{
    Placed test = placed_arg(choice, 0);
    if (!placed_is(choice, "case") || choice.expr->has_operand || choice.expr->args->len > 3 ||
        !(placed_is(test, "=") || placed_is(test, "<>")) || !placed_is_number(placed_arg(test, 1), 0))
        return (Placed){ 0 };
    Placed quotient = placed_arg(choice, placed_is(test, "=") ? 2 : 1);
    Placed other = placed_arg(choice, placed_is(test, "=") ? 1 : 2);
    gboolean is_null = placed_is(other, "null") || (other.expr == NULL && other.origin == NULL);
    return is_null && divides_by(quotient, placed_arg(test, 0)) ? quotient : (Placed){ 0 };
}

static const Formula *
lift_call(LiftBlock *block, Placed call)
{
    static const char *const signs[] = { "+", "-", "*", "/", NULL };
    const Expr *expr = call.expr;
    Placed first = placed_arg(call, 0);
    int sign = expr->kind == EXPR_OPERATOR ? text_choice(expr->text, signs) : -1;
    if (sign >= 0)
        return lift_arithmetic(block, OP_ADD + sign, call);
    if (guarded_quotient(call).expr != NULL)
        return lift_value(block, guarded_quotient(call));
    if (expr->window != NULL)
        return lift_window(block, call);
    if (expr_is_aggregate(expr))
        return lift_aggregate(block, call);
    if ((expr_is(expr, "coalesce") || expr_is(expr, "ifnull")) && expr->args->len == 2)
        return lift_fallback(block, call);
    if (blanks_missing_value(block, call) ||
        (casts_to(call, fraction_type_names) &&
         (strchr(expr->type_name, '(') == NULL || placed_is_whole(first))) ||
        (casts_to(call, whole_type_names) && placed_is_whole(first)))
        return lift_operand(block, first);
    return block_refuse(block, "%s", expr->text);
}

static const Formula *
lift_any(LiftBlock *block, Placed value)
{
    if (value.origin != NULL && value.origin->block != block->root->block)
        return block_refuse(block, "a subquery that reads the outer row in this way");
    if (value.origin != NULL)
        return value.column != NULL ? lift_table_column(block, value) : lift_subquery_column(block, value);
    if (value.expr == NULL)
        return block_refuse(block, "a call that lacks an argument");
    if (value.expr->kind == EXPR_STRING || value.expr->kind == EXPR_NUMBER)
        return lift_literal(block, value.expr);
    if (value.expr->kind == EXPR_QUERY)
        return lift_subquery(block, value);
    LiftedColumn time = { 0 };
    if (lift_time(block, value, FALSE, &time))
        return time.formulas.pdata[0];
    return lift_call(block, value);
}

const Formula *
lift_value(LiftBlock *block, Placed value)
{
    if (!block_take_step(block))
        return block_refuse(block, "this value");
    const Formula *term = placed_is_condition(value) ? NULL : term_written_as(block, value);
    return term != NULL ? term : lift_any(block, value);
}
