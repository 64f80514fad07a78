/* Tries a role's row filters before any user's query depends on them. */
#pragma once

#include "catalog/access/restriction.h"
#include "db/db.h"

/*
 * Adds a misfit for each filter that does not run by itself, or that runs but cannot mean what it says.
 * Fails if the engine cannot be asked.
 */
gboolean trial_of_filters(const Restriction *restriction, GStrv functions, DbPool *pool, Deadline deadline,
                          Diagnostics *diagnostics, GError **error);
