/* The condition of a row rule, in which :user stands for a name. */
#pragma once

#include "sql/schema.h"

/* Whether it holds :user outside strings and comments. */
gboolean row_filter_names_user(const Dialect *dialect, const char *filter);

/* "(filter)", with `user` as a string for :user, or NULL if there is no name. The caller frees it. */
char *row_filter_bind(const Dialect *dialect, const char *filter, const char *user);

/* Appends " WHERE " and that. */
void row_filter_append(GString *sql, const Dialect *dialect, const char *filter, const char *user);

/* A query that is valid only if `filter` is one whole condition on `table`. */
char *row_filter_probe(const Dialect *dialect, const Table *table, const char *filter);

/* A filter that keeps the rows which both keep. */
char *row_filter_both(const char *first, const char *second);

/*
 * A filter for the table that holds these ForeignKeys. It keeps a row if each `followed` key is NULL, or
 * leads to a row that its own table's filter keeps. A `cyclic` key leads back to this table and cannot be
 * followed to its end, so a row that has only such keys set is dropped.
 */
char *row_filter_through_keys(const Dialect *dialect, const GPtrArray *followed, const GPtrArray *cyclic);
