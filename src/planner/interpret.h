/* Runs the phases on a question. */
#pragma once

#include "english/why.h"
#include "planner/beam.h"
#include "planner/planner.h"

/* An interpretation whose cost is this close to the best one's casts doubt on it. */
#define NEAR_MARGIN 2

/* One way to take the question. */
typedef struct {
    const Cover *cover;
    const Query *query; /* NULL if it lacks only the choice between `routes` */
    List routes;        /* ForeignKey */
    int cost;
    int looseness;
    int doubt; /* how much of it is guesswork */
    List remarks;
    gboolean follows_up;
    int risk;                   /* signs that it may be a misreading: see confidence.h */
    const char *form;           /* see forms.h */
    const Table *route_ends[2]; /* from and to */
} Interpretation;

typedef struct {
    QueryContext *context;
    const Utterance *question;
    const Query *before;
    List defining; /* Term: those whose definitions are being read, and so are no words yet */
    List found;    /* the cheapest first */
    List others;   /* less likely than those, but near enough to offer */

    const WhyWording *why; /* if set, `question` has become the figure that it asks about */
    const char *objection;
    const Item *misfit; /* in the cheapest cover, the item that had no part; or NULL */
    gboolean is_sure;   /* of the best one */
    int least_cost;     /* of any cover */
} Planning;

/* Fills in `found`. Gives the plan for the case that it finds nothing. */
Plan interpret(Planning *planning);

/* An item of `best` whose words `one` takes for another name or value; or NULL. */
const Item *interpretation_differs_in(const Interpretation *best, const Interpretation *one);
