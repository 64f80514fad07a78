#include <glib/gstdio.h>
#include <sqlite3.h>
#include <sys/socket.h>
#include <unistd.h>

#include "db/fixture.h"

#define BIKES                                                                                                \
    "CREATE TABLE bikes (id INTEGER PRIMARY KEY, km INT, price DECIMAL(9, 2), sold DATE);"                   \
    "INSERT INTO bikes VALUES (1, 10, 9.5, NULL), (2, 'n/a', 20, '2024-03-01');"
#define SEARCHES                                                                                             \
    "CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('a red bike');"                  \
    "CREATE VIRTUAL TABLE old_notes USING fts4(body); INSERT INTO old_notes VALUES ('a blue bike');"         \
    "CREATE VIRTUAL TABLE places USING rtree(id, low, high); INSERT INTO places VALUES (7, 0, 1);"
#define COUNTING "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "

static const struct {
    const char *sql, *json;
} values[] = {
    { "SELECT NULL, '', 9223372036854775807, -7", "[[null,\"\",\"9223372036854775807\",-7]]" },
    { "SELECT 0.1, 0.1 + 0.2, 2.0, 1e300, 9e999", "[[0.1,0.30000000000000004,2.0,1e+300,\"Infinity\"]]" },
    { "SELECT -19.99, 0.0, 0.000001, 1e-7, 999999999.999999, 1e9",
      "[[-19.99,0.0,0.000001,1e-07,999999999.999999,1000000000.0]]" },
    { "SELECT x'00ff', x''", "[[\"\\\\x00ff\",\"\\\\x\"]]" },
    { "SELECT 'a' || char(0) || 'é', CAST(x'636166e9' AS TEXT)", "[[\"a\\u0000é\",\"caf\\\\xe9\"]]" },
    { "SELECT km, price FROM bikes; -- both", "[[10,9.5],[\"n/a\",20]]" },
    { "SELECT value FROM json_each('[1, 2]')", "[[1],[2]]" },
    { "SELECT body FROM notes WHERE notes MATCH 'red'", "[[\"a red bike\"]]" },
    { "SELECT body FROM old_notes WHERE body MATCH 'blue'", "[[\"a blue bike\"]]" },
    { "SELECT id FROM places WHERE low < 5", "[[7]]" },
};

START_TEST(values_are_faithful)
{
    g_autoptr(Fixture) fixture = fixture_new(BIKES SEARCHES, "");
    assert_rows(fixture->pool, values[_i].sql, values[_i].json);
}
END_TEST

static const struct {
    const char *sql;
    ValueType type;
} types[] = {
    { "SELECT price FROM bikes", TYPE_DECIMAL },
    { "SELECT sold FROM bikes WHERE id = 0", TYPE_DATE },
    { "SELECT count(*) FROM bikes", TYPE_INTEGER },
    { "SELECT km FROM bikes", TYPE_TEXT },
    { "SELECT price * 2 FROM bikes ORDER BY id DESC", TYPE_FLOAT },
    { "SELECT date(sold) FROM bikes", TYPE_DATE },
    { "SELECT datetime(sold) FROM bikes", TYPE_TIMESTAMP },
    { "SELECT sold || ' at noon' FROM bikes", TYPE_TEXT },
};

START_TEST(column_takes_the_type_of_its_values)
{
    g_autoptr(Fixture) fixture = fixture_new(BIKES, "");
    g_autoptr(Rows) rows =
        run_unguarded(fixture->pool, types[_i].sql, db_limits(fixture->pool), DEADLINE_NONE, NULL);
    ck_assert_int_eq(rows->columns[0].type, types[_i].type);
}
END_TEST

