#include "db/fixture.h"

#include <sqlite3.h>

#include "db/conn.h"
#include "db/pool.h"

void
write_database(const char *path, const char *script)
{
    sqlite3 *db = NULL;
    ck_assert_int_eq(sqlite3_open(path, &db), SQLITE_OK);
    sqlite3_exec(db, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
    ck_assert_msg(sqlite3_exec(db, script, NULL, NULL, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
    sqlite3_close(db);
}

Fixture *
fixture_new(const char *script, const char *more)
{
    g_autofree char *folder = unit_folder();
    g_autofree char *settings_path = g_build_filename(folder, "rowsay.conf", NULL);
    g_autofree char *text =
        g_strconcat("[server]\nstate = state\n[source depot]\nurl = sqlite:depot.db\n", more, NULL);
    g_autoptr(GError) error = NULL;

    Fixture *fixture = g_new(Fixture, 1);
    fixture->path = g_build_filename(folder, "depot.db", NULL);
    write_database(fixture->path, script);
    fixture->settings = settings_parse(text, settings_path, &error);
    assert_no_error(error);
    fixture->pool = fixture_new_pool(fixture);
    return fixture;
}

void
fixture_free(Fixture *fixture)
{
    db_pool_free(fixture->pool);
    settings_free(fixture->settings);
    g_free(fixture->path);
    g_free(fixture);
}

DbPool *
fixture_new_pool(const Fixture *fixture)
{
    g_autoptr(GError) error = NULL;
    DbPool *pool = db_pool_new(fixture->settings, g_ptr_array_index(fixture->settings->sources, 0), &error);
    assert_no_error(error);
    return pool;
}

typedef struct {
    const char *sql;
    DbLimits limits;
    Rows *rows;
} Request;

static gboolean
run_request(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    Request *request = data;
    DbQuery query = { .sql = request->sql, .mode = QUERY_RUN, .deadline = deadline };
    request->rows = conn_collect(conn, query, request->limits.max_rows, request->limits.max_bytes, error);
    return request->rows != NULL;
}

Rows *
run_unguarded(DbPool *pool, const char *sql, DbLimits limits, Deadline deadline, GError **error)
{
    Request request = { sql, limits, NULL };
    pool_run(pool, &(PoolTask){ run_request, &request, limits.timeout }, deadline, error);
    return request.rows;
}

void
assert_rows(DbPool *pool, const char *sql, const char *json)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Rows) rows = run_unguarded(pool, sql, db_limits(pool), DEADLINE_NONE, &error);
    assert_no_error(error);
    g_autoptr(GString) written = g_string_new(NULL);
    rows_append_json(rows, written);
    ck_assert_str_eq(written->str, json);
}
