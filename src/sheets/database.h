/* The SQLite files that a load writes. Every failure is an ERROR_STORE. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

typedef sqlite3 SheetDatabase;
typedef sqlite3_stmt SheetStatement;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetDatabase, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheetStatement, sqlite3_finalize)

/* With a transaction begun, and no journal: after a failure the file is of no use. "" is a temporary one. */
SheetDatabase *sheet_database_open(const char *path, GError **error);

/* `format` is SQLite's own, in which "%w" in double quotes takes a name. */
gboolean sheet_database_run(SheetDatabase *database, GError **error, const char *format, ...);
SheetStatement *sheet_database_prepare(SheetDatabase *database, GError **error, const char *format, ...);

/* Runs a statement that gives no rows, and resets it. */
gboolean sheet_database_step(SheetStatement *statement, GError **error);

/* Sets `error` from the last call that failed, and returns FALSE. */
gboolean sheet_database_fail(SheetDatabase *database, GError **error);
