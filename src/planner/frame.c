#include "planner/frame.h"

#include <string.h>

gboolean
operand_equal(const Operand *a, const Operand *b)
{
    return a->table == b->table && a->column == b->column && a->term == b->term &&
           a->aggregate == b->aggregate && a->grain == b->grain && a->distinct == b->distinct;
}

gboolean
operand_is_aggregate(const Operand *operand)
{
    return operand->aggregate != AGGREGATE_NONE ||
           (operand->term != NULL && operand->term->kind == TERM_METRIC);
}

gboolean
operand_adds_up(const Operand *operand)
{
    if (operand->term != NULL && operand->term->kind == TERM_METRIC)
        return g_ascii_strncasecmp(operand->term->sql, "SUM(", strlen("SUM(")) == 0;
    return operand->aggregate == AGGREGATE_COUNT || operand->aggregate == AGGREGATE_SUM;
}

gboolean
operand_is_rows(const Operand *operand)
{
    return operand->column == NULL && operand->term == NULL && operand->aggregate == AGGREGATE_NONE &&
           operand->grain == GRAIN_NONE;
}

gboolean
operands_have(const Operands *operands, const Operand *operand)
{
    FOR_ITEMS (const Operand, item, operands->items, operands->count)
        if (operand_equal(item, operand))
            return TRUE;
    return FALSE;
}

gboolean
operands_have_aggregate(const Operands *operands)
{
    FOR_ITEMS (const Operand, item, operands->items, operands->count)
        if (operand_is_aggregate(item))
            return TRUE;
    return FALSE;
}

gboolean
operands_add(Operands *operands, Operand operand)
{
    if (operands_have(operands, &operand))
        return TRUE;
    if (operands->count == FRAME_MAX_ITEMS)
        return FALSE;
    operands->items[operands->count++] = operand;
    return TRUE;
}

void
operands_remove(Operands *operands, guint index)
{
    operands->count--;
    memmove(&operands->items[index], &operands->items[index + 1],
            (operands->count - index) * sizeof(Operand));
}

gboolean
filter_is_on_groups(const Filter *filter)
{
    return filter->some_row || operand_is_aggregate(&filter->operand);
}

Operand
mention_count(const Mention *mention)
{
    return (Operand){ mention->table, mention->weight,
                      .aggregate = mention->weight != NULL ? AGGREGATE_SUM : AGGREGATE_COUNT };
}

gboolean
frame_add_filter(Frame *frame, const Filter *filter)
{
    if (frame->filter_count == FRAME_MAX_ITEMS)
        return FALSE;
    frame->filters[frame->filter_count++] = *filter;
    return TRUE;
}

gboolean
frame_add_mention(Frame *frame, Mention mention)
{
    if (frame->mention_count == FRAME_MAX_ITEMS)
        return FALSE;
    frame->mentions[frame->mention_count++] = mention;
    return TRUE;
}
