/* Runs the phases on a question. */
#pragma once

#include "planner/beam.h"
#include "planner/planner.h"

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
} Interpretation;

typedef struct {
    QueryContext *context;
    const Utterance *question;
    const Query *before;
    List found; /* the cheapest first */
    const char *objection;
    int least_cost; /* of any cover */
} Planning;

/* Fills in `found`. Gives the plan for the case that it finds nothing. */
Plan interpret(Planning *planning);

const char *name_unknown_words(Arena *arena, List words);
