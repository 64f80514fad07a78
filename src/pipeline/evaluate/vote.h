/* Groups the candidates by their results, and ranks the groups as in a vote. */
#pragma once

#include "pipeline/run.h"

/* The candidates that gave one result. */
typedef struct {
    GPtrArray *members; /* Candidate, borrowed */
    Candidate *best;    /* the one to show */
    guint authors;      /* how many different models, the planner counted as one */
    double score;       /* its votes, weighted by who cast them and by its tests */
} VoteGroup;

/*
 * Sorts the candidates that ran into the run's groups, the leader first. The order in which they came does
 * not matter.
 */
void vote_count(Run *run);

/* The group in this place, or NULL. */
VoteGroup *vote_place(const Run *run, guint place);

/* NULL if the candidate is in no group. */
const VoteGroup *vote_group_of(const Run *run, const Candidate *candidate);

/* How many candidates have this stance, such as "cannot answer". */
guint vote_count_stance(const Run *run, Stance stance);