static const struct {
    const char *sql;
    ErrorCode code;
} failures[] = {
    { "DELETE FROM bikes RETURNING id", ERROR_SQL_REFUSED },
    { "DROP TABLE bikes", ERROR_SQL_REFUSED },
    { "CREATE TEMP TABLE bikes AS SELECT 1", ERROR_SQL_REFUSED },
    { "SELECT 1; DELETE FROM bikes", ERROR_SQL_REFUSED },
    { "ATTACH ':memory:' AS other", ERROR_SQL_REFUSED },
    { "VACUUM INTO ':memory:'", ERROR_SQL_REFUSED },
    { "BEGIN", ERROR_SQL_REFUSED },
    { "PRAGMA database_list", ERROR_SQL_REFUSED },
    { "SELECT * FROM pragma_database_list", ERROR_SQL_REFUSED },
    { "SELECT load_extension('absent')", ERROR_SQL_REFUSED },
    { "EXPLAIN SELECT 1", ERROR_SQL_REFUSED },
    { "", ERROR_SQL_REFUSED },
    { "SELECT * FROM gone", ERROR_SQL_UNKNOWN_NAME },
    { "SELECT \"kms\" FROM bikes", ERROR_SQL_UNKNOWN_NAME },
    { "SELECT FROM", ERROR_SQL },
    { "SELECT abs(-9223372036854775807 - 1)", ERROR_SQL },
    { "SELECT zeroblob(1e8)", ERROR_TOO_LARGE },
    { "SELECT zeroblob(4e5), zeroblob(4e5)", ERROR_TOO_LARGE },
};

START_TEST(failure_has_its_code_and_changes_nothing)
{
    g_autoptr(Fixture) fixture = fixture_new(BIKES, "max_mb = 1");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(
        run_unguarded(fixture->pool, failures[_i].sql, db_limits(fixture->pool), DEADLINE_NONE, &error));
    ck_assert_msg(error_is(error, failures[_i].code), "%s: %s", failures[_i].sql, error->message);
    assert_rows(fixture->pool, "SELECT count(*) FROM bikes", "[[2]]");
}
END_TEST

static const struct {
    const char *sql;
    gsize row_count;
    gboolean truncated;
} sizes[] = {
    { COUNTING "SELECT i FROM n", 5, TRUE },
    { COUNTING "SELECT i FROM n LIMIT 5", 5, FALSE },
    { COUNTING "SELECT hex(zeroblob(20)) FROM n", 2, TRUE },
    { COUNTING "SELECT zeroblob(iif(i > 5, 1000, 1)) FROM n", 5, TRUE },
};

START_TEST(limits_truncate)
{
    g_autoptr(Fixture) fixture = fixture_new("", "");
    g_autoptr(Rows) rows =
        run_unguarded(fixture->pool, sizes[_i].sql, (DbLimits){ 5, 100, 30 }, DEADLINE_NONE, NULL);
    ck_assert_uint_eq(rows->row_count, sizes[_i].row_count);
    ck_assert_int_eq(rows->truncated, sizes[_i].truncated);
}
END_TEST

static void
assert_fails(DbPool *pool, const char *sql, Deadline deadline, ErrorCode code, const char *words)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(run_unguarded(pool, sql, db_limits(pool), deadline, &error));
    ck_assert_msg(error_is(error, code), "%s", error->message);
    assert_contains(error->message, words);
}

START_TEST(endless_query_ends_with_the_deadline_or_the_client)
{
    g_autoptr(Fixture) fixture = fixture_new("", "");
    assert_fails(fixture->pool, COUNTING "SELECT max(i) FROM n", deadline_within(DEADLINE_NONE, 0.02),
                 ERROR_SQL_TIMEOUT, "timeout");
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    close(ends[1]);
    assert_fails(fixture->pool, COUNTING "SELECT max(i) FROM n", (Deadline){ G_MAXINT64, ends[0] },
                 ERROR_CANCELLED, "stopped");
    close(ends[0]);
}
END_TEST

