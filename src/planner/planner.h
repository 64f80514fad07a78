/* Turns a question into a Query with no model, or says why not. Thread-safe, and touches no database. */
#pragma once

#include "english/utterance.h"
#include "semantic/query.h"

#define PLANNER_MAX_WORDS 80

typedef enum { PLAN_READY, PLAN_AMBIGUOUS, PLAN_DECLINED } PlanStatus;

/* One way to take a question. */
typedef struct {
    const char *label;    /* for a button */
    const char *question; /* one that the planner reads only in this way */
} PlanChoice;

/* It lives in the context's arena. */
typedef struct {
    PlanStatus status;
    const Query *query;         /* PLAN_READY: one that compiles */
    List assumptions;           /* char *: sentences such as "Recent means the last 30 days." */
    gboolean follows_up;        /* it changed the earlier query, and did not stand alone */
    List choices;               /* PlanChoice: those to pick from, or for PLAN_READY less likely readings */
    List unknown_words;         /* PLAN_DECLINED: char *, perhaps none */
    const char *objection;      /* PLAN_DECLINED: one sentence on why, which names any unknown words */
    const char *understood;     /* PLAN_DECLINED: one on what it did know; or NULL */
    const char *question;       /* PLAN_AMBIGUOUS: what to ask, if it is more than which choice; or NULL */
    gboolean asks_why;          /* `query` is the figure whose change it asks about: see english/why.h */
    const char *form;           /* of a reading that the user confirmed: see forms.h */
    const Table *route_ends[2]; /* two tables with several ways between them, if that is the doubt; or NULL */
} Plan;

/* `before` is the query of the turn before, or NULL. Never returns NULL. */
const Plan *planner_plan(QueryContext *context, const Utterance *question, const Query *before);

/*
 * Up to `count` questions, as char *, that it can answer on this source: those near `question`, unless NULL,
 * and then at most eight others.
 */
GPtrArray *planner_suggest(const Registry *registry, const char *question, guint count);
