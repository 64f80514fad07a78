/* Asks the database whether some columns of one table hold typed values, as one user may see them. */
#pragma once

#include "base/arena.h"
#include "catalog/catalog.h"

/* All is borrowed. */
typedef struct {
    Source *source;
    Registry *registry;
    List columns; /* Column, of one table */
    List phrases; /* char *: whole values */
    List parts;   /* char *: words that may be a part of a name */
    LookedUp *found;
} ValueSearchQuery;

/*
 * Each runs one query, and fails as db_query() does, or with ERROR_TOO_LARGE if it stopped at 2,000 values.
 * What it found until then is kept.
 */

/* Finds `phrases` as typed, in lower case, in capitals and with initial capitals. An index can serve it. */
gboolean value_search_exact(const ValueSearchQuery *search, Deadline deadline, GError **error);

/*
 * Finds the values that are one of `parts` in any letter case. In a column of names it also finds those that
 * have all its words, whatever their accents. It reads the whole table.
 */
gboolean value_search_loose(const ValueSearchQuery *search, Deadline deadline, GError **error);
