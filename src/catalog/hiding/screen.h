/*
 * Looks for credentials in the first rows of tables, with one query a table. Unlike the value index, it reads
 * JSON and long text, and keeps no value. Use it on one thread.
 */
#pragma once

#include "base/json.h"
#include "db/db.h"

/* Set the members up to `findings_path`. All are borrowed. */
typedef struct {
    const SourceSettings *settings;
    DbPool *pool;
    const Schema *described; /* all of the database */
    const SqlScope *scope;   /* what is visible of it so far */
    const char *findings_path;

    GPtrArray *found;       /* Column of `scope`: those that hold credentials; NULL while there are none */
    GPtrArray *credentials; /* private to copies.c: the hidden Columns of `described` */
    GHashTable *secrets;    /* likewise: a Column → the hashes of its values */
} Screen;

void screen_clear(Screen *screen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Screen, screen_clear)

/* Adds the credentials of a table of `scope` to `found`, and says in `*had_rows` whether it saw any row. */
gboolean screen_table(Screen *screen, const Table *table, Deadline deadline, gboolean *had_rows,
                      GError **error);

void screen_add_found(Screen *screen, const Column *column);
gboolean screen_has_found(const Screen *screen, const Column *column);

/* The first `max_rows` rows of some Columns of one table of `scope`, with long text cut short. */
Rows *screen_read(const Screen *screen, const SqlScope *scope, const GPtrArray *columns, gsize max_rows,
                  Deadline deadline, GError **error);
