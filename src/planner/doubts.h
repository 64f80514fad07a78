/* Which words of a question may be stored values that the index lacks. */
#pragma once

#include "english/utterance.h"
#include "semantic/query.h"

/* From the least doubt to the most. */
typedef enum {
    DOUBT_NONE,
    DOUBT_NAMESAKE, /* it is a name that the index has, but another table may have it too */
    DOUBT_LOOSE,    /* it has a meaning, but only as a plural, a slip or a part of a capitalised phrase */
    DOUBT_UNKNOWN,  /* it has none, or only that of a value which is spelt otherwise */
} Doubt;

/* One for each word, in the context's arena. */
const Doubt *planner_doubts(QueryContext *context, const Utterance *question);
