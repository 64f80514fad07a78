#include "pipeline/answer/why_report.h"

#include <math.h>

#include "base/array.h"
#include "present/display.h"
#include "semantic/json.h"
#include "semantic/reading.h"

#define MOST_STEPS 6

static void
push_step(json_object *steps, const char *name, double change)
{
    json_object *step = json_push_object(steps);
    json_set_string(step, "name", name);
    json_set(step, "change", json_object_new_double(change));
}

/* From the earlier figure to the new one: the groups that moved most, either way, and then all the others. */
static void
add_steps(QueryContext *context, const Why *why, const WhyBreakdown *breakdown, json_object *steps)
{
    double rest = why->now - why->before;
    if (breakdown->shape == SHAPE_MIX) {
        push_step(steps, "Mix", breakdown->mix);
        push_step(steps, "Rate", rest - breakdown->mix);
        return;
    }
    List groups = breakdown->groups;
    guint first = 0, last = groups.len;
    guint count = groups.len <= MOST_STEPS + 1 ? groups.len : MOST_STEPS;
    for (guint taken = 0; taken < count; taken++) {
        const WhyGroup *with = groups.pdata[first], *against = groups.pdata[last - 1];
        if (fabs(with->change) >= fabs(against->change) || list_has(breakdown->leaders, with))
            first++;
        else
            last--;
    }
    for (guint i = 0; i < groups.len; i++) {
        const WhyGroup *group = groups.pdata[i];
        if (i >= first && i < last)
            continue;
        push_step(steps, why_group_name(context, breakdown, group), group->change);
        rest -= group->change;
    }
    if (count < groups.len || fabs(rest) > 0.01 * fabs(why->now - why->before))
        push_step(steps, "All others", rest);
}

static void
add_breakdown(QueryContext *context, const Why *why, const WhyBreakdown *breakdown, json_object *entry)
{
    static const char *const shape_names[] = { "spread", "faint", "concentrated", "mix" };
    json_set_string(entry, "dimension", formula_in_words(context, breakdown->dimension));
    json_set_string(entry, "shape", shape_names[breakdown->shape]);
    json_set_string(entry, "finding", why_finding(context, why, breakdown));
    json_object *values = json_add_array(entry, "values");
    if (breakdown->shape != SHAPE_SPREAD) {
        FOR_EACH (const WhyGroup, group, &breakdown->leaders)
            json_push_string(values, why_group_name(context, breakdown, group));
        json_set_rounded(entry, "part", breakdown->part);
    }
    if (why->divisor != NULL) {
        json_set(entry, "mix", json_object_new_double(breakdown->mix));
        json_set(entry, "rate", json_object_new_double(why->now - why->before - breakdown->mix));
    }
    json_set(entry, "query", query_to_json(why_breakdown_query(context, why, breakdown, WHY_MOST_SHOWN)));
}

static void
add_end(QueryContext *context, json_object *end, const Period *period, double figure)
{
    json_set_string(end, "period", why_period_name(context, period));
    json_set(end, "figure", isfinite(figure) ? json_object_new_double(figure) : NULL);
}

json_object *
why_report(QueryContext *context, const Why *why, json_object *queries)
{
    json_object *report = json_object_new_object();
    add_end(context, json_add_object(report, "from"), &why->earlier, why->before);
    add_end(context, json_add_object(report, "to"), &why->totals.period, why->now);
    Format format = format_of(context, why->measure);
    g_autofree char *format_name = format_to_text(&format);
    json_set_string(report, "format", format_name);
    json_object *steps = json_add_array(report, "steps");
    const WhyBreakdown *leading = why_leading_breakdown(why);
    if (leading != NULL)
        add_steps(context, why, leading, steps);
    json_object *breakdowns = json_add_array(report, "breakdowns");
    FOR_EACH (const WhyBreakdown, breakdown, &why->breakdowns)
        add_breakdown(context, why, breakdown, json_push_object(breakdowns));
    json_set_int(report, "untried", why->untried);
    json_set(report, "queries", json_object_get(queries));
    return report;
}
