/*
 * Finds knowledge in the queries that people already run: joins, measures with their names, and filters that
 * are nearly always applied. Each Record has its evidence, and none holds a value that may be personal.
 */
#pragma once

#include "catalog/catalog.h"
#include "knowledge/import/import.h"

#define MINE_MAX_BYTES IMPORT_MAX_BYTES
#define MINE_MAX_SECONDS 300
#define MINE_MAX_STATEMENTS 50000 /* different ones; the rest are passed over */
#define MINE_MAX_ALIKE 50         /* queries that differ only in their values, as an application's do */

/*
 * A log's bytes as UTF-8. Any others spoil only their own statement. Fails for a compressed or UTF-16 file.
 */
char *mine_text_of_log(const char *bytes, gsize length, GError **error);

/* From a log, which is valid UTF-8: see sql/scan/log.h. */
Harvest *mine_log(const Registry *registry, const char *text, Deadline deadline);

/* From one query that is known to be right, and so needs no others to bear it out. */
Harvest *mine_trusted(const Registry *registry, const char *sql, Deadline deadline);

/* From the source's views, and the statements that its server remembers. A note says what it cannot read. */
Harvest *mine_database(Source *source, const Registry *registry, Deadline deadline);
