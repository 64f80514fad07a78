/* Looks at the vote so far, and decides whether to ask for more candidates, or to move up a level. */
#pragma once

#include "pipeline/run.h"

/* What is wrong with the results so far. */
typedef enum {
    PROBLEM_NONE,
    PROBLEM_NOTHING_RAN,
    PROBLEM_ONLY_PLANNER_RAN, /* though a model was asked */
    PROBLEM_TESTS_FAIL,
    PROBLEM_DISAGREEMENT,
} SearchProblem;

SearchProblem escalation_problem(const Run *run);

/* Whether more models declined to write SQL than voted for any result. */
gboolean escalation_declined(const Run *run);

/* Whether a model call is left, and no query has timed out, after which no new one would be run. */
gboolean escalation_may_ask_again(const Run *run);

/* How many candidates the search's level starts with. */
guint escalation_first_wave(const Run *run);

/* How many more candidates this level should ask for; 0 if it is done. */
guint escalation_next_wave(const Run *run);

/* Moves the search to the next level that has a model, if escalation_problem() calls for that. */
gboolean escalation_escalate(Run *run);
