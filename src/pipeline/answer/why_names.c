/* The words that the sentences of a "why" and its report share. */
#include <math.h>

#include "base/array.h"
#include "english/periods.h"
#include "english/words.h"
#include "pipeline/answer/why_report.h"
#include "present/table.h"
#include "semantic/reading.h"

const char *
why_percent(Arena *arena, double fraction)
{
    return arena_printf(arena, "%.*f%%", fabs(fraction) > 0 && fabs(fraction) < 0.01, 100 * fraction);
}

const char *
why_rise_or_fall(const Why *why)
{
    return why->now > why->before ? "rise" : "fall";
}

const char *
why_period_name(QueryContext *context, const Period *period)
{
    Period fixed =
        period->fiscal && !period->to_date ? *period : period_of_days(period_days(period, &context->clock));
    return arena_take(context->arena, period_in_words(&fixed));
}

/* NULL for the group with no value. A flag or a 0 says little without its heading. */
static const char *
name_group(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group,
           gboolean is_for_sentence)
{
    g_autoptr(Display) display = display_of_query(context, breakdown->query, breakdown->rows, NULL);
    const char *name = arena_take(context->arena, table_row_name(display, breakdown->rows, group->row));
    if (!is_for_sentence || name == NULL ||
        (display->columns[0].format.kind != FORMAT_FLAG && !words_have("0|1", name)))
        return name;
    return arena_printf(context->arena, "%s: %s", formula_in_words(context, breakdown->dimension), name);
}

const char *
why_group_name(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group)
{
    const char *name = name_group(context, breakdown, group, FALSE);
    return name != NULL ? name : NO_VALUE;
}

const char *
why_group_in_words(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group)
{
    const char *name = name_group(context, breakdown, group, TRUE);
    return name != NULL ? arena_printf(context->arena, "“%s”", name) : "the group with none";
}

const char *
why_leaders(QueryContext *context, const WhyBreakdown *breakdown)
{
    const char *names = NULL;
    FOR_EACH (const WhyGroup, group, &breakdown->leaders) {
        const char *name = why_group_in_words(context, breakdown, group);
        names = names != NULL ? arena_printf(context->arena, "%s and %s", names, name) : name;
    }
    return names;
}

const char *
why_part(QueryContext *context, const Why *why, double part)
{
    return part >= WHY_WHOLE ? arena_printf(context->arena, "more than the whole %s", why_rise_or_fall(why))
                             : arena_printf(context->arena, "%s of the %s", why_percent(context->arena, part),
                                            why_rise_or_fall(why));
}

const char *
why_finding(QueryContext *context, const Why *why, const WhyBreakdown *breakdown)
{
    if (breakdown->shape == SHAPE_SPREAD)
        return "no value stands out";
    if (breakdown->shape == SHAPE_FAINT)
        return arena_printf(context->arena, "%s: %s, which may be chance", why_leaders(context, breakdown),
                            why_part(context, why, breakdown->part));
    return arena_printf(context->arena,
                        breakdown->shape == SHAPE_MIX ? "a shift in the share of %s makes %s" : "%s: %s",
                        why_leaders(context, breakdown), why_part(context, why, breakdown->part));
}

double
why_largest_part(const Why *why, const WhyBreakdown *breakdown)
{
    return ((const WhyGroup *)breakdown->groups.pdata[0])->change / (why->now - why->before);
}

gboolean
why_suspect_holds(const Why *why)
{
    const WhyBreakdown *suspect = why->suspect;
    return suspect != NULL && suspect->shape != SHAPE_SPREAD &&
           (why->guess == NULL || list_has(suspect->leaders, why->guess)) &&
           (suspect == why->breakdowns.pdata[0] || why_largest_part(why, suspect) >= 0.5);
}

const WhyBreakdown *
why_leading_breakdown(const Why *why)
{
    const WhyBreakdown *best = list_at(why->breakdowns, 0);
    return why_suspect_holds(why) || (why->suspect != NULL && best->shape == SHAPE_SPREAD) ? why->suspect
                                                                                           : best;
}
