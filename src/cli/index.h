/* The command `rowsay index`, and the indexing that other commands do before they ask. */
#pragma once

#include "catalog/catalog.h"

/*
 * With no server to do it in the background, builds the indexes that the source `name`, or with NULL every
 * source, lacks. A failure is left for the question that follows to report.
 */
void index_missing(const Catalog *catalog, const char *name);
