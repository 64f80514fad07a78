/* A SQLite source in a scratch folder. */
#pragma once

#include "db/db.h"
#include "unit.h"

typedef struct {
    char *path; /* of the database */
    Settings *settings;
    DbPool *pool;
} Fixture;

/* Runs `script` on the file at `path`, which is made if missing. */
void write_database(const char *path, const char *script);

/* `more` holds further lines for the source's section. */
Fixture *fixture_new(const char *script, const char *more);
void fixture_free(Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

/* Another pool on the same state folder, which stands to the first as one in another process does. */
DbPool *fixture_new_pool(const Fixture *fixture);

/* Runs `sql` as if the guard had admitted it, so that the driver's own defences are what is tested. */
Rows *run_unguarded(DbPool *pool, const char *sql, DbLimits limits, Deadline deadline, GError **error);

/* The rows of a query that must succeed, as JSON. */
void assert_rows(DbPool *pool, const char *sql, const char *json);
