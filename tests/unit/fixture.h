/* A ready Source for unit tests. Add $(unit_fixture) to a program's sources. Any failure fails the test. */
#pragma once

#include "catalog/catalog.h"

typedef struct {
    char *folder; /* holds test.db, app-schema.md and the state */
    Settings *settings;
    Shm *shm;
    Catalog *catalog;
    Source *source;     /* called "test" */
    Registry *registry; /* with its index built */
} Fixture;

/*
 * Makes a SQLite database from `script`. `notes` is the text of app-schema.md. `settings` follows the
 * source's own lines, so it may add keys to it and then further sections. Both may be NULL.
 */
Fixture *fixture_new(const char *script, const char *notes, const char *settings);
/* The same with no index and no registry, for a source that is meant to be closed. */
Fixture *fixture_new_unread(const char *script, const char *notes, const char *settings);
void fixture_free(Fixture *fixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

/* Runs a script on the database, behind the source's back. */
void fixture_execute(const Fixture *fixture, const char *script);

/* These must be in the registry. */
Table *fixture_table(const Fixture *fixture, const char *table);
Column *fixture_column(const Fixture *fixture, const char *table, const char *column);
