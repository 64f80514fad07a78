/* Applies the numbered SQL files in migrations/ that a store does not have yet. */
#include "base/array.h"
#include "base/assets.h"
#include "store/engine.h"

#define FOLDER "src/store/migrations/"

static gint64
number_of(const Asset *migration)
{
    return g_ascii_strtoll(migration->path + strlen(FOLDER), NULL, 10);
}

static int
by_number(gconstpointer a, gconstpointer b)
{
    return (int)(number_of(*(const Asset *const *)a) - number_of(*(const Asset *const *)b));
}

static GPtrArray *
all_migrations(void)
{
    GPtrArray *migrations = g_ptr_array_new();
    for (const Asset *asset = assets; asset->path != NULL; asset++) {
        if (g_str_has_prefix(asset->path, FOLDER))
            g_ptr_array_add(migrations, (gpointer)asset);
    }
    g_ptr_array_sort(migrations, by_number);
    return migrations;
}

static gboolean
cross_off(GPtrArray *migrations, gint64 number)
{
    FOR_EACH (Asset, migration, migrations) {
        if (number_of(migration) == number)
            return g_ptr_array_remove(migrations, migration);
    }
    return FALSE;
}

/* The assets that are still to be applied, in order. */
static GPtrArray *
missing_migrations(const StoreEngine *engine, StoreConn *conn, GError **error)
{
    g_autoptr(GPtrArray) missing = all_migrations();
    g_autoptr(StoreRows) tables = store_rows_new();
    if (engine->run(conn, engine->tables_sql, STORE_NO_ARGS, tables, error) < 0)
        return NULL;
    if (!array_has_text(tables->cells, "migrations"))
        return g_steal_pointer(&missing);

    g_autoptr(StoreRows) applied = store_rows_new();
    if (engine->run(conn, "SELECT number, name FROM migrations", STORE_NO_ARGS, applied, error) < 0)
        return NULL;
    while (store_next(applied)) {
        if (!cross_off(missing, store_int(applied, 0)))
            return fail_null(error, ERROR_SETTINGS,
                             "the store is from a newer Rowsay (it has the migration %s) and was left "
                             "untouched: upgrade Rowsay, or restore a backup",
                             store_text(applied, 1));
    }
    return g_steal_pointer(&missing);
}

/* Checks again what is missing, because another process may have migrated the store meanwhile. */
static gboolean
apply_missing(const StoreEngine *engine, StoreConn *conn, GError **error)
{
    g_autoptr(GPtrArray) missing = missing_migrations(engine, conn, error);
    if (missing == NULL || !engine->script(conn,
                                           "CREATE TABLE IF NOT EXISTS migrations (number BIGINT PRIMARY KEY,"
                                           " name TEXT NOT NULL, applied_at BIGINT NOT NULL)",
                                           error))
        return FALSE;
    FOR_EACH (const Asset, migration, missing) {
        const char *name = migration->path + strlen(FOLDER);
        if (!engine->script(conn, migration->bytes, error) ||
            engine->run(conn, "INSERT INTO migrations VALUES ($1, $2, $3)",
                        STORE_ARGS(number_of(migration), name, store_now()), NULL, error) < 0) {
            g_prefix_error(error, "cannot apply the migration %s: ", name);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean
store_is_current(const StoreEngine *engine, StoreConn *conn)
{
    g_autoptr(GPtrArray) missing = missing_migrations(engine, conn, NULL);
    return missing != NULL && missing->len == 0;
}

gboolean
store_migrate(const StoreEngine *engine, StoreConn *conn, gboolean may_create, GError **error)
{
    g_autoptr(GPtrArray) missing = missing_migrations(engine, conn, error);
    if (missing == NULL)
        return FALSE;
    g_autoptr(GPtrArray) all = all_migrations();
    if (missing->len == all->len && !may_create)
        return fail_with(error, ERROR_SETTINGS, "%s", engine->lost);
    if (engine->prepare != NULL && !engine->prepare(conn, error))
        return FALSE;
    if (missing->len == 0)
        return TRUE;
    if (!engine->begin(conn, error))
        return FALSE;
    if (apply_missing(engine, conn, error))
        return engine->end(conn, TRUE, error);
    engine->end(conn, FALSE, NULL);
    return FALSE;
}
