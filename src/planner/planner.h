/* Turns a question into SQL with no model, or says why not. Thread-safe, and touches no database. */
#pragma once

#include "catalog/registry.h"

typedef enum { PLAN_READY, PLAN_AMBIGUOUS, PLAN_DECLINED } PlanStatus;

/* One way to take an ambiguous question. */
typedef struct {
    char *label;    /* for a button */
    char *question; /* one that the planner reads only in this way */
} PlanChoice;

#define PLAN_MOST_TIED 100

/* How to learn whether a limit cuts through a tie. */
typedef struct {
    guint limit;     /* 0 unless the SQL keeps the first of sorted rows; nothing else is set then */
    char *sql;       /* gives the last row that is kept, and up to PLAN_MOST_TIED after it */
    guint key_count; /* its last columns are what the rows are sorted by */
} PlanCut;

typedef struct {
    PlanStatus status;
    char *sql;              /* PLAN_READY: in the source's dialect */
    char *reading;          /* PLAN_READY: one sentence on how the question was read */
    GPtrArray *assumptions; /* char *: sentences such as "Recent means the last 30 days." */
    PlanCut cut;
    gboolean uses_today;      /* the SQL holds a date that was worked out from today's */
    gboolean follows_up;      /* it changed the earlier question, and did not stand alone */
    GPtrArray *choices;       /* PLAN_AMBIGUOUS: PlanChoice */
    GPtrArray *unknown_words; /* PLAN_DECLINED: char *, perhaps none */
    char *objection;          /* PLAN_DECLINED: one sentence on why, which names any unknown words */
} Plan;

/*
 * `earlier` holds, as char *, the last question that stood alone and the follow-ups since; it may be NULL.
 * Never returns NULL.
 */
Plan *planner_plan(const Registry *registry, const char *question, const GPtrArray *earlier,
                   const GDate *today);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/*
 * Up to `count` questions, as char *, that it can answer on this source: those near `question`, unless NULL,
 * and then at most eight others.
 */
GPtrArray *planner_suggest(const Registry *registry, const char *question, guint count);
