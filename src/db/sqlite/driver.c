/* Opens SQLite files so that nothing can write, and runs queries on them. */
#include <errno.h>
#include <sys/stat.h>

#include "db/sqlite/memory.h"
#include "db/sqlite/sqlite.h"

#define STEPS_BETWEEN_CHECKS 2000
#define MICROSECONDS_BETWEEN_CLIENT_CHECKS 20000
#define LOCK_RETRY_SECONDS 0.005
#define MAX_LIKE_PATTERN_BYTES 1000
/* The limit on values also bounds the schema's text and the rows being sorted. */
#define LEAST_VALUE_LIMIT (4 << 20)
/* Compiling, which nothing can interrupt, takes memory for each copy of a WITH query, a view or a column. */
#define COMPILING_BYTES ((gssize)32 << 20)
/* Running takes a page cache for each sort and subquery, and some copies of the largest row. */
#define RUNNING_BYTES ((gssize)64 << 20)
#define ROW_COPIES 4

typedef struct {
    DbConn base;
    sqlite3 *db;
    const char *path;
    struct stat file; /* as it was when opened */
    const DbQuery *query;
    MemoryBudget memory; /* of that query */
    gboolean has_schema;
    gint64 next_client_check;
} SqliteConn;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static int
authorize(void *data, int action, const char *first, const char *second, const char *database G_GNUC_UNUSED,
          const char *view G_GNUC_UNUSED)
{
    static const char *const banned_functions[] = { "load_extension", "fts3_tokenizer", NULL };
    /* The full-text modules read these for themselves. */
    static const char *const harmless_pragmas[] = { "data_version", "page_size", NULL };
    const SqliteConn *conn = data;

    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
        return SQLITE_OK;
    case SQLITE_FUNCTION:
        return g_strv_contains(banned_functions, second) ? SQLITE_DENY : SQLITE_OK;
    case SQLITE_PRAGMA:
        return conn->query->mode == QUERY_OWN || (second == NULL && g_strv_contains(harmless_pragmas, first))
                   ? SQLITE_OK
                   : SQLITE_DENY;
    case SQLITE_INSERT:
    case SQLITE_UPDATE:
    case SQLITE_DELETE:
        /* Virtual tables prepare such statements as they connect. prepare() refuses any that would run. */
        return SQLITE_OK;
    default:
        return SQLITE_DENY;
    }
}

static int
should_stop(void *data)
{
    SqliteConn *conn = data;
    gint64 now = g_get_monotonic_time();
    if (now < conn->next_client_check)
        return now >= conn->query->deadline.at;
    conn->next_client_check = now + MICROSECONDS_BETWEEN_CLIENT_CHECKS;
    return now >= conn->query->deadline.at || deadline_cancelled(conn->query->deadline);
}

static int
wait_for_writer(void *data, int attempts G_GNUC_UNUSED)
{
    const SqliteConn *conn = data;
    return deadline_sleep(conn->query->deadline, LOCK_RETRY_SECONDS) == WAIT_READY;
}

static ErrorCode
classify_mistake(const char *message)
{
    if (g_str_has_prefix(message, "no such table") || g_str_has_prefix(message, "no such column"))
        return ERROR_SQL_UNKNOWN_NAME;
    return g_str_has_prefix(message, "not authorized") ? ERROR_SQL_REFUSED : ERROR_SQL;
}

static gboolean
fail_for_memory(const MemoryBudget *memory, GError **error)
{
    if (!memory->is_exceeded)
        return fail_with(error, ERROR_BUSY, "other queries are using SQLite's memory: try again");
    g_autofree char *limit = g_format_size_full(memory->limit, G_FORMAT_SIZE_IEC_UNITS);
    return fail_with(error, ERROR_TOO_LARGE,
                     "the query needs more than %s of memory: use fewer subqueries, or smaller values",
                     limit);
}

static gboolean
fail_query(SqliteConn *conn, const Output *output, GError **error)
{
    const char *message = sqlite3_errmsg(conn->db);
    switch (sqlite3_errcode(conn->db)) {
    case SQLITE_ERROR:
    case SQLITE_SCHEMA: /* reported in place of the real code if the schema was not yet loaded */
    case SQLITE_MISMATCH:
    case SQLITE_RANGE:
        return fail_engine(error, classify_mistake(message), message);
    case SQLITE_AUTH:
        return fail_engine(error, ERROR_SQL_REFUSED, message);
    case SQLITE_TOOBIG:
        return output_fail_too_large(output, error);
    case SQLITE_NOMEM:
        return fail_for_memory(&conn->memory, error);
    case SQLITE_INTERRUPT:
        return fail_interrupted(conn->query->deadline, error);
    case SQLITE_BUSY:
        if (deadline_cancelled(conn->query->deadline))
            return fail_cancelled(error);
        return fail_with(error, ERROR_BUSY, "another program keeps %s locked: try again", conn->path);
    default:
        conn->base.broken = TRUE;
        if (sqlite3_extended_errcode(conn->db) == SQLITE_READONLY_DIRECTORY)
            return fail_with(
                error, ERROR_SOURCE,
                "cannot read %s: it is in WAL mode and its folder is read-only, so it can be read "
                "only while its own program has it open; serve a copy made by VACUUM INTO",
                conn->path);
        return fail_with(error, ERROR_SOURCE, "cannot read %s: %s", conn->path,
                         sqlite3_errstr(sqlite3_errcode(conn->db)));
    }
}

static gboolean
holds_a_statement(const SqliteConn *conn, const char *sql)
{
    g_autoptr(sqlite3_stmt) statement = NULL;
    return *sql != '\0' &&
           (sqlite3_prepare_v2(conn->db, sql, -1, &statement, NULL) != SQLITE_OK || statement != NULL);
}

