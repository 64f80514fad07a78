/*
 * What a question means. The planner and the API make a Query; its SQL, its reading in words and its JSON are
 * made from it. It names tables and columns, never an engine. Like a Formula it lives in an Arena, and a copy
 * of the struct is a query of its own to change.
 */
#pragma once

#include "semantic/formula.h"

typedef struct {
    const Formula *formula;
    gboolean descending;
} SortKey;

/* What OP_EARLIER, OP_CHANGE and OP_GROWTH compare with: a `period`, or else `count` units earlier. */
typedef struct {
    Period period;
    TimeUnit unit;
    int count;
} Baseline;

struct Query {
    /* It lists the rows of `table`, or gives `measures` for each combination of its dimensions. */
    const Table *table;
    List dimensions;   /* Formula: the columns that are not measures */
    List measures;     /* Formula */
    List unshown;      /* Formula: further dimensions, which the result does not show */
    const Query *from; /* if set, its rows take the place of a table's, and OP_RESULT names its outputs */

    const Formula *filter; /* or NULL. Those of its conjuncts that test measures choose among the groups */
    Period period;
    const Formula *time; /* what the period and OP_TIME go by; if NULL, each measure's own time */
    Baseline baseline;

    List order;  /* SortKey */
    guint limit; /* 0 for none */
    guint offset;
    List per; /* Formula: the limit holds within each of these, and keeps ties */

    gboolean distinct; /* of listed rows */
    gboolean all_rows; /* also those that are marked as deleted or as tests */
};

/* What is needed to make sense of a query. */
typedef struct {
    const Registry *registry;
    Clock clock;
    Arena *arena;
    GHashTable *paths; /* private: the cache of path_find() */
} QueryContext;

/* `registry` and the clock's zone must outlive it. Queries that are made with it last until it is freed. */
QueryContext *query_context_new(const Registry *registry, Clock clock);
void query_context_free(QueryContext *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(QueryContext, query_context_free)

/* Takes NULL. */
gboolean query_equal(const Query *a, const Query *b);

/* Its dimensions, and then its measures. */
List query_outputs(Arena *arena, const Query *query);

/* Every formula that it holds itself, not those of other queries. */
List query_formulas(Arena *arena, const Query *query);

/* Its first dimension that is a grain of time, or NULL. */
const Formula *query_grain(const Query *query);

/* Whether its rows may differ tomorrow though the data does not. */
gboolean query_depends_on_today(Arena *arena, const Query *query);

/* Appends a key to its order. */
void query_sort_by(Arena *arena, Query *query, const Formula *formula, gboolean descending);
