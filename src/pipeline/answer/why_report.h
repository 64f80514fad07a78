/* Puts where a change lies into words, and into an answer's `why`. */
#pragma once

#include "analysis/why/why.h"
#include "base/json.h"

#define WHY_MOST_SHOWN 12 /* of a breakdown's groups */

/* The one that the answer shows: the asker's own guess if that holds or nothing does, or else the best. Or
 * NULL. */
const WhyBreakdown *why_leading_breakdown(const Why *why);

/* The caller frees it. */
char *why_text(QueryContext *context, const Why *why, const WhyWording *wording);

/* As docs/why.md describes it. `queries` are those that were run. */
json_object *why_report(QueryContext *context, const Why *why, json_object *queries);

/* The rest is shared by those two. The words live in the context's arena. */

/* "Knives", "Nuria Ortega", "(none)". */
const char *why_group_name(QueryContext *context, const WhyBreakdown *breakdown, const WhyGroup *group);

/* What a breakdown shows, such as "Knives: 82% of the fall". */
const char *why_finding(QueryContext *context, const Why *why, const WhyBreakdown *breakdown);

/* "June 2025", whatever the question called it. */
const char *why_period_name(QueryContext *context, const Period *period);
