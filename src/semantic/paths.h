/* Finds the way along foreign keys from the rows of one table to an Entity. */
#pragma once

#include "semantic/query.h"

typedef struct {
    const ForeignKey *key;
    gboolean forward;      /* from the table that holds the key to the one that it refers to */
    gboolean is_preferred; /* it is part of a JoinPath */
} Hop;

typedef struct {
    List hops; /* Hop; none from a table to itself */
    int cost;
    gboolean fans_out; /* a row may lead to many */
    gboolean turns; /* it leads to a parent and on to other children, which have little to do with the row */
    /* If another way is as short: a key that only this way has, and one that only the other has. */
    const ForeignKey *chosen, *rival;
} Path;

/*
 * The shortest way, of any length; NULL if there is none. Ways that lead to one row count as much shorter.
 * Between two tables that have a JoinPath it is that, unless `via` says otherwise.
 */
const Path *path_find(QueryContext *context, const Table *from, Entity to);

/* Whether each row of `from` leads to at most one of `to`. */
gboolean path_leads_to_one(QueryContext *context, const Table *from, const Table *to);

/* The one of `tables` from which a row leads to just one row of each of the others; or NULL. */
const Table *finest_table(QueryContext *context, List tables);

gboolean hop_fans_out(Hop hop);
const Table *hop_end(Hop hop);

/* "orders.customer_id", with each further column after a comma. It lives in the arena. */
const char *key_name(Arena *arena, const ForeignKey *key);
