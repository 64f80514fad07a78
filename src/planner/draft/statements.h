/* What clauses.c and clause_periods.c share. */
#pragma once

#include "planner/draft/draft.h"
#include "semantic/paths.h"

/* What a clause says of the base's own rows, or of rows of which each has many. */
typedef struct {
    const Item *first;
    Entity related;    /* no table for the base's own */
    gboolean is_named; /* by a noun or a verb, and not only by a condition on it */
    gboolean has_period;
    const Formula *condition; /* or NULL */
    const Item *every;        /* a list of values, each of which needs a row of its own: "both A and B" */
} Statement;

typedef struct {
    Draft *draft;
    const Clause *clause;
    List statements;
} Sorting;

gboolean passes_table(const Path *path, const Table *table);
Statement *add_statement(Sorting *sorting, const Item *item, Entity related);

const Item *dated_event(const Sorting *sorting, const Item *period);
gboolean is_of_whole_query(const Sorting *sorting);
gboolean sort_period(Sorting *sorting, const Item *period);
