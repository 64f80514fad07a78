/* Groups the candidates by their results, and ranks the groups as in a vote. */
#pragma once

#include "pipeline/run.h"

/* The candidates that gave one result. */
typedef struct {
    GPtrArray *members; /* Candidate, borrowed */
    Candidate *best;    /* the one to show */
    guint authors;      /* how many different models, the planner counted as one */
    gboolean has_planner;
    double score; /* its votes, weighted by who cast them */
} VoteGroup;

/*
 * Sorts the candidates that have a vote into the run's groups, the leader first. The order in which they came
 * does not matter. The planner alone never leads a model.
 */
void vote_count(Run *run);

/* The group in this place, or NULL. */
VoteGroup *vote_place(const Run *run, guint place);

/* A group that the vote does not decide against: one as strong as the leader, or the planner's. Or NULL. */
const VoteGroup *vote_rival(const Run *run);

/* NULL if the candidate is in no group. */
const VoteGroup *vote_group_of(const Run *run, const Candidate *candidate);

/* Whether two candidates that ran give the same result. */
gboolean vote_agree(const Run *run, const Candidate *a, const Candidate *b);

/* How many candidates have this stance, such as "cannot answer". */
guint vote_count_stance(const Run *run, Stance stance);