START_TEST(locked_file_is_busy)
{
    g_autoptr(Fixture) fixture = fixture_new(BIKES, "");
    sqlite3 *writer = NULL;
    sqlite3_open(fixture->path, &writer);
    ck_assert_int_eq(sqlite3_exec(writer, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    assert_fails(fixture->pool, "SELECT id FROM bikes", deadline_within(DEADLINE_NONE, 0.02), ERROR_BUSY,
                 "locked");
    sqlite3_close(writer);
    assert_rows(fixture->pool, "SELECT count(*) FROM bikes", "[[2]]");
}
END_TEST

START_TEST(file_may_be_replaced_spoilt_or_removed)
{
    g_autoptr(Fixture) fixture = fixture_new(BIKES, "");
    assert_rows(fixture->pool, "SELECT count(*) FROM bikes", "[[2]]");

    g_autofree char *next = g_strconcat(fixture->path, ".next", NULL);
    write_database(next, "CREATE TABLE bikes (id)");
    ck_assert_int_eq(g_rename(next, fixture->path), 0);
    assert_rows(fixture->pool, "SELECT count(*) FROM bikes", "[[0]]");

    ck_assert(g_file_set_contents(fixture->path, "id,km\n1,10\n", -1, NULL));
    assert_fails(fixture->pool, "SELECT id FROM bikes", DEADLINE_NONE, ERROR_SOURCE, "not a database");

    ck_assert_int_eq(g_unlink(fixture->path), 0);
    assert_fails(fixture->pool, "SELECT id FROM bikes", DEADLINE_NONE, ERROR_SOURCE, "No such file");
    ck_assert(!g_file_test(fixture->path, G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(wal_file_in_a_read_only_folder_says_what_to_do)
{
    static const uid_t nobody = 65534;
    g_autoptr(Fixture) fixture = fixture_new("PRAGMA journal_mode = WAL;" BIKES, "");
    g_autofree char *folder = g_path_get_dirname(fixture->path);
    g_autofree char *above = g_path_get_dirname(folder);
    const char *state = fixture->settings->server.state;
    ck_assert(g_mkdir(state, 0) == 0 && g_chmod(state, 0777) == 0 && g_chmod(fixture->path, 0444) == 0);
    ck_assert(g_chmod(above, 0711) == 0 && g_chmod(folder, 0555) == 0);

    /* Root may write anywhere. */
    uid_t user = geteuid();
    ck_assert_int_eq(seteuid(user == 0 ? nobody : user), 0);
    assert_fails(fixture->pool, "SELECT id FROM bikes", DEADLINE_NONE, ERROR_SOURCE, "VACUUM INTO");
    ck_assert(seteuid(user) == 0 && g_chmod(folder, 0700) == 0);
}
END_TEST

static void
note_columns(gpointer data, const ResultColumn *columns, guint count)
{
    g_string_append_printf(data, "%u %s:", count, columns[0].name);
}

static gboolean
note_row_until_three(gpointer data, const Cell *cells)
{
    g_string_append_printf(data, " %s", cells[0].text);
    return !g_str_equal(cells[0].text, "3");
}

START_TEST(stream_is_bounded_by_its_sink_and_validation_runs_nothing)
{
    g_autoptr(Fixture) fixture = fixture_new(BIKES, "max_rows = 1");
    g_autoptr(Schema) schema = db_describe(fixture->pool, DEADLINE_NONE, NULL);
    SqlScope scope = { schema };
    g_autoptr(CheckedSql) counting = guard_check(&scope, COUNTING "SELECT i FROM n", NULL);
    g_autoptr(GString) seen = g_string_new(NULL);
    RowSink sink = { note_columns, note_row_until_three, seen };
    ck_assert(db_stream(fixture->pool, counting, db_limits(fixture->pool), DEADLINE_NONE, &sink, NULL));
    ck_assert_str_eq(seen->str, "1 i: 1 2 3");

    g_autoptr(CheckedSql) endless = guard_check(&scope, COUNTING "SELECT max(i) FROM n", NULL);
    ck_assert(db_validate(fixture->pool, endless, DEADLINE_NONE, NULL));
    g_autoptr(CheckedSql) misspelt = guard_check(&scope, "SELECT kms FROM bikes", NULL);
    ck_assert(!db_validate(fixture->pool, misspelt, DEADLINE_NONE, NULL));
}
END_TEST

UNIT_CASE(sqlite)
{
    unit_add_table(tests, values_are_faithful, values);
    unit_add_table(tests, column_takes_the_type_of_its_values, types);
    unit_add_table(tests, failure_has_its_code_and_changes_nothing, failures);
    unit_add_table(tests, limits_truncate, sizes);
    tcase_add_test(tests, endless_query_ends_with_the_deadline_or_the_client);
    tcase_add_test(tests, locked_file_is_busy);
    tcase_add_test(tests, file_may_be_replaced_spoilt_or_removed);
    tcase_add_test(tests, wal_file_in_a_read_only_folder_says_what_to_do);
    tcase_add_test(tests, stream_is_bounded_by_its_sink_and_validation_runs_nothing);
}
