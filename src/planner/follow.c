/* Follow-ups: "only in Spain", "by month instead" and "top 5" change the frame of the question before. */
#include "planner/frame.h"

#include <string.h>

#include "base/array.h"

static gboolean
is_about(const Operand *operand, const Column *column)
{
    return column != NULL && (operand->column == column ||
                              (operand->term != NULL && array_has(operand->term->columns, column)));
}

/* "And in France?" takes the place of "in Spain", but "except Madrid" and "under 50" narrow what is there. */
static gboolean
replaces(const Filter *new, const Filter *old)
{
    if (new->timed && old->timed)
        return new->operand.column == NULL || new->operand.column == old->operand.column;
    gboolean same =
        operand_equal(&new->operand, &old->operand) ||
        (!operand_is_aggregate(&new->operand) && !operand_is_aggregate(&old->operand) &&
         (is_about(&old->operand, new->operand.column) || is_about(&new->operand, old->operand.column)));
    gboolean both_bounds = new->comparison != COMPARE_EQUAL && old->comparison != COMPARE_EQUAL &&
                           (new->comparison <= COMPARE_AT_MOST) != (old->comparison <= COMPARE_AT_MOST);
    return same && !new->negated && !both_bounds;
}

static gboolean
follow_filters(Frame *frame, const Frame *change)
{
    Frame before = *frame;
    Filter added[FRAME_MAX_ITEMS];
    for (guint i = 0; i < change->filter_count; i++) {
        added[i] = change->filters[i];
        added[i].absence += added[i].absence > 0 ? before.absence_count : 0;
    }
    frame->filter_count = 0;
    FOR_ITEMS (const Filter, old, before.filters, before.filter_count) {
        gboolean replaced = FALSE;
        FOR_ITEMS (Filter, new, added, change->filter_count) {
            if (!replaces(new, old))
                continue;
            if (old->alternative || old->some_row)
                return FALSE;
            replaced = TRUE;
            new->operand = new->timed ? old->operand : new->operand;
            new->topic = old->topic;
            new->absence = old->absence;
        }
        if (!replaced)
            frame_add_filter(frame, old);
    }
    FOR_ITEMS (const Filter, new, added, change->filter_count)
        if (!frame_add_filter(frame, new))
            return FALSE;
    return TRUE;
}

static gboolean
follow_relations(Frame *frame, const Frame *change)
{
    FOR_ITEMS (const Mention, mention, change->mentions, change->mention_count) {
        Mention moved = *mention;
        moved.absence += moved.absence > 0 ? frame->absence_count : 0;
        if (!frame_add_mention(frame, moved))
            return FALSE;
    }
    if (frame->absence_count + change->absence_count > FRAME_MAX_ABSENCES)
        return FALSE;
    FOR_ITEMS (const Absence, absence, change->absences, change->absence_count)
        frame->absences[frame->absence_count++] = *absence;
    return TRUE;
}

static void
remove_outputs(Frame *frame, gboolean aggregates)
{
    for (guint i = frame->outputs.count; i-- > 0;)
        if (operand_is_aggregate(&frame->outputs.items[i]) == aggregates)
            operands_remove(&frame->outputs, i);
}

static gboolean
follow_outputs(Frame *frame, const Frame *change)
{
    const Operand *first = &change->outputs.items[0];
    if (change->outputs.count == 0)
        return TRUE;
    /* "Only active customers" narrows. A bare "what about products?" could mean too many things. */
    if (operand_is_rows(first) && !first->every_column)
        return change->outputs.count == 1 && change->filter_count > 0;

    gboolean aggregates = operand_is_aggregate(first);
    if (aggregates && !operands_have_aggregate(&frame->outputs) && frame->limit == 0 && !change->adds) {
        frame->outputs.count = 0;
        frame->order_count = 0;
    } else if (!change->adds) {
        if (!aggregates && operands_have_aggregate(&frame->outputs))
            return FALSE;
        remove_outputs(frame, aggregates);
        if (aggregates && frame->order_count == 1 && operand_is_aggregate(&frame->orders[0].operand))
            frame->orders[0].operand = *first;
    }
    FOR_ITEMS (const Operand, output, change->outputs.items, change->outputs.count)
        if (!operands_add(&frame->outputs, *output))
            return FALSE;
    return TRUE;
}

static gboolean
follow_groups(Frame *frame, const Frame *change)
{
    if (change->groups.count > 0 && !change->adds) {
        frame->groups.count = 0;
        if (operands_have_aggregate(&frame->outputs))
            remove_outputs(frame, FALSE);
    }
    frame->breakdown |= change->breakdown;
    FOR_ITEMS (const Operand, group, change->groups.items, change->groups.count)
        if (!operands_add(&frame->groups, *group))
            return FALSE;
    return TRUE;
}

static gboolean
follow_order(Frame *frame, const Frame *change)
{
    Order *order = &frame->orders[0];
    const Order *new = &change->orders[0];
    if (change->order_count == 0) {
        /* The top of the cheapest is the cheapest, and the bottom is the other end. */
        if (frame->order_count > 0 && change->ranking != DIRECTION_UNSAID &&
            frame->ranking != change->ranking &&
            (change->ranking == DIRECTION_UP || frame->ranking == DIRECTION_UNSAID))
            order->direction = change->ranking;
    } else if (frame->ranking != DIRECTION_UNSAID && change->ranking == DIRECTION_UNSAID) {
        /* Another measure ranks anew, but "sort by name" must not change which are the top five. */
        if (!operand_is_aggregate(&new->operand) || new->direction != DIRECTION_UNSAID)
            return FALSE;
        *order = (Order){ new->operand, frame->ranking };
        frame->order_count = 1;
    } else if (new->operand.table == NULL &&new->operand.grain == GRAIN_NONE && frame->order_count > 0) {
        order->direction = new->direction;
    } else {
        memcpy(frame->orders, change->orders, sizeof frame->orders);
        frame->order_count = change->order_count;
    }
    if (change->ranking != DIRECTION_UNSAID)
        frame->ranking = change->ranking;
    if (change->limit > 0) {
        frame->limit = change->limit;
        frame->limit_assumed = change->limit_assumed;
    }
    return TRUE;
}

gboolean
frame_follow(Frame *frame, const Frame *change)
{
    frame->distinct |= change->distinct;
    if (frame->head == NULL && frame->groups.count > 0 && change->order_count == 0)
        frame->head = change->head;
    return follow_filters(frame, change) && follow_relations(frame, change) &&
           follow_outputs(frame, change) && follow_groups(frame, change) && follow_order(frame, change);
}
