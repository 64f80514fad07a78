/* Lifts aggregates. One over a CASE is a measure with a condition, and one over a LEFT JOIN a rollup. */
#include <math.h>

#include "base/array.h"
#include "semantic/lift/lifter.h"

/* The value that an aggregate's argument has where `condition` holds. Either may be NULL: always, and 1. */
typedef struct {
    const Formula *condition;
    Placed value;
} CaseBranch;

typedef struct {
    Op op;
    Placed argument;
    Placed filter; /* it has no `expr` if there is none */
    int percent;
} AggregateCall;

static gboolean
read_call(Placed call, AggregateCall *read)
{
    static const struct {
        const char *function;
        Op op;
    } functions[] = { { "count", OP_COUNT },
                      { "sum", OP_SUM },
                      { "total", OP_SUM },
                      { "avg", OP_AVERAGE },
                      { "min", OP_MINIMUM },
                      { "max", OP_MAXIMUM },
                      { "percentile_cont", OP_PERCENTILE } };
    for (gsize i = 0; i < G_N_ELEMENTS(functions); i++)
        read->op = placed_is(call, functions[i].function) ? functions[i].op : read->op;
    guint count = call.expr->args->len;
    if (read->op == 0 || count == 0)
        return FALSE;
    if (placed_is(placed_arg(call, count - 1), "filter"))
        read->filter = placed_arg(placed_arg(call, --count), 0);
    read->argument = placed_arg(call, 0);
    if (call.expr->distinct && read->op == OP_COUNT)
        read->op = OP_COUNT_DISTINCT;
    if (read->op != OP_PERCENTILE)
        return count == 1 && (!call.expr->distinct || (read->op != OP_SUM && read->op != OP_AVERAGE));
    const Expr *fraction = read->argument.expr;
    const Expr *sorted = count == 2 ? expr_arg(expr_arg(call.expr, 1), 0) : NULL;
    if (fraction == NULL || fraction->kind != EXPR_NUMBER || sorted == NULL || sorted->descending)
        return FALSE;
    double percent = 100 * g_ascii_strtod(fraction->text, NULL);
    read->percent = (int)lround(CLAMP(percent, 0, 100));
    read->argument = place(sorted, call.frame);
    return fabs(percent - read->percent) < 1e-9;
}

static List
add_branch(Arena *arena, List branches, const Formula *condition, Placed value)
{
    CaseBranch branch = { condition, value };
    return placed_is(value, "null") ? branches : list_append(arena, branches, arena_copy(arena, &branch));
}

static gboolean
is_choice(Placed value)
{
    return placed_is(value, "case") ||
           ((placed_is(value, "if") || placed_is(value, "iif")) && value.expr->args->len == 3);
}

static List
split_cases(LiftBlock *block, Placed value)
{
    static GPtrArray no_args;
    static const Expr zero = { EXPR_NUMBER, (char *)"0", .args = &no_args };
    static const Expr one = { EXPR_NUMBER, (char *)"1", .args = &no_args };
    Arena *arena = block->arena;
    if (placed_is(value, "cast") &&
        (is_choice(placed_arg(value, 0)) || placed_is_condition(placed_arg(value, 0))) &&
        placed_is_whole(placed_arg(value, 0)))
        value = placed_arg(value, 0);
    if (placed_is_condition(value))
        return add_branch(
            arena, add_branch(arena, (List){ 0 }, lift_condition(block, value, FALSE), (Placed){ &one }),
            lift_condition(block, value, TRUE), (Placed){ &zero });
    if (!is_choice(value))
        return add_branch(arena, (List){ 0 }, NULL, value);
    List branches = { 0 };
    const Formula *none_before = NULL;
    guint i = value.expr->has_operand;
    for (; i + 1 < value.expr->args->len; i += 2) {
        const Formula *test = value.expr->has_operand ? lift_comparison(block, "=", placed_arg(value, 0),
                                                                        placed_arg(value, i), FALSE)
                                                      : lift_condition(block, placed_arg(value, i), FALSE);
        branches =
            add_branch(arena, branches, formula_and(arena, none_before, test), placed_arg(value, i + 1));
        none_before = formula_and(arena, none_before, formula_not(arena, test));
    }
    return i < value.expr->args->len ? add_branch(arena, branches, none_before, placed_arg(value, i))
                                     : branches;
}

