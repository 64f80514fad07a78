/* The ways along keys that a query takes, and the join paths that would make them the usual ones. */
#pragma once

#include "knowledge/record.h"
#include "semantic/query.h"

/* From the rows that a query reads to one row of another table. */
typedef struct {
    const Table *from;
    const Table *to;
    List keys;         /* ForeignKey */
    const char *name;  /* as a join path's subject */
    gboolean is_usual; /* a query that names no way takes it */
    gboolean is_tied;  /* there is no usual way, as two are equally short */
} JoinWay;

const char *way_name(Arena *arena, const Table *from, const Table *to);

/* JoinWays, in the context's arena. */
List ways_of_query(QueryContext *context, const Query *query);

/*
 * The same way from each table whose rows belong to those of `way->from`, and which has no usual way of its
 * own.
 */
List ways_from_children(QueryContext *context, const JoinWay *way);

Record *way_record(Arena *arena, const JoinWay *way, const char *origin);
