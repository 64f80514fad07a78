/* Keeps a formula's constant factors outermost, so that it has one form however the SQL scaled it. */
#include <math.h>

#include "semantic/lift/lifter.h"

static gboolean
is_near(double a, double b)
{
    return fabs(a - b) <= 1e-12 * fabs(b);
}

Scaled
scaled_of(Arena *arena, const Formula *formula)
{
    const Formula *first = formula_arg(formula, 0);
    const Formula *second = formula_arg(formula, 1);
    if (formula->op == OP_NUMBER)
        return (Scaled){ NULL, formula_to_double(formula), 1 };
    if (formula->op == OP_PERCENT_OF)
        return (Scaled){ formula_op(arena, OP_DIVIDE, first, second), 100, 1 };
    Scaled scaled = { formula, 1, 1 };
    if (formula->op == OP_MULTIPLY && first->op == OP_NUMBER) {
        scaled = scaled_of(arena, second);
        scaled.times *= formula_to_double(first);
    } else if (formula->op == OP_DIVIDE && second->op == OP_NUMBER && formula_to_double(second) != 0) {
        scaled = scaled_of(arena, first);
        scaled.over *= formula_to_double(second);
    }
    return scaled;
}

const Formula *
scaled_formula(Arena *arena, Scaled scaled)
{
    const Formula *core = scaled.core;
    double ratio = scaled.times / scaled.over;
    if (core == NULL)
        return formula_of_double(arena, ratio);
    if (is_near(ratio, 1))
        return core;
    if (is_near(ratio, 100) && core->op == OP_DIVIDE)
        return formula_op(arena, OP_PERCENT_OF, formula_arg(core, 0), formula_arg(core, 1));
    if (fabs(ratio) < 1 && scaled.over != 1 && is_near(round(1 / ratio), 1 / ratio))
        return formula_op(arena, OP_DIVIDE, core, formula_of_double(arena, round(1 / ratio)));
    if (scaled.over == 1 || is_near(round(ratio), ratio))
        return formula_op(arena, OP_MULTIPLY, formula_of_double(arena, ratio), core);
    return formula_op(arena, OP_DIVIDE, scaled_formula(arena, (Scaled){ core, scaled.times, 1 }),
                      formula_of_double(arena, scaled.over));
}

static Scaled
quotient(Arena *arena, Scaled left, Scaled right)
{
    Scaled scaled = { left.core, left.times * right.over, left.over * right.times };
    if (right.core == NULL)
        return scaled;
    if (formula_is_total(right.core) && formula_equal(formula_arg(right.core, 0), left.core))
        return (Scaled){ formula_new(arena, (Formula){ OP_SHARE, right.core->args }), scaled.times,
                         scaled.over * 100 };
    if (left.core == NULL)
        return (Scaled){ formula_op(arena, OP_DIVIDE, scaled_formula(arena, scaled), right.core), 1, 1 };
    scaled.core = formula_op(arena, OP_DIVIDE, left.core, right.core);
    return scaled;
}

const Formula *
arithmetic(Arena *arena, Op op, const Formula *left, const Formula *right)
{
    Scaled a = scaled_of(arena, left);
    Scaled b = scaled_of(arena, right);
    /* 100 * (a / b - 1) is a percentage less 100. */
    if (op == OP_MULTIPLY && (a.core == NULL) != (b.core == NULL)) {
        const Formula *factor = a.core == NULL ? left : right;
        const Formula *other = a.core == NULL ? right : left;
        if (other->op == OP_SUBTRACT && formula_arg(other, 0)->op == OP_DIVIDE &&
            formula_arg(other, 1)->op == OP_NUMBER)
            return formula_op(arena, OP_SUBTRACT, arithmetic(arena, op, factor, formula_arg(other, 0)),
                              arithmetic(arena, op, factor, formula_arg(other, 1)));
    }
    if (op == OP_MULTIPLY) {
        const Formula *core = a.core == NULL   ? b.core
                              : b.core == NULL ? a.core
                                               : formula_op(arena, op, a.core, b.core);
        return scaled_formula(arena, (Scaled){ core, a.times * b.times, a.over * b.over });
    }
    if (op == OP_DIVIDE)
        return b.times != 0 ? scaled_formula(arena, quotient(arena, a, b))
                            : formula_op(arena, op, left, right);
    if (a.core == NULL && b.core == NULL)
        return formula_of_double(arena, op == OP_ADD ? a.times + b.times : a.times - b.times);
    if (a.core == NULL || b.core == NULL || !is_near(a.times / a.over, b.times / b.over))
        return formula_op(arena, op, left, right);
    return scaled_formula(arena, (Scaled){ formula_op(arena, op, a.core, b.core), a.times, a.over });
}
