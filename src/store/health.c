#include "store/health.h"

#include <sodium.h>

#include "base/array.h"
#include "store/engine.h"

/*
 * A smaller write could fit in leftover space when real ones no longer do. The bytes are random, so do not
 * compress.
 */
#define PROBE_BYTES (96 << 10)

gboolean
store_probe(Store *store, GError **error)
{
    const StoreEngine *engine = store_engine(store);
    if (engine->check_room != NULL && !engine->check_room(store_folder(store), error))
        return FALSE;
    g_autofree guchar *bytes = g_malloc(PROBE_BYTES);
    randombytes_buf(bytes, PROBE_BYTES);
    g_autofree char *filler = g_base64_encode(bytes, PROBE_BYTES);

    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL &&
           store_execute(store, "INSERT INTO write_probe VALUES ($1)", STORE_ARGS(filler), error) &&
           store_execute(store, "DELETE FROM write_probe", STORE_NO_ARGS, error) &&
           store_commit(transaction, error);
}

static GPtrArray *
list_names(const StoreEngine *engine, StoreConn *conn, const char *sql, StoreArgs args, GError **error)
{
    g_autoptr(StoreRows) rows = store_rows_new();
    return engine->run(conn, sql, args, rows, error) < 0 ? NULL : g_ptr_array_ref(rows->cells);
}

static gboolean
check_all_there(const GPtrArray *wanted, GPtrArray *found, const char *what, GError **error)
{
    FOR_EACH (const char, name, wanted) {
        if (!array_has_text(found, name))
            return fail_with(error, ERROR_STORE, "the store is damaged (%s%s is missing): " STORE_REMEDY,
                             what, name);
    }
    return TRUE;
}

static gboolean
check_columns(const StoreEngine *engine, StoreConn *conn, StoreConn *model, const char *table, GError **error)
{
    g_autoptr(GPtrArray) wanted =
        list_names(&store_engine_sqlite, model, store_engine_sqlite.columns_sql, STORE_ARGS(table), error);
    g_autoptr(GPtrArray) found =
        wanted != NULL ? list_names(engine, conn, engine->columns_sql, STORE_ARGS(table), error) : NULL;
    g_autofree char *what = g_strdup_printf("the column %s.", table);
    return found != NULL && check_all_there(wanted, found, what, error);
}

static GPtrArray *
compare_tables(const StoreEngine *engine, StoreConn *conn, StoreConn *model, GError **error)
{
    g_autoptr(GPtrArray) wanted =
        list_names(&store_engine_sqlite, model, store_engine_sqlite.tables_sql, STORE_NO_ARGS, error);
    g_autoptr(GPtrArray) found =
        wanted != NULL ? list_names(engine, conn, engine->tables_sql, STORE_NO_ARGS, error) : NULL;
    if (found == NULL || !check_all_there(wanted, found, "the table ", error))
        return NULL;
    FOR_EACH (const char, table, wanted) {
        if (!check_columns(engine, conn, model, table, error))
            return NULL;
    }
    return g_steal_pointer(&wanted);
}

/* Compares the store with what the migrations make of an empty one. */
GPtrArray *
store_check_tables(const StoreEngine *engine, StoreConn *conn, GError **error)
{
    StoreConn *model = store_open_in_memory(error);
    if (model == NULL)
        return NULL;
    GPtrArray *tables = store_migrate(&store_engine_sqlite, model, TRUE, error)
                            ? compare_tables(engine, conn, model, error)
                            : NULL;
    store_engine_sqlite.close(model);
    return tables;
}

gboolean
store_verify(Store *store, GError **error)
{
    const StoreEngine *engine = store_engine(store);
    StoreConn *conn = store_connect(store, error);
    if (conn == NULL)
        return FALSE;
    g_autoptr(GPtrArray) tables = store_check_tables(engine, conn, error);
    gboolean sound = tables != NULL && engine->verify(conn, tables, error);
    engine->close(conn);
    return sound;
}
