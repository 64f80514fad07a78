#include "store/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/array.h"
#include "base/folder.h"
#include "store/engine.h"

typedef struct {
    Store *to;
    const char *table; /* quoted, as the columns are */
    const char *columns;
    gint64 rows;
} Copying;

static gboolean
copy_rows(const StoreRows *rows, gpointer data, GError **error)
{
    Copying *copying = data;
    g_autofree StoreValue *values = g_new(StoreValue, rows->cells->len);
    for (guint i = 0; i < rows->cells->len; i++)
        values[i] = (StoreValue){ STORE_UNTYPED, .text = rows->cells->pdata[i] };
    copying->rows += store_row_count(rows);
    return store_insert_rows(copying->to, copying->table, copying->columns,
                             (StoreArgs){ values, rows->cells->len }, error);
}

static gboolean
check_empty(Store *store, const char *table, GError **error)
{
    g_autofree char *sql = g_strdup_printf("SELECT 1 FROM %s LIMIT 1", table);
    g_autoptr(StoreRows) rows = store_query(store, sql, STORE_NO_ARGS, error);
    return rows != NULL &&
           (store_row_count(rows) == 0 ||
            fail_with(error, ERROR_CONFLICT,
                      "nothing was copied, for the table %s has rows already: copy into a new database",
                      table));
}

static gboolean
copy_table(const StoreEngine *engine, StoreConn *from, const char *name, Copying *copying, GError **error)
{
    g_autofree char *table = g_strdup_printf("\"%s\"", name);
    g_autoptr(StoreRows) names = store_rows_new();
    if (!check_empty(copying->to, table, error) ||
        engine->run(from, engine->columns_sql, STORE_ARGS(name), names, error) < 0)
        return FALSE;
    g_autoptr(GString) columns = g_string_new(NULL);
    while (store_next(names))
        g_string_append_printf(columns, "%s\"%s\"", columns->len > 0 ? ", " : "", store_text(names, 0));

    copying->table = table;
    copying->columns = columns->str;
    g_autofree char *sql = g_strdup_printf("SELECT %s FROM %s", columns->str, table);
    return engine->scan(from, sql, copy_rows, copying, error);
}

/*
 * The tables come parents first, and only Rowsay's own. They are checked first, so a faulty source creates no
 * target.
 */
static gboolean
copy_tables(const StoreEngine *engine, StoreConn *from, Copying *copying, GError **error)
{
    g_autoptr(GPtrArray) tables = store_check_tables(engine, from, error);
    g_autoptr(StoreTransaction) transaction = tables != NULL ? store_begin(copying->to, error) : NULL;
    if (transaction == NULL || !engine->script(from, engine->snapshot_sql, error))
        return FALSE;
    FOR_EACH (const char, name, tables) {
        if (!g_str_equal(name, "migrations") && !copy_table(engine, from, name, copying, error))
            return FALSE;
    }
    return store_commit(transaction, error);
}

gint64
store_copy(Store *from, Store *to, GError **error)
{
    StoreConn *conn = store_connect(from, error);
    if (conn == NULL)
        return -1;
    store_allow_creation(to);
    Copying copying = { .to = to };
    gboolean done = copy_tables(store_engine(from), conn, &copying, error);
    store_engine(from)->close(conn);
    return done ? copying.rows : -1;
}

static gint64
fail_to_write(const char *path, int cause, GError **error)
{
    g_set_error(error, ROWSAY_ERROR, ERROR_STORE, "cannot write %s: %s", path, g_strerror(cause));
    return -1;
}

static gint64
fill_folder(Store *store, const char *folder, GError **error)
{
    /*
     * Move the write-ahead log into the file explicitly. Closing would do that too, but would not report a
     * full disk.
     */
    g_autoptr(Store) backup = store_new(folder, NULL, NULL);
    gint64 rows = store_copy(store, backup, error);
    return rows >= 0 && store_execute(backup, "PRAGMA journal_mode = DELETE", STORE_NO_ARGS, error) ? rows
                                                                                                    : -1;
}

/* The file is made in a temporary folder and then renamed, so a file at `path` is always complete. */
gint64
store_backup(Store *store, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return fail_to_write(path, EEXIST, error);
    g_autofree char *folder = g_strconcat(path, ".XXXXXX", NULL);
    if (g_mkdtemp(folder) == NULL)
        return fail_to_write(path, errno, error);

    gint64 rows = fill_folder(store, folder, error);
    g_autofree char *made = g_build_filename(folder, STORE_FILE, NULL);
    if (rows >= 0 && rename(made, path) != 0)
        rows = fail_to_write(path, errno, error);
    folder_remove(folder);
    return rows;
}