/* Whether some branch takes each row. */
static gboolean
covers_all(LiftBlock *block, Placed argument, List branches)
{
    const CaseBranch *first = list_at(branches, 0);
    const CaseBranch *second = list_at(branches, 1);
    if (is_choice(argument))
        return branches.len == (argument.expr->args->len - argument.expr->has_operand) / 2 + 1;
    return first != NULL && (first->condition == NULL ||
                             (second != NULL &&
                              formula_equal(second->condition, formula_not(block->arena, first->condition))));
}

static gboolean
is_root_key(const LiftBlock *block, const Formula *value)
{
    List hops = { 0 };
    return block->root->table != NULL &&
           formula_identifies(block->lifter->context, block->root->table, value, &hops) && hops.len == 0;
}

static const Formula *
count_rows(LiftBlock *block, const Formula *condition)
{
    return formula_where(block->arena, formula_aggregate(block->arena, OP_COUNT, block->root->table, NULL),
                         condition);
}

/* A 0 in place of a missing value adds nothing to a sum. */
static Placed
without_zero(Placed value)
{
    gboolean has_zero = (placed_is(value, "coalesce") || placed_is(value, "ifnull")) &&
                        value.expr->args->len == 2 && placed_is_number(placed_arg(value, 1), 0);
    return has_zero ? placed_arg(value, 0) : value;
}

static const Formula *
aggregate_branch(LiftBlock *block, const AggregateCall *call, const CaseBranch *branch)
{
    Arena *arena = block->arena;
    Placed argument = call->op == OP_SUM ? without_zero(branch->value) : branch->value;
    block->reads_zero |= argument.expr != branch->value.expr;
    if (argument.expr != NULL && argument.expr->kind == EXPR_STAR)
        return count_rows(block, branch->condition);
    List outer = block->presence;
    block->presence = (List){ 0 };
    LiftedColumn counted = { .source = argument };
    gboolean counts_periods = call->op == OP_COUNT_DISTINCT && argument.expr != NULL &&
                              lift_time(block, argument, TRUE, &counted) && !counted.is_partial;
    const Formula *value = counts_periods ? counted.formulas.pdata[0] : lift_value(block, argument);
    const Formula *condition = branch->condition;
    if (call->op != OP_SUM)
        condition = formula_and(arena, condition, formula_all(arena, block->presence));
    block->presence = outer;

    Scaled scaled = scaled_of(arena, value);
    if (scaled.core == NULL && call->op == OP_SUM)
        return arithmetic(arena, OP_MULTIPLY, value, count_rows(block, condition));
    if (call->op == OP_COUNT ? !value_may_be_missing(block, value)
                             : call->op == OP_COUNT_DISTINCT && is_root_key(block, value))
        return count_rows(block, condition);
    if (scaled.core == NULL || scaled.times / scaled.over <= 0)
        scaled = (Scaled){ value, 1, 1 };
    Formula aggregate = *formula_aggregate(arena, call->op, block->root->table, scaled.core);
    aggregate.count = call->percent;
    scaled.core = formula_where(arena, formula_new(arena, aggregate), condition);
    return call->op < OP_SUM ? scaled.core : scaled_formula(arena, scaled);
}

static const Formula *
sum_branches(LiftBlock *block, const AggregateCall *call, List branches, const Formula *filter)
{
    const Formula *sum = NULL;
    FOR_EACH (const CaseBranch, branch, &branches) {
        block->reads_zero |= placed_is_number(branch->value, 0);
        if (placed_is_number(branch->value, 0))
            continue;
        CaseBranch kept = { formula_and(block->arena, filter, branch->condition), branch->value };
        const Formula *part = aggregate_branch(block, &(AggregateCall){ call->op }, &kept);
        sum = sum != NULL ? arithmetic(block->arena, OP_ADD, sum, part) : part;
    }
    return sum != NULL ? sum : block_refuse(block, "a sum of nothing");
}

/* SQL's sum is NULL unless some row gives it a value. `counted` are the rows that some branch takes. */
static void
add_sum_presence(LiftBlock *block, List branches, const Formula *filter, const Formula *counted)
{
    Arena *arena = block->arena;
    const Formula *any = NULL;
    gboolean may_miss = FALSE;
    FOR_EACH (const CaseBranch, branch, &branches) {
        CaseBranch own = { formula_and(arena, filter, branch->condition), without_zero(branch->value) };
        const Formula *count = own.value.expr == branch->value.expr
                                   ? aggregate_branch(block, &(AggregateCall){ OP_COUNT }, &own)
                                   : count_rows(block, own.condition);
        may_miss |= !formula_equal(count, count_rows(block, own.condition));
        any = formula_or(arena, any, is_above_zero(arena, count));
    }
    if (may_miss || counted != NULL || block->keys.len == 0)
        block->presence = list_append(arena, block->presence,
                                      may_miss ? any : is_above_zero(arena, count_rows(block, counted)));
}

