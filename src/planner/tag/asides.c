/* Finds the words that only say why a question is asked. */
#include "base/array.h"
#include "planner/tag/tag.h"

#define COST_ASIDE 4

/* "I'm preparing the review." asks nothing, unless it holds a value, a number or a period. */
void
tag_aside(Tagging *tagging)
{
    const Utterance *utterance = tagging->utterance;
    guint end = 0;
    while (end < utterance->count && !utterance_has(utterance, end, ".|!"))
        end++;
    if (end + 2 >= utterance->count ||
        !utterance_has(utterance, 0, "i|im|we|my|for|quick|prepping|preparing|working|doing|putting"))
        return;
    FOR_EACH (const Item, item, tagging->items) {
        if (item->start < end && item_is(item, ITEM_CONDITION, ITEM_PERIOD, ITEM_NUMBER, ITEM_NOT, ITEM_ONLY,
                                         ITEM_MEASURE, ITEM_AGGREGATE))
            return;
    }
    tagging_add(tagging, (Item){ ITEM_FILLER, 0, 0, end + 1, COST_ASIDE + 2 * (int)end });
}

/* "For the board pack," and "… for tomorrow's meeting" only say what the answer is for. */
void
tag_purpose(Tagging *tagging, guint start)
{
    static const char purposes[] =
        "meeting|call|deck|pack|presentation|slides|slide|audit|planning|staffing|qbr|standup|"
        "sync|review|report|update|newsletter|offsite|context|filing|form|file|mailing|mailer|auditors|"
        "accountant|board";
    const Utterance *utterance = tagging->utterance;
    for (guint end = start + 2;
         utterance_has(utterance, start, "for") && end <= MIN(utterance->count, start + 7); end++) {
        gboolean stands_apart = start == 0
                                    ? utterance_has(utterance, end, ",|:|-")
                                    : end == utterance->count || utterance_has(utterance, end, ".|?|,");
        gboolean is_data = FALSE;
        FOR_EACH (const Item, item, tagging->items)
            is_data |= item->start > start && item->end <= end &&
                       (item->kind == ITEM_PERIOD ||
                        (item->end == end && item->mention != NULL && item->mention->cost == 0));
        if (stands_apart && !is_data && utterance_has(utterance, end - 1, purposes))
            tagging_add(tagging, (Item){ ITEM_FILLER, 0, start, end, COST_ASIDE });
    }
}
