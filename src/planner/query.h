/* The fifth phase: a frame is completed, joined and checked. The last phase writes it out. */
#pragma once

#include "planner/frame.h"
#include "planner/tables.h"
#include "planner/tree.h"

typedef struct {
    const Registry *registry;
    Frame frame; /* with nothing left open; its groups are those of GROUP BY */
    Tree tree;
    const Table *root; /* what FROM starts with */
    guint joined;      /* the nodes in FROM */
    guint optional;    /* those of them that are LEFT JOINed, so that a count may be 0 */
    /* The nodes that the rows need, then those of each absence. What is not joined is tested by EXISTS. */
    guint needed[FRAME_MAX_ABSENCES + 1];
    Operand counted;       /* if it has an aggregate, the answer is how many groups there are */
    gboolean of_category;  /* it asks for a column's values, and names no table for them */
    Order tiebreak;        /* the last sort key, if it has a direction */
    const Column *time;    /* the column that a period or a grain went by, if the question named none */
    const char *objection; /* why it failed, if there is more to say than that it did */
    Tables unjoined;       /* or the tables that it failed to join */
} Query;

/* FALSE if no SQL would say just what the frame does. */
gboolean query_resolve(Query *query, const Registry *registry, const Frame *frame);

/* The steps of query_resolve() after the frame is completed, in order. */
gboolean query_connect(Query *query);
gboolean query_group(Query *query);
gboolean query_join(Query *query);

/* Whether each row of `table` is in the joined rows once at most. */
gboolean query_keeps_rows_single(const Query *query, const Table *table);

/* The caller frees what these return. */
char *query_sql(const Query *query);
/* The last row within the limit and up to `beyond` after it, each with its sort keys as last columns. */
char *query_sql_at_cut(const Query *query, guint beyond);
char *query_reading(const Query *query);

/* Appends, as char *, a sentence for each thing that was taken for granted. */
void query_assumptions(const Query *query, GPtrArray *assumptions);
