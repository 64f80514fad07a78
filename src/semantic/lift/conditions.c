/*
 * Lifts tests. In SQL a test of a missing value is unknown, and so is its negation; in a query the negation
 * holds. So a negated test is lifted together with a test that its values are there.
 */
#include "base/array.h"
#include "base/text.h"
#include "semantic/lift/lifter.h"

const Formula *
formula_present(Arena *arena, const Formula *value)
{
    return formula_not(arena, formula_op(arena, OP_MISSING, value, NULL));
}

const Formula *
is_above_zero(Arena *arena, const Formula *count)
{
    return formula_op(arena, OP_GREATER, count, formula_number(arena, "0"));
}

gboolean
test_needs_values(const Formula *condition)
{
    if (condition->op == OP_NOT)
        return formula_arg(condition, 0)->op == OP_MISSING;
    return condition->op >= OP_EQUAL && condition->op <= OP_DURING && condition->op != OP_MISSING;
}

gboolean
placed_is_condition(Placed placed)
{
    return placed.expr != NULL && expr_is_condition(placed.expr);
}

static const Profile *
profile_in(const LiftBlock *block, const Formula *value)
{
    return value->op == OP_COLUMN ? profile_of(block->lifter->context->registry, value->column) : NULL;
}

/* A query's `missing` also takes a value such as a blank, which SQL's IS NULL does not. */
static const Formula *
is_null(const LiftBlock *block, const Formula *value, gboolean negated)
{
    Arena *arena = block->arena;
    const Formula *missing = formula_op(arena, OP_MISSING, value, NULL);
    const Profile *profile = profile_in(block, value);
    if (profile == NULL || profile->missing == NULL)
        return negated ? formula_not(arena, missing) : missing;
    if (profile->dates != DATES_NONE)
        return block_refuse(block, "a test that tells a blank date from none");
    const Formula *blank = formula_op(arena, OP_EQUAL, value, formula_text(arena, profile->missing));
    return negated ? formula_or(arena, formula_not(arena, missing), blank)
                   : formula_and(arena, missing, formula_not(arena, blank));
}

static const Formula *
negate_test(const LiftBlock *block, const Formula *test)
{
    const Formula *negation = formula_not(block->arena, test);
    FOR_EACH (const Formula, arg, &test->args) {
        if (value_may_be_missing(block, arg))
            negation = formula_and(block->arena, negation, is_null(block, arg, TRUE));
    }
    return negation;
}

static gboolean
is_literal(const Formula *formula)
{
    return formula->op == OP_NUMBER || formula->op == OP_TEXT;
}

/* `cents > 500` is `amount > 5`. */
static const Formula *
test_of(const LiftBlock *block, Op op, List args)
{
    Arena *arena = block->arena;
    if (args.len < 2)
        return block_refuse(block, "this test");
    Scaled value = scaled_of(arena, args.pdata[0]);
    gboolean rescales =
        value.core != NULL && value.times == 100 && value.over == 1 && value.core->op != OP_DIVIDE;
    List rescaled = list_append(arena, (List){ 0 }, value.core);
    for (guint i = 1; i < args.len; i++) {
        Scaled other = scaled_of(arena, args.pdata[i]);
        rescales = rescales && (other.core == NULL || (other.times == 100 && other.over == 1));
        other.over *= 100;
        rescaled = list_append(arena, rescaled, scaled_formula(arena, other));
    }
    return formula_new(arena, (Formula){ op, rescales ? rescaled : args });
}

/* Whole days are periods. This takes what is left: a fixed moment, or another time of the same kind. */
static const Formula *
comparable_time(const LiftBlock *block, const Formula *time, const Formula *other)
{
    const Registry *registry = block->lifter->context->registry;
    const Column *column = time_source(block, time);
    const Column *other_column = time_source(block, other);
    if (!is_literal(other))
        return column == NULL || other_column == NULL ||
                       profile_of(registry, column)->dates == profile_of(registry, other_column)->dates
                   ? other
                   : block_refuse(block, "a comparison of times that are stored in different ways");
    gboolean is_day = strlen(other->text) < DAY_TEXT_SIZE;
    if (column == NULL || profile_of(registry, column)->dates > DATES_TEXT || day_parse(other->text) == 0 ||
        (is_day && (!block->lifter->dialect->enforces_types || column->type != TYPE_TIMESTAMP)))
        return block_refuse(block, "this test of a time");
    return is_day ? formula_text(block->arena, arena_printf(block->arena, "%s 00:00:00", other->text))
                  : other;
}

static const Formula *
lift_test(LiftBlock *block, Op op, List operands)
{
    List args = { 0 };
    FOR_EACH (const Placed, operand, &operands) {
        const Formula *arg = lift_value(block, *operand);
        if (args.len > 0 && value_is_time(block, args.pdata[0]))
            arg = comparable_time(block, args.pdata[0], arg);
        args = list_append(block->arena, args, arg);
    }
    return test_of(block, op, args);
}