static gboolean
prepare(SqliteConn *conn, sqlite3_stmt **statement, const Output *output, GError **error)
{
    const char *tail = NULL;
    if (sqlite3_prepare_v2(conn->db, conn->query->sql, -1, statement, &tail) != SQLITE_OK)
        return fail_query(conn, output, error);
    if (sqlite3_column_count(*statement) == 0 || !sqlite3_stmt_readonly(*statement) ||
        sqlite3_stmt_isexplain(*statement) || holds_a_statement(conn, tail))
        return fail_with(error, ERROR_SQL_REFUSED, "only a single query that reads may run");
    return TRUE;
}

/*
 * SQLite loads the schema during the first query. Do that separately, so that it does not count against that
 * query's memory.
 */
static gboolean
load_schema(SqliteConn *conn, const Output *output, GError **error)
{
    if (!conn->has_schema)
        conn->has_schema =
            sqlite3_exec(conn->db, "SELECT 1 FROM sqlite_schema LIMIT 0", NULL, NULL, NULL) == SQLITE_OK;
    return conn->has_schema || fail_query(conn, output, error);
}

static gboolean
compile_and_step(SqliteConn *conn, Output *output, GError **error)
{
    g_autoptr(sqlite3_stmt) statement = NULL;
    if (!prepare(conn, &statement, output, error))
        return FALSE;
    conn->memory.limit =
        RUNNING_BYTES + ROW_COPIES * (gssize)sqlite3_limit(conn->db, SQLITE_LIMIT_LENGTH, -1);
    int status = conn->query->mode == QUERY_VALIDATE ? SQLITE_DONE : sqlite3_step(statement);
    sqlite_write_columns(statement, status == SQLITE_ROW, output);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        sqlite_write_cells(statement, output);
        if (sqlite3_errcode(conn->db) == SQLITE_NOMEM)
            break;
        if (!output_end_row(output, error))
            return FALSE;
        if (output->stopped)
            return TRUE;
    }
    return status == SQLITE_DONE || fail_query(conn, output, error);
}

static gboolean
run(DbConn *base, const DbQuery *query, Output *output, GError **error)
{
    SqliteConn *conn = (SqliteConn *)base;
    conn->query = query;
    conn->memory = (MemoryBudget){ .limit = COMPILING_BYTES };
    conn->next_client_check = g_get_monotonic_time() + MICROSECONDS_BETWEEN_CLIENT_CHECKS;
    sqlite3_limit(conn->db, SQLITE_LIMIT_LENGTH,
                  (int)CLAMP(output->max_row_bytes, LEAST_VALUE_LIMIT, G_MAXINT));
    if (!load_schema(conn, output, error))
        return FALSE;

    memory_budget_begin(&conn->memory);
    gboolean done = compile_and_step(conn, output, error);
    memory_budget_end(&conn->memory);
    return done;
}

static void
close_file(DbConn *base)
{
    SqliteConn *conn = (SqliteConn *)base;
    sqlite3_close(conn->db);
    g_free(conn);
}

static void
confine(SqliteConn *conn)
{
    sqlite3_db_config(conn->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    /* Else a misspelt "column" is taken for a string. */
    sqlite3_db_config(conn->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_limit(conn->db, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_limit(conn->db, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, MAX_LIKE_PATTERN_BYTES);
    sqlite3_set_authorizer(conn->db, authorize, conn);
    sqlite3_progress_handler(conn->db, STEPS_BETWEEN_CHECKS, should_stop, conn);
    sqlite3_busy_handler(conn->db, wait_for_writer, conn);
}

static DbConn *
open_file(const DbUrl *url, const char *password G_GNUC_UNUSED, Deadline deadline G_GNUC_UNUSED,
          GError **error)
{
    struct stat file;
    if (stat(url->database, &file) != 0)
        return fail_null(error, ERROR_SOURCE, "%s: %s", url->database, g_strerror(errno));
    if (!S_ISREG(file.st_mode))
        return fail_null(error, ERROR_SOURCE, "%s is not a file", url->database);

    SqliteConn *conn = g_new(SqliteConn, 1);
    *conn = (SqliteConn){ .base.driver = &db_driver_sqlite, .path = url->database, .file = file };
    if (sqlite3_open_v2(conn->path, &conn->db, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK) {
        int cause = sqlite3_system_errno(conn->db);
        close_file(&conn->base);
        return fail_null(error, ERROR_SOURCE, "%s: %s", url->database, g_strerror(cause));
    }
    confine(conn);
    return &conn->base;
}

/* SQLite notices changes by its own writers, but not a file that was moved or copied over this one. */
static gboolean
is_current(DbConn *base)
{
    const SqliteConn *conn = (SqliteConn *)base;
    struct stat file;
    return stat(conn->path, &file) == 0 && file.st_dev == conn->file.st_dev &&
           file.st_ino == conn->file.st_ino && file.st_size == conn->file.st_size &&
           file.st_ctim.tv_sec == conn->file.st_ctim.tv_sec &&
           file.st_ctim.tv_nsec == conn->file.st_ctim.tv_nsec;
}

const DbDriver db_driver_sqlite = {
    .dialect = &dialect_sqlite,
    .idle_seconds = 10,
    /* Reading a table proves that the file is a database. */
    .facts_sql = "SELECT 'SQLite ' || sqlite_version(), 0, count(*) FROM sqlite_schema",
    .views_sql = "SELECT sql, 1, name FROM sqlite_schema WHERE type = 'view' ORDER BY name",
    .parse_url = db_url_parse_file,
    .open = open_file,
    .is_current = is_current,
    .run = run,
    .describe = sqlite_describe,
    .close = close_file,
};
