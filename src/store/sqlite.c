/* The store as one file in the state folder. */
#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/text.h"
#include "store/engine.h"

#define FOREIGN_WAIT_MS 10000 /* for recovery after a crash, and for other programs */
#define KEPT_STATEMENTS 128
#define LEAST_FREE_BYTES (1 << 20)

typedef struct {
    StoreConn base;
    sqlite3 *db;
    char *path;
    ino_t inode; /* of the file that was opened */
    int turn;    /* a lock file that writers queue on; SQLite's own waiting polls, in no order */
    GHashTable *statements;
} SqliteStore;

static gboolean
fail_damaged(const SqliteStore *conn, const char *fault, GError **error)
{
    g_autofree char *line = text_squeeze(fault);
    return fail_with(error, ERROR_STORE, "the store %s is damaged (%s): " STORE_REMEDY, conn->path, line);
}

static gboolean
fail_sqlite(const SqliteStore *conn, GError **error)
{
    int code = sqlite3_errcode(conn->db);
    /* sqlite3_system_errno() stays 0 when it is a commit that fails. */
    int cause = code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? errno : 0;
    if (code == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
        return fail_with(error, ERROR_STORE,
                         "nothing was stored, for the disk that holds %s is full: free some space",
                         conn->path);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        return fail_damaged(conn, sqlite3_errmsg(conn->db), error);
    int kind = sqlite3_extended_errcode(conn->db);
    if (kind == SQLITE_CONSTRAINT_PRIMARYKEY || kind == SQLITE_CONSTRAINT_UNIQUE ||
        kind == SQLITE_CONSTRAINT_FOREIGNKEY)
        return fail_with(error, ERROR_CONFLICT, "%s", sqlite3_errmsg(conn->db));
    return fail_with(error, ERROR_STORE, "cannot use the store %s: %s", conn->path,
                     cause != 0 ? g_strerror(cause) : sqlite3_errmsg(conn->db));
}

static gboolean
script(StoreConn *base, const char *sql, GError **error)
{
    SqliteStore *conn = (SqliteStore *)base;
    return sqlite3_exec(conn->db, sql, NULL, NULL, NULL) == SQLITE_OK || fail_sqlite(conn, error);
}

static void
close_connection(StoreConn *base)
{
    SqliteStore *conn = (SqliteStore *)base;
    g_hash_table_unref(conn->statements);
    /*
     * Otherwise the last connection to close would write a leftover log into a store that must not be
     * changed.
     */
    if (conn->db != NULL)
        sqlite3_db_config(conn->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !base->accepted, NULL);
    sqlite3_close(conn->db);
    if (conn->turn >= 0)
        close(conn->turn);
    g_free(conn->path);
    g_free(conn);
}

static void
finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

/* Replaces SQLite's lower(), which knows only ASCII. */
static void
lower(sqlite3_context *context, int count G_GNUC_UNUSED, sqlite3_value **arguments)
{
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    if (text != NULL)
        sqlite3_result_text(
            context, g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : g_utf8_strdown(text, -1), -1, g_free);
}

static gboolean
is_lost(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? file.st_size == 0 : errno == ENOENT;
}

/* Deletes the old files, rather than reuse them: a server that is running may still have them open. */
static void
clear_remains(const StorePlace *place)
{
    static const char *const names[] = { STORE_FILE "-wal", STORE_FILE "-shm", STORE_FILE };
    g_autofree char *store = g_build_filename(place->folder, STORE_FILE, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(names) && is_lost(store); i++) {
        g_autofree char *path = g_build_filename(place->folder, names[i], NULL);
        unlink(path);
    }
}

static gboolean
make_files(SqliteStore *conn, const char *folder, gboolean may_create, GError **error)
{
    /* Check before opening: SQLite deletes the write-ahead log beside a file that is empty. */
    if (!may_create && is_lost(conn->path))
        return fail_with(error, ERROR_SETTINGS, "%s", store_engine_sqlite.lost);
    g_autofree char *turn = g_build_filename(folder, STORE_LOCK_FILE, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0)
        conn->turn = open(turn, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    struct stat file;
    /* Not open() and close(): closing any descriptor of a file drops the locks that SQLite holds on it. */
    if (conn->turn < 0 || (may_create && mknod(conn->path, S_IFREG | 0600, 0) != 0 && errno != EEXIST) ||
        stat(conn->path, &file) != 0)
        return fail_with(error, ERROR_STORE, "cannot make the store in %s: %s", folder, g_strerror(errno));
    conn->inode = file.st_ino;
    return TRUE;
}

static gboolean
open_database(SqliteStore *conn, GError **error)
{
    if (sqlite3_open_v2(conn->path, &conn->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK)
        return fail_sqlite(conn, error);

    sqlite3_busy_timeout(conn->db, FOREIGN_WAIT_MS);
    sqlite3_db_config(conn->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_create_function(conn->db, "lower", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, lower, NULL,
                            NULL);
    return script(&conn->base,
                  "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -512;"
                  "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216",
                  error);
}

/* Takes `path`. */
static SqliteStore *
conn_new(char *path)
{
    SqliteStore *conn = g_new0(SqliteStore, 1);
    conn->path = path;
    conn->turn = -1;
    conn->statements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, finalize);
    return conn;
}

static StoreConn *
open_connection(const StorePlace *place, gboolean may_create, GError **error)
{
    SqliteStore *conn = conn_new(g_build_filename(place->folder, STORE_FILE, NULL));
    if (make_files(conn, place->folder, may_create, error) && open_database(conn, error))
        return &conn->base;
    close_connection(&conn->base);
    return NULL;
}

StoreConn *
store_open_in_memory(GError **error)
{
    SqliteStore *conn = conn_new(g_strdup(":memory:"));
    if (open_database(conn, error))
        return &conn->base;
    close_connection(&conn->base);
    return NULL;
}

static void
set_turn(const SqliteStore *conn, int operation)
{
    while (conn->turn >= 0 && flock(conn->turn, operation) != 0 && errno == EINTR)
        continue;
}

static gboolean
prepare_store(StoreConn *base, GError **error)
{
    set_turn((SqliteStore *)base, LOCK_EX);
    gboolean done = script(base, "PRAGMA journal_mode = WAL", error);
    set_turn((SqliteStore *)base, LOCK_UN);
    return done;
}

/* SQLite would go on writing to a file that has been deleted, replaced or emptied. */
static gboolean
is_alive(StoreConn *base)
{
    const SqliteStore *conn = (SqliteStore *)base;
    struct stat file;
    if (stat(conn->path, &file) != 0 || file.st_ino != conn->inode || file.st_size == 0)
        base->accepted = FALSE;
    return base->accepted;
}

static sqlite3_stmt *
find_statement(SqliteStore *conn, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(conn->statements, sql);
    if (statement != NULL)
        return statement;
    if (g_hash_table_size(conn->statements) == KEPT_STATEMENTS)
        g_hash_table_remove_all(conn->statements);

    /*
     * To SQLite "$1" is a name, numbered where it first appears. So write "?1", which means what PostgreSQL's
     * "$1" does.
     */
    g_autoptr(GString) own = g_string_new(sql);
    for (char *at = own->str; (at = strchr(at, '$')) != NULL; at++) {
        if (g_ascii_isdigit(at[1]))
            *at = '?';
    }
    g_string_replace(own, " FOR UPDATE SKIP LOCKED", "", 0);
    g_string_replace(own, " FOR UPDATE", "", 0);
    if (sqlite3_prepare_v2(conn->db, own->str, -1, &statement, NULL) == SQLITE_OK)
        g_hash_table_insert(conn->statements, g_strdup(sql), statement);
    return statement;
}

static int
bind_value(sqlite3_stmt *statement, int number, const StoreValue *value)
{
    if (value->type == STORE_TEXT || value->type == STORE_UNTYPED)
        return sqlite3_bind_text(statement, number, value->text, -1, SQLITE_STATIC);
    return value->type == STORE_INT ? sqlite3_bind_int64(statement, number, value->integer)
                                    : sqlite3_bind_double(statement, number, value->real);
}

static char *
read_cell(sqlite3_stmt *statement, int column)
{
    char real[G_ASCII_DTOSTR_BUF_SIZE];
    if (sqlite3_column_type(statement, column) == SQLITE_FLOAT)
        return g_strdup(g_ascii_dtostr(real, sizeof real, sqlite3_column_double(statement, column)));
    return g_strdup((const char *)sqlite3_column_text(statement, column));
}

static void
read_row(sqlite3_stmt *statement, StoreRows *rows)
{
    rows->columns = (guint)sqlite3_column_count(statement);
    for (int column = 0; column < (int)rows->columns; column++)
        g_ptr_array_add(rows->cells, read_cell(statement, column));
}

static gboolean
step_through(sqlite3_stmt *statement, StoreArgs args, StoreRows *rows)
{
    for (gsize i = 0; i < args.count; i++) {
        if (bind_value(statement, (int)i + 1, &args.values[i]) != SQLITE_OK)
            return FALSE;
    }
    int code;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
        if (rows != NULL)
            read_row(statement, rows);
    }
    return code == SQLITE_DONE;
}

static gint64
run(StoreConn *base, const char *sql, StoreArgs args, StoreRows *rows, GError **error)
{
    SqliteStore *conn = (SqliteStore *)base;
    sqlite3_stmt *statement = find_statement(conn, sql);
    if (statement == NULL) {
        fail_sqlite(conn, error);
        return -1;
    }
    gboolean writes = !sqlite3_stmt_readonly(statement);
    if (writes && !base->in_transaction)
        set_turn(conn, LOCK_EX);
    gboolean done = step_through(statement, args, rows) || fail_sqlite(conn, error);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    if (writes && !base->in_transaction)
        set_turn(conn, LOCK_UN);
    if (!done)
        return -1;
    return writes ? sqlite3_changes64(conn->db) : 0;
}

static gboolean
scan(StoreConn *base, const char *sql, RowsVisitor visit, gpointer data, GError **error)
{
    SqliteStore *conn = (SqliteStore *)base;
    sqlite3_stmt *statement = find_statement(conn, sql);
    int code = statement != NULL ? SQLITE_ROW : SQLITE_ERROR;
    while (code == SQLITE_ROW) {
        g_autoptr(StoreRows) rows = store_rows_new();
        while (store_row_count(rows) < SCAN_ROWS && (code = sqlite3_step(statement)) == SQLITE_ROW)
            read_row(statement, rows);
        if (!visit(rows, data, error))
            return FALSE;
    }
    return code == SQLITE_DONE || fail_sqlite(conn, error);
}

static gboolean
end(StoreConn *base, gboolean commit, GError **error)
{
    SqliteStore *conn = (SqliteStore *)base;
    gboolean done = !commit || script(base, "COMMIT", error);
    if (!sqlite3_get_autocommit(conn->db))
        script(base, "ROLLBACK", NULL);
    base->in_transaction = FALSE;
    set_turn(conn, LOCK_UN);
    return done;
}

static gboolean
begin(StoreConn *base, GError **error)
{
    set_turn((SqliteStore *)base, LOCK_EX);
    base->in_transaction = script(base, "BEGIN IMMEDIATE", error);
    if (!base->in_transaction)
        set_turn((SqliteStore *)base, LOCK_UN);
    return base->in_transaction;
}

static gboolean
check_room(const char *folder, GError **error)
{
    struct statvfs disk;
    return statvfs(folder, &disk) != 0 || disk.f_blocks == 0 ||
           disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES ||
           fail_with(error, ERROR_STORE, "the disk that holds %s is full: free some space", folder);
}

static gboolean
verify(StoreConn *base, const GPtrArray *tables G_GNUC_UNUSED, GError **error)
{
    g_autoptr(StoreRows) faults = store_rows_new();
    if (run(base, "PRAGMA integrity_check(1)", STORE_NO_ARGS, faults, error) < 0)
        return FALSE;
    store_next(faults);
    const char *first = store_text(faults, 0);
    return g_str_equal(first, "ok") || fail_damaged((SqliteStore *)base, first, error);
}

const StoreEngine store_engine_sqlite = {
    .writers = 1,
    .tables_sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
                  " ORDER BY rowid",
    .columns_sql = "SELECT name FROM pragma_table_info($1)",
    .snapshot_sql = "BEGIN",
    .lost = STORE_FILE " is missing or empty, though this state folder has had a store: put a backup in its "
                       "place, or start afresh with \"rowsay store new\"",
    .open = open_connection,
    .clear_remains = clear_remains,
    .check_room = check_room,
    .verify = verify,
    .prepare = prepare_store,
    .is_alive = is_alive,
    .run = run,
    .scan = scan,
    .script = script,
    .begin = begin,
    .end = end,
    .close = close_connection,
};
