/* Lifts LIKE. A query searches in any letter case, so the SQL must too. */
#include "semantic/lift/lifter.h"

/* The value whose letters LOWER or UPPER changes, if `pattern` is in that case; else the value itself. */
static Placed
unfold(Placed value, const char *pattern, gboolean *is_folded)
{
    g_autofree char *folded =
        placed_is(value, "lower") ? g_utf8_strdown(pattern, -1) : g_utf8_strup(pattern, -1);
    *is_folded = (placed_is(value, "lower") || placed_is(value, "upper")) && g_str_equal(folded, pattern);
    return *is_folded ? placed_arg(value, 0) : value;
}

const Formula *
lift_search(LiftBlock *block, Placed like)
{
    Placed right = placed_arg(like, 1);
    gboolean is_lowered = placed_is(right, "lower");
    const Formula *written = lift_value(block, is_lowered ? placed_arg(right, 0) : right);
    if (written->op != OP_TEXT || like.expr->args->len != 2)
        return block_refuse(block, "a pattern that is no plain text");
    g_autofree char *lower = g_utf8_strdown(written->text, -1);
    g_autofree char *upper = g_utf8_strup(written->text, -1);
    const char *pattern = written->text;
    gboolean is_folded = FALSE;
    const Formula *value =
        lift_value(block, unfold(placed_arg(like, 0), is_lowered ? lower : pattern, &is_folded));
    if (!is_folded && placed_is(like, "like") && block->lifter->dialect->values.like_heeds_case &&
        !g_str_equal(lower, upper))
        return block_refuse(block, "a search that tells upper from lower case");

    gboolean opens = *pattern == '%';
    const char *sought = pattern + opens;
    gsize length = strcspn(sought, "%_\\");
    gboolean closes = g_str_equal(sought + length, "%");
    if (length == 0 || (sought[length] != '\0' && !closes) || !(opens || closes) ||
        value_is_time(block, value))
        return block_refuse(block, "this pattern");
    return formula_op(block->arena,
                      !opens   ? OP_STARTS_WITH
                      : closes ? OP_CONTAINS
                               : OP_ENDS_WITH,
                      value, formula_text(block->arena, arena_strndup(block->arena, sought, length)));
}

const Formula *
lift_has_item(LiftBlock *block, Placed test)
{
    Placed list = placed_arg(placed_arg(test, 1), 0);
    if (!placed_is(test, "=") || !placed_is(placed_arg(test, 1), "any") || list.column == NULL)
        return NULL;
    const Formula *item = lift_value(block, placed_arg(test, 0));
    return item->op == OP_TEXT ? formula_op(block->arena, OP_HAS_ITEM, lift_value(block, list), item) : NULL;
}
