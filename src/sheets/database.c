#include "sheets/database.h"

#include "base/error.h"

gboolean
sheet_database_fail(SheetDatabase *database, GError **error)
{
    return fail_with(error, ERROR_STORE, "cannot write the sheets' database: %s", sqlite3_errmsg(database));
}

SheetDatabase *
sheet_database_open(const char *path, GError **error)
{
    g_autoptr(SheetDatabase) database = NULL;
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &database, flags, NULL) == SQLITE_OK &&
        sqlite3_exec(database, "PRAGMA journal_mode = OFF; BEGIN", NULL, NULL, NULL) == SQLITE_OK)
        return g_steal_pointer(&database);
    sheet_database_fail(database, error);
    return NULL;
}

static SheetStatement *
prepare(SheetDatabase *database, GError **error, const char *format, va_list arguments)
{
    SheetStatement *statement = NULL;
    char *sql = sqlite3_vmprintf(format, arguments);
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK)
        sheet_database_fail(database, error);
    sqlite3_free(sql);
    return statement;
}

SheetStatement *
sheet_database_prepare(SheetDatabase *database, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    SheetStatement *statement = prepare(database, error, format, arguments);
    va_end(arguments);
    return statement;
}

gboolean
sheet_database_run(SheetDatabase *database, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autoptr(SheetStatement) statement = prepare(database, error, format, arguments);
    va_end(arguments);
    return statement != NULL && sheet_database_step(statement, error);
}

gboolean
sheet_database_step(SheetStatement *statement, GError **error)
{
    gboolean done =
        sqlite3_step(statement) == SQLITE_DONE || sheet_database_fail(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    return done;
}
