/* Takes out of a condition what lifting each of its tests by itself has made needless. */
#include "base/array.h"
#include "semantic/lift/lifter.h"

const Formula *
filter_part(Arena *arena, const Formula *filter, gboolean of_groups)
{
    const Formula *part = NULL;
    List conjuncts = formula_conjuncts(arena, filter);
    FOR_EACH (const Formula, conjunct, &conjuncts)
        part = formula_is_aggregated(conjunct) == of_groups ? formula_and(arena, part, conjunct) : part;
    return part;
}

/* Whether one of `known` is the opposite of `condition`. */
static gboolean
is_denied(Arena *arena, const Formula *condition, List known)
{
    return formulas_find(known, formula_not(arena, condition)) >= 0;
}

/* `a OR (b AND NOT a)` is `a OR b`, and `a AND (b OR NOT a)` is `a AND b`. */
static const Formula *
drop_denied(Arena *arena, const Formula *operand, Op op, List others)
{
    if (operand->op != (op == OP_AND ? OP_OR : OP_AND))
        return operand;
    const Formula *kept = NULL;
    FOR_EACH (const Formula, part, &operand->args) {
        if (!is_denied(arena, part, others))
            kept = (op == OP_AND ? formula_or : formula_and)(arena, kept, part);
    }
    return kept != NULL ? kept : operand;
}

/* Beside a test that fails for a missing value, no other need say that the value is there. */
static gboolean
is_implied(const Formula *test, List others)
{
    if (test->op != OP_NOT || formula_arg(test, 0)->op != OP_MISSING)
        return FALSE;
    const Formula *value = formula_arg(formula_arg(test, 0), 0);
    FOR_EACH (const Formula, other, &others) {
        if (other->op != OP_NOT && test_needs_values(other) && formula_equal(formula_arg(other, 0), value))
            return TRUE;
    }
    return FALSE;
}

/* A blank is missing, so `missing OR = ''` is `missing`, and `NOT missing AND NOT = ''` is `NOT missing`. */
static gboolean
is_about_blank(const LiftBlock *block, const Formula *test, Op op, List others)
{
    const Formula *equal = op == OP_AND ? formula_not(block->arena, test) : test;
    if (equal->op != OP_EQUAL || formula_arg(equal, 0)->op != OP_COLUMN ||
        formula_arg(equal, 1)->op != OP_TEXT)
        return FALSE;
    const Formula *value = formula_arg(equal, 0);
    const Formula *present = formula_present(block->arena, value);
    return g_strcmp0(profile_of(block->lifter->context->registry, value->column)->missing,
                     formula_arg(equal, 1)->text) == 0 &&
           formulas_find(others, op == OP_AND ? present : formula_not(block->arena, present)) >= 0;
}

const Formula *
conditions_simplify(const LiftBlock *block, const Formula *condition)
{
    if (condition == NULL || (condition->op != OP_AND && condition->op != OP_OR))
        return condition;
    Op op = condition->op;
    List operands = { 0 };
    FOR_EACH (const Formula, operand, &condition->args)
        operands =
            list_append(block->arena, operands, drop_denied(block->arena, operand, op, condition->args));
    const Formula *simple = NULL;
    FOR_EACH (const Formula, operand, &operands) {
        if (!(op == OP_AND && is_implied(operand, operands)) && !is_about_blank(block, operand, op, operands))
            simple = (op == OP_AND ? formula_and : formula_or)(block->arena, simple, operand);
    }
    return simple;
}