static const Formula *
move_counts(Arena *arena, const Formula *test, FormulaChange move, gpointer data)
{
    if (test->op == OP_GREATER)
        return is_above_zero(arena, move(formula_arg(test, 0), data));
    const Formula *any = NULL;
    for (guint i = 0; test->op == OP_OR && i < test->args.len; i++)
        any = formula_or(arena, any, move_counts(arena, formula_arg(test, i), move, data));
    return any != NULL ? any : move(test, data);
}

void
add_moved_presence(LiftBlock *block, List presence, FormulaChange move, gpointer data)
{
    FOR_EACH (const Formula, test, &presence)
        block->presence =
            list_append(block->arena, block->presence, move_counts(block->arena, test, move, data));
}

/* Over the rows of the block's root. */
static const Formula *
aggregate_rows(LiftBlock *block, const AggregateCall *call, const Formula *filter)
{
    Arena *arena = block->arena;
    if (call->filter.expr != NULL || call->filter.origin != NULL)
        filter = formula_and(arena, filter, lift_condition(block, call->filter, FALSE));
    List branches = split_cases(block, call->argument);
    const Formula *counted = NULL;
    gboolean are_numbers = TRUE;
    FOR_EACH (const CaseBranch, branch, &branches) {
        counted = formula_or(arena, counted, branch->condition);
        are_numbers &= branch->value.expr != NULL && branch->value.expr->kind == EXPR_NUMBER;
    }
    counted = formula_and(arena, filter, covers_all(block, call->argument, branches) ? NULL : counted);
    if (call->op == OP_SUM || (call->op == OP_AVERAGE && branches.len > 1 && are_numbers)) {
        const Formula *sum = sum_branches(block, &(AggregateCall){ OP_SUM }, branches, filter);
        if (call->op == OP_AVERAGE)
            return arithmetic(arena, OP_DIVIDE, sum, count_rows(block, counted));
        add_sum_presence(block, branches, filter, counted);
        return sum;
    }
    if (branches.len != 1)
        return block_refuse(block, "this aggregate of a CASE");
    return aggregate_branch(block, call,
                            &(CaseBranch){ counted, ((const CaseBranch *)branches.pdata[0])->value });
}

const Formula *
lift_aggregate(LiftBlock *block, Placed call)
{
    AggregateCall read = { 0 };
    if (!read_call(call, &read) || call.frame != block->grouped)
        return block_refuse(block, "%s", call.expr->text);
    gboolean counts_rows = read.op != OP_COUNT_DISTINCT && read.op != OP_MINIMUM && read.op != OP_MAXIMUM;
    const FromItem *child = optional_child_read(block, call);
    if (child == NULL) {
        block->counts_rows |= counts_rows;
        return block->lists_root ? block_refuse(block, "a join that repeats rows")
                                 : aggregate_rows(block, &read, NULL);
    }
    if (!needs_optional_child(block, read.argument) && !needs_optional_child(block, read.filter))
        return block_refuse(block, "an aggregate that counts the rows which have no partner");
    LiftBlock of_child = *block;
    of_child.reads_zero = FALSE;
    of_child.root = child;
    of_child.presence = of_child.keys = (List){ 0 };
    const Formula *measure = aggregate_rows(&of_child, &read, lift_partners(&of_child, block->root));
    if (counts_rows && block_fan_outs(block, child) > 0)
        return block_refuse(block, "a join that repeats rows of %s", child->table->display);
    return roll_up(block, &of_child, measure);
}

const Formula *
lift_any_or_all(LiftBlock *block, Placed call, gboolean negated)
{
    gboolean is_any = placed_is(call, "bool_or");
    if (call.expr->args->len != 1 || call.expr->window != NULL || call.frame != block->grouped ||
        optional_child_read(block, call) != NULL || block->lists_root)
        return block_refuse(block, "%s", call.expr->text);
    const Formula *zero = formula_number(block->arena, "0");
    const Formula *deciding = lift_condition(block, placed_arg(call, 0), !is_any);
    const Formula *decided = is_above_zero(block->arena, count_rows(block, deciding));
    if (is_any != negated)
        return decided;
    /* Where every test is unknown, so is the aggregate. */
    const Formula *other = lift_condition(block, placed_arg(call, 0), is_any);
    return formula_and(block->arena, formula_op(block->arena, OP_EQUAL, count_rows(block, deciding), zero),
                       is_above_zero(block->arena, count_rows(block, other)));
}
