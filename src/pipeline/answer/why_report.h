/* Puts where a change lies into words, and into an answer's `why`. */
#pragma once

#include "analysis/why/why.h"
#include "base/json.h"
#include "pipeline/answer/sentence.h"

#define WHY_MOST_SHOWN 12 /* of a breakdown's groups */
#define WHY_WHOLE 1.005   /* from this part on, it would be shown as over 100% */

/* The one to show: that which the asker suspects, if it holds or none does; else the best. Or NULL. */
const WhyBreakdown *why_leading_breakdown(const Why *why);

/* `outcome` has the rows that the answer shows. The caller frees it. */
char *why_text(const Outcome *outcome, const Why *why, const WhyWording *asked);

/* As static/openapi.json describes it. `queries` are those that were run. */
json_object *why_report(QueryContext *context, const Why *why, json_object *queries);

/* The rest is shared by those two. The words live in the context's arena. */

/* "Knives", "Nuria Ortega", "(none)". */
const char *why_group_name(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group);

/* What a breakdown shows, such as "Knives: 82% of the fall". */
const char *why_finding(QueryContext *context, const Why *why, const WhyBreakdown *breakdown);

/* "June 2025", whatever the question called it. */
const char *why_period_name(QueryContext *context, const Period *period);

/* A group for a sentence, and a breakdown's leaders: “Knives” and the group with none. */
const char *why_group_in_words(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group);
const char *why_leaders(QueryContext *context, const WhyBreakdown *breakdown);

/* For 0.82: "82%", and "82% of the fall". */
const char *why_percent(Arena *arena, double fraction);
const char *why_part(QueryContext *context, const Why *why, double part);

const char *why_rise_or_fall(const Why *why);

/* The part of the change that its first group makes. */
double why_largest_part(const Why *why, const WhyBreakdown *breakdown);

/* Whether the change lies where the question guessed. */
gboolean why_suspect_holds(const Why *why);
