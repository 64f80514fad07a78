/* What a prompt says of a column's contents. All of it comes from stored values. */
#pragma once

#include "catalog/registry.h"

/* "one of 'open', 'shut'", or NULL. `in_full` lists all that the index has. The caller frees it. */
char *contents_categories(Share level, const Registry *registry, const Column *column, gboolean in_full);

/* Whether those are all that the column holds, even when not in full. */
gboolean contents_are_listed(Share level, const Registry *registry, const Column *column);

/* "from 2021-03-01 to 2024-06-30; some are NULL", or NULL. The caller frees it. */
char *contents_profile(Share level, const Registry *registry, const Column *column);
