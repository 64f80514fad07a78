/* Cancels the queries that dead Rowsay processes left running in the sources. */
#pragma once

#include "catalog/catalog.h"

/* db_stop_orphans() for every source, and every role that has a login of its own. */
void catalog_stop_orphans(const Catalog *catalog, Deadline deadline);
