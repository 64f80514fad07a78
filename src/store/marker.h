/*
 * An empty file in the state folder records that it has had a store, of either kind. Without it, a store that
 * was lost would look like one that is yet to be made.
 */
#pragma once

#include <glib.h>

/* Whether the folder has never had a store. Any number of processes may be making the first at once. */
gboolean marker_is_first_use(const char *folder);

void marker_set(const char *folder);