static List
two(Arena *arena, Placed first, Placed second)
{
    return list_append(arena, list_append(arena, (List){ 0 }, arena_copy(arena, &first)),
                       arena_copy(arena, &second));
}

/* `flag = 1`, `flag = 'N'` or `flag = FALSE`; NULL for any other test. */
static const Formula *
lift_flag(LiftBlock *block, Placed flag, const Expr *literal, gboolean negated)
{
    const Profile *profile =
        flag.column != NULL ? profile_of(block->lifter->context->registry, flag.column) : NULL;
    if (profile == NULL || profile->type != TYPE_BOOLEAN || literal == NULL || literal->kind == EXPR_COLUMN)
        return NULL;
    const char *yes = profile->yes != NULL ? profile->yes : "1";
    const char *text = expr_is(literal, "true") ? "1" : expr_is(literal, "false") ? "0" : literal->text;
    gboolean is_unset = g_str_equal(yes, "1") && g_str_equal(text, "0");
    if (!is_unset && !g_str_equal(text, yes))
        return NULL;
    const Formula *test = formula_op(block->arena, OP_IS_TRUE, lift_value(block, flag), NULL);
    return is_unset != negated ? negate_test(block, test) : test;
}

static gboolean
is_constant(Placed placed)
{
    return placed.expr != NULL && placed.expr->kind >= EXPR_STRING && placed.expr->kind <= EXPR_KEYWORD;
}

const Formula *
lift_comparison(LiftBlock *block, const char *operator, Placed left, Placed right, gboolean negated)
{
    static const char *const operators[] = { "=", "<", "<=", ">", ">=", NULL };
    static const char *const mirrored[] = { "=", ">", ">=", "<", "<=" };
    if (g_str_equal(operator, "<>"))
        return lift_comparison(block, "=", left, right, !negated);
    int index = text_choice(operator, operators);
    if (index < 0)
        return block_refuse(block, "%s", operator);
    if (is_constant(left) && !is_constant(right))
        return lift_comparison(block, mirrored[index], right, left, negated);
    const Formula *flag = index == 0 ? lift_flag(block, left, right.expr, negated) : NULL;
    if (flag != NULL)
        return flag;
    Formula test = *lift_test(block, OP_EQUAL + index, two(block->arena, left, right));
    /* NOT (a < b) is a >= b. */
    test.op = OP_EQUAL + (negated && index > 0 ? 5 - index : index);
    const Formula *made = formula_new(block->arena, test);
    return negated && index == 0 ? negate_test(block, made) : made;
}

static const Formula *
lift_is(LiftBlock *block, Placed test, gboolean negated)
{
    Arena *arena = block->arena;
    Placed what = placed_arg(test, 1);
    if (placed_is(what, "true") || placed_is(what, "false")) {
        const Formula *holds = lift_condition(block, placed_arg(test, 0), placed_is(what, "false"));
        return negated ? formula_not(arena, holds) : holds;
    }
    List outer = block->presence;
    block->presence = (List){ 0 };
    const Formula *value = lift_value(block, placed_arg(test, 0));
    const Formula *present = formula_all(arena, block->presence);
    block->presence = outer;
    if (!placed_is(what, "null")) {
        const Formula *equal = lift_comparison(block, "=", placed_arg(test, 0), what, FALSE);
        return !is_constant(what) ? block_refuse(block, "a test that takes two missing values as equal")
               : negated          ? formula_not(arena, equal)
                                  : equal;
    }
    if (present == NULL)
        return is_null(block, value, negated);
    if (!value_is_zero_for_no_rows(block, value))
        present = formula_and(arena, present, is_null(block, value, TRUE));
    return negated ? present : formula_not(arena, present);
}

static const Formula *
lift_among(LiftBlock *block, Placed test, gboolean negated)
{
    Placed second = placed_arg(test, 1);
    if (placed_is(test, "in") && test.expr->args->len == 2 && second.expr != NULL &&
        second.expr->kind == EXPR_QUERY)
        return lift_in_subquery(block, placed_arg(test, 0), second, negated);
    List operands = { 0 };
    for (guint i = 0; i < test.expr->args->len; i++) {
        Placed operand = placed_arg(test, i);
        operands = list_append(block->arena, operands, arena_copy(block->arena, &operand));
    }
    const Formula *among = lift_test(block, placed_is(test, "in") ? OP_IN : OP_BETWEEN, operands);
    return negated ? negate_test(block, among) : among;
}

