/* Lifts what is shown, grouped by or sorted by. There SQL may round a value, or spell it in its own way. */
#include "base/array.h"
#include "base/text.h"
#include "semantic/lift/lifter.h"

#define MAX_PLACES 12

static gboolean
is_string(Placed placed)
{
    return placed.expr != NULL && placed.expr->kind == EXPR_STRING;
}

static gboolean
is_literal(Placed placed)
{
    return is_string(placed) || (placed.expr != NULL && placed.expr->kind == EXPR_NUMBER);
}

/* The value that ROUND or a cast such as to numeric(10, 2) rounds; else the value itself. */
static Placed
unround(Placed value, LiftedColumn *column)
{
    const char *comma =
        placed_is(value, "cast") && value.expr->type_name != NULL ? strchr(value.expr->type_name, ',') : NULL;
    const Expr *places = placed_is(value, "round") ? expr_arg(value.expr, 1) : NULL;
    if ((comma == NULL && !placed_is(value, "round")) || (places != NULL && places->kind != EXPR_NUMBER))
        return value;
    guint64 count = g_ascii_strtoull(comma != NULL    ? comma + 1
                                     : places != NULL ? places->text
                                                      : "0",
                                     NULL, 10);
    column->places = (int)MIN(count, column->is_rounded ? (guint64)column->places : MAX_PLACES);
    column->is_rounded = TRUE;
    return unround(placed_arg(value, 0), column);
}

/* Adds the parts of text that is put together. */
static List
add_parts(Arena *arena, List parts, Placed value)
{
    if (!placed_is(value, "||") && !placed_is(value, "concat"))
        return list_append(arena, parts, arena_copy(arena, &value));
    for (guint i = 0; i < value.expr->args->len; i++)
        parts = add_parts(arena, parts, placed_arg(value, i));
    return parts;
}

/* A first and a last name with a space between are two columns to a query. */
static gboolean
lift_full_name(LiftBlock *block, Placed value, LiftedColumn *column)
{
    List parts = add_parts(block->arena, (List){ 0 }, value);
    gboolean is_name = parts.len >= 3 && parts.len % 2 == 1;
    for (guint i = 0; is_name && i < parts.len; i++) {
        const Placed *part = parts.pdata[i];
        is_name = i % 2 == 0 ? part->column != NULL && part->column->type == TYPE_TEXT
                             : is_string(*part) && g_str_equal(part->expr->text, " ");
    }
    for (guint i = 0; is_name && i < parts.len; i += 2)
        column->formulas =
            list_append(block->arena, column->formulas, lift_value(block, *(const Placed *)parts.pdata[i]));
    return is_name;
}

/* A query says yes or no, and has no third answer. */
static const Formula *
lift_truth(LiftBlock *block, Placed test, LiftedColumn *column)
{
    const Formula *condition = lift_condition(block, test, FALSE);
    column->is_respelt = TRUE;
    if (!formula_equal(lift_condition(block, test, TRUE), formula_not(block->arena, condition)))
        return block_refuse(block, "a test that may be unknown, as a value");
    return condition;
}

static const Formula *
lift_shown(LiftBlock *block, Placed value, LiftedColumn *column)
{
    if (value.origin != NULL && value.column == NULL && value.origin->block == block->root->block)
        return lift_shown_column(block, value, column);
    if (placed_is(value, "case") && guarded_quotient(value).expr == NULL &&
        term_written_as(block, value) == NULL) {
        column->is_respelt = column->is_resorted = TRUE;
        return lift_bands(block, value);
    }
    if (value.expr != NULL && expr_is_condition(value.expr))
        return lift_truth(block, value, column);
    const Formula *formula = lift_value(block, value);
    const Column *dates = time_source(block, formula);
    column->is_respelt = dates != NULL &&
                         profile_of(block->lifter->context->registry, dates)->dates > DATES_TEXT &&
                         value_is_time(block, formula);
    return formula;
}

void
lift_column(LiftBlock *block, LiftedColumn *column)
{
    Placed value = unround(column->source, column);
    if ((placed_is(value, "coalesce") || placed_is(value, "ifnull")) && value.expr->args->len == 2 &&
        is_literal(placed_arg(value, 1))) {
        column->fallback = arena_printf(block->arena, "%s", placed_arg(value, 1).expr->text);
        value = unround(placed_arg(value, 0), column);
    }
    List presence = block->presence;
    if (is_literal(value) || (value.expr != NULL && lift_time(block, value, TRUE, column)) ||
        lift_full_name(block, value, column)) {
        FOR_EACH (const Formula, part, &column->formulas)
            column->may_be_missing |= value_may_be_missing(block, part);
        return;
    }
    block->presence = (List){ 0 };
    const Formula *formula = lift_shown(block, value, column);
    column->presence = block->presence;
    column->may_be_missing = block->presence.len > 0 || value_may_be_missing(block, formula);
    if (g_strcmp0(column->fallback, "0") == 0 && value_is_zero_for_no_rows(block, formula)) {
        block->reads_zero |= column->may_be_missing;
        *column = (LiftedColumn){ column->name, column->source, .is_rounded = column->is_rounded,
                                  .places = column->places };
    }
    /* What stands in for a missing value is sorted among the others, where a query puts those last. */
    column->is_resorted |= column->fallback != NULL && column->may_be_missing;
    block->presence = presence;
    column->formulas = list_append(block->arena, (List){ 0 }, formula);
}

gboolean
column_merges_values(const LiftedColumn *column)
{
    return column->is_rounded ||
           (column->fallback != NULL && column->may_be_missing && text_is_number(column->fallback));
}
