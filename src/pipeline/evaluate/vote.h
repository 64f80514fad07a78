/* Candidates vote for their results. */
#pragma once

#include "pipeline/run.h"

/* The candidates that gave one result. */
typedef struct {
    GPtrArray *members; /* Candidate, borrowed */
    Candidate *best;    /* the one to show */
    guint authors;      /* how many different models, the planner counted as one */
    double score;       /* its votes, weighed by who cast them and by its tests */
} VoteGroup;

/* Sorts the candidates that ran into the run's groups, the leader first. Arrival order never decides. */
void vote_count(Run *run);

/* The group in this place, or NULL. */
VoteGroup *vote_place(const Run *run, guint place);

/* NULL if it has no vote. */
const VoteGroup *vote_group_of(const Run *run, const Candidate *candidate);

/* How many models took this stance. */
guint vote_count_stance(const Run *run, Stance stance);