static const Formula *
lift_plain(LiftBlock *block, Placed test, gboolean negated)
{
    if (test.origin != NULL) {
        const Formula *flag = lift_flag(block, test, &(Expr){ EXPR_KEYWORD, (char *)"true" }, negated);
        return flag != NULL ? flag : block_refuse(block, "a value as a test");
    }
    negated ^= test.expr->negated;
    if (placed_is(test, "exists")) {
        const Formula *exists = lift_exists(block, placed_arg(test, 0));
        return negated ? formula_not(block->arena, exists) : exists;
    }
    if (placed_is(test, "bool_or") || placed_is(test, "bool_and"))
        return lift_any_or_all(block, test, negated);
    const Formula *special = lift_weekdays(block, test);
    special = special != NULL ? special : lift_has_item(block, test);
    if (special != NULL)
        return negated != placed_is(test, "<>") ? negate_test(block, special) : special;
    /* A subquery that gave several rows would have been an error. */
    const Expr *second = placed_arg(test, 1).expr;
    if (placed_is(test, "=") && !negated && second != NULL && second->kind == EXPR_QUERY &&
        !select_aggregates(second->query) && second->query->limit == NULL &&
        block->lifter->dialect->enforces_types)
        return lift_in_subquery(block, placed_arg(test, 0), placed_arg(test, 1), FALSE);
    if (placed_is(test, "is"))
        return lift_is(block, test, negated);
    if (placed_is(test, "in") || placed_is(test, "between"))
        return lift_among(block, test, negated);
    if (placed_is(test, "like") || placed_is(test, "ilike")) {
        const Formula *search = lift_search(block, test);
        return negated ? negate_test(block, search) : search;
    }
    return lift_comparison(block, test.expr->text, placed_arg(test, 0), placed_arg(test, 1), negated);
}

static List
add_operands(Arena *arena, List operands, Placed test, const char *connective)
{
    if (!placed_is(test, connective))
        return list_append(arena, operands, arena_copy(arena, &test));
    return add_operands(arena, add_operands(arena, operands, placed_arg(test, 0), connective),
                        placed_arg(test, 1), connective);
}

gboolean
test_fails_for_zero(const LiftBlock *block, const Formula *test)
{
    if ((test->op != OP_GREATER && test->op != OP_AT_LEAST) || formula_arg(test, 1)->op != OP_NUMBER)
        return FALSE;
    double bound = g_ascii_strtod(formula_arg(test, 1)->text, NULL);
    return (bound > 0 || (bound == 0 && test->op == OP_GREATER)) &&
           value_is_zero_for_no_rows(block, formula_arg(test, 0));
}

static const Formula *
lift_one(LiftBlock *block, Placed test, gboolean negated)
{
    List outer = block->presence;
    block->presence = (List){ 0 };
    const Formula *lifted = lift_plain(block, test, negated);
    if (!test_fails_for_zero(block, lifted))
        lifted = formula_and(block->arena, lifted, formula_all(block->arena, block->presence));
    block->presence = outer;
    return lifted;
}

const Formula *
lift_all(LiftBlock *block, List tests)
{
    const Formula *all = lift_periods(block, &tests);
    FOR_EACH (const Placed, test, &tests) {
        gboolean is_compound = placed_is(*test, "and") || placed_is(*test, "or") || placed_is(*test, "not");
        const Formula *term = term_written_as(block, *test);
        if (term == NULL && !(placed_is(*test, "=") && placed_is_number(placed_arg(*test, 0), 1) &&
                              placed_is_number(placed_arg(*test, 1), 1)))
            term = is_compound ? lift_condition(block, *test, FALSE) : lift_one(block, *test, FALSE);
        all = formula_and(block->arena, all, term);
    }
    return conditions_simplify(block, all);
}

const Formula *
lift_condition(LiftBlock *block, Placed test, gboolean negated)
{
    Arena *arena = block->arena;
    if (!block_take_step(block) || (test.expr == NULL && test.origin == NULL))
        return block_refuse(block, "this test");
    if (placed_is(test, "not"))
        return lift_condition(block, placed_arg(test, 0), !negated);
    gboolean is_or = placed_is(test, "or");
    List operands = add_operands(arena, (List){ 0 }, test, is_or ? "or" : "and");
    if (!is_or && !negated) {
        const Formula *all = lift_all(block, operands);
        return all != NULL ? all : block_refuse(block, "a test that always holds");
    }
    if (operands.len == 1) {
        const Formula *period = lift_periods(block, &operands);
        return period != NULL && period->op == OP_DURING ? negate_test(block, period)
                                                         : lift_one(block, test, TRUE);
    }
    const Formula *lifted = NULL;
    FOR_EACH (const Placed, operand, &operands)
        lifted = (is_or != negated ? formula_or : formula_and)(arena, lifted,
                                                               lift_condition(block, *operand, negated));
    return conditions_simplify(block, lifted);
}
