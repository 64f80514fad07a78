/* The queries of a run: planned from its words, or given as JSON, and compiled to candidates. */
#pragma once

#include "pipeline/run.h"

/* Made on first use. It keeps the registry that the run had then, since queries borrow from that. */
QueryContext *planning_context(Run *run);

/* Frees the context, and so the plans. No candidate may be left that has a query. */
void planning_forget(Run *run);

/* What the planner makes of the question with no earlier turns. It is worked out once. */
const Plan *planning_alone(Run *run);

/* For a follow-up, its plan as a change to the last turn's query; otherwise planning_alone(). */
const Plan *planning_in_conversation(Run *run);

/* A candidate with the SQL and the reading of `query`, which must live in the run's context. */
Candidate *planning_candidate(Run *run, Origin origin, const Query *query, GError **error);

/* Reads a Query from JSON text. Fails with ERROR_BAD_REQUEST. */
const Query *planning_read_query(QueryContext *context, const char *json, GError **error);

/* The query that a follow-up to these EarlierTurns would change; NULL if there is only SQL. */
const Query *planning_earlier_query(QueryContext *context, const GPtrArray *earlier);

/* The candidate whose query says what the answer means: the winner, or one that agreed with it. Or NULL. */
const Candidate *planning_winner(const Run *run);
