/* Reads the vote, and decides whether more model calls are worth making. */
#pragma once

#include "pipeline/run.h"

typedef enum {
    DOUBT_NONE,
    DOUBT_NOTHING_RAN,
    DOUBT_ONLY_PLANNER_RAN, /* though a model was asked */
    DOUBT_TESTS_FAIL,
    DOUBT_DISAGREEMENT,
} Doubt;

Doubt escalation_doubt(const Run *run);

/* Whether more models declined to write SQL than voted for any result. */
gboolean escalation_declined(const Run *run);

/* Whether a call is left, and its query would still be run. */
gboolean escalation_may_ask_again(const Run *run);

/* How many candidates the search's level starts with. */
guint escalation_first_wave(const Run *run);

/* How many more this level should ask for; 0 if it has had its say. */
guint escalation_next_wave(const Run *run);

/* Moves the search to the next level that has a model, if the doubt calls for that. */
gboolean escalation_escalate(Run *run);
