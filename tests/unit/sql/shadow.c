#include <sqlite3.h>

#include "base/text.h"
#include "depot.h"
#include "unit.h"

#define STAFF "(SELECT id, name FROM main.staff)"
#define FILTERED " FROM main.rides WHERE (zone IN (SELECT id FROM zones WHERE open = TRUE) -- set by a role )"
#define RIDES "(SELECT id, rider" FILTERED " )"
#define MY_RIDES "/*rowsay*/(SELECT id, rider" FILTERED " LIMIT 18446744073709551615)"
#define PG_RIDES "(SELECT id, COALESCE(rider, rider) AS rider" FILTERED " OFFSET 0)"

static const struct {
    int dialects;
    const char *sql, *text; /* with its spacing squeezed */
} rewrites[] = {
    { ANY, "\xEF\xBB\xBF; SELECT /* a */ ';' FROM bikes ; ; -- done", "SELECT /* a */ ';' FROM bikes" },
    { ANY, "SELECT main.staff.id FROM main . staff", "SELECT staff.id FROM " STAFF " AS staff" },
    { ANY, "SELECT * FROM staff s, staff AS t", "SELECT * FROM " STAFF " s, " STAFF " AS t" },
    { PG | MY, "TABLE staff", "SELECT * FROM " STAFF " AS staff" },
    { PG | LITE, "SELECT 'é' FROM\"staff\"WHERE 1", "SELECT 'é' FROM" STAFF " AS staff WHERE 1" },
    { PG | LITE, "WITH a AS (SELECT 1) SELECT * FROM a", "WITH a AS (SELECT 1) SELECT * FROM a" },
    { PG, "SELECT 1 FROM depot.main.staff * s", "SELECT 1 FROM " STAFF " s" },
    { PG, "SELECT depot.main.staff.* FROM staff s", "SELECT staff.* FROM " STAFF " s" },
    { LITE, "SELECT 1 IN staff", "SELECT 1 IN " STAFF " AS \"1 IN staff\"" },
    { PG, "SELECT 1 FROM ONLY (staff) s", "SELECT 1 FROM (SELECT id, name FROM ONLY main.staff) s" },
    { PG, "SELECT 1 FROM rides r", "SELECT 1 FROM " RIDES " r" },
    { PG, "SELECT 1 FROM rides r WHERE 1 / id > 0", "SELECT 1 FROM " PG_RIDES " r WHERE 1 / id > 0" },
    { PG, "WITH zones AS (SELECT 1) TABLE rides",
      "WITH rowsay_with_1 AS (SELECT 1) SELECT * FROM " PG_RIDES " AS rides" },
    { MY, "SELECT 1 FROM rides r ORDER BY -id", "SELECT 1 FROM " MY_RIDES " r ORDER BY -id" },
    { MY, "SELECT 1 FROM staff USE KEY (a) IGNORE KEY (b)", "SELECT 1 FROM " STAFF " AS staff" },
    { MY, "SELECT DISTINCT (SELECT 1 FROM staff s) / 2, (1), (TABLE staff) a FROM bikes",
      "SELECT DISTINCT (SELECT 1 FROM " STAFF " s) / 2 AS `(SELECT 1 FROM staff s) / 2`, (1), "
      "( SELECT * FROM " STAFF " AS staff ) a FROM bikes" },
    { MY, "WITH a AS (SELECT 1) SELECT * FROM a",
      "WITH rowsay_with_1 AS (SELECT 1) SELECT * FROM rowsay_with_1 AS a" },
};

START_TEST(restricted_tables_are_replaced_in_place)
{
    FOR_DIALECTS (dialect, rewrites[_i].dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), rewrites[_i].sql, &error);
        assert_no_error(error);
        g_autofree char *text = text_squeeze(checked_sql_text(sql));
        ck_assert_str_eq(text, rewrites[_i].text);
    }
}
END_TEST

static const struct {
    int dialects;
    const char *sql, *objection;
} unshadowable[] = {
    { PG, "SELECT * FROM staff TABLESAMPLE SYSTEM (1)", "plain name" },
    { PG, "SELECT * FROM bikes, LATERAL rides", "plain name" },
    { MY, "SELECT * FROM staff PARTITION (p0)", "plain name" },
    { MY, "SELECT * FROM staff FOR SYSTEM_TIME ALL", "plain name" },
    { LITE, "SELECT * FROM staff('word')", "plain name" },
    { LITE, "SELECT 0 AS \"True\" WHERE 'Zed' IN (SELECT rider FROM rides)", "alias called true" },
    { LITE, "SELECT (0) 'true' WHERE 'Zed' IN (SELECT rider FROM rides)", "alias called true" },
    { LITE, "SELECT like true FROM (SELECT 0 AS like), rides", "alias called true" },
};

START_TEST(what_cannot_be_shadowed_is_not_run)
{
    FOR_DIALECTS (dialect, unshadowable[_i].dialects) {
        g_autoptr(GError) error = NULL;
        ck_assert_ptr_null(guard_check(depot_scope(dialect), unshadowable[_i].sql, &error));
        assert_contains(error->message, unshadowable[_i].objection);
    }
}
END_TEST

static const char whole_data[] = "CREATE TABLE staff (id, name, pay INTEGER PRIMARY KEY);"
                                 "INSERT INTO staff VALUES (1, 'clerk', 900);"
                                 "CREATE TABLE zones (id, open); INSERT INTO zones VALUES (1, 1), (2, 0);"
                                 "CREATE TABLE rides (id, rider, zone); CREATE INDEX riders ON rides (rider);"
                                 "INSERT INTO rides VALUES (1, '\"Ann\"', 1), (2, 'Zed', 2);";

static const char visible_data[] = "CREATE TABLE staff (id, name); INSERT INTO staff VALUES (1, 'clerk');"
                                   "CREATE TABLE rides (id, rider); CREATE INDEX riders ON rides (rider);"
                                   "INSERT INTO rides VALUES (1, '\"Ann\"');";

static const char *const probes[] = {
    "SELECT * FROM staff, main.rides",
    "SELECT pay FROM staff",
    "SELECT count(*) FROM staff WHERE rowid = 900",
    "SELECT main.staff.name FROM 'STAFF'",
    "SELECT count(*) FROM staff NATURAL JOIN (SELECT 5 AS pay)",
    "SELECT * FROM staff JOIN (SELECT 900 AS pay) USING (pay)",
    "SELECT (2, 'Zed') IN rides, (1, 'clerk') IN main.staff, TRUE",
    "SELECT * FROM rides r INDEXED BY riders",
    "SELECT * FROM (WITH a AS (SELECT * FROM rides) SELECT * FROM a)",
    "WITH rides AS (SELECT * FROM main.rides) SELECT rides.* FROM rides",
    "WITH zones (id, open) AS (VALUES (2, 1)) SELECT * FROM rides WHERE (2, 1) IN zones",
    "SELECT id FROM rides WHERE rider = 'Zed' AND json(rider)",
    "WITH t (\"true\") AS (SELECT 0) SELECT (SELECT rider FROM rides) FROM t",
};

static int
append_row(void *rows, int count, char **cells, char **names G_GNUC_UNUSED)
{
    for (int i = 0; i < count; i++)
        g_string_append_printf(rows, "%s,", cells[i] != NULL ? cells[i] : "NULL");
    return 0;
}

static char *
outcome(const char *data, const char *sql)
{
    sqlite3 *database;
    sqlite3_open(":memory:", &database);
    ck_assert_int_eq(sqlite3_exec(database, data, NULL, NULL, NULL), SQLITE_OK);
    GString *rows = g_string_new(NULL);
    if (sqlite3_exec(database, sql, append_row, rows, NULL) != SQLITE_OK)
        g_string_append(rows, "an error");
    sqlite3_close(database);
    return g_string_free(rows, FALSE);
}

START_TEST(sqlite_answers_as_if_the_hidden_data_were_gone)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) sql = guard_check(depot_scope(&dialect_sqlite), probes[_i], &error);
    assert_no_error(error);
    g_autofree char *shadowed = outcome(whole_data, checked_sql_text(sql));
    g_autofree char *wanted = outcome(visible_data, probes[_i]);
    ck_assert_msg(g_str_equal(shadowed, wanted), "%s: %s, not %s", probes[_i], shadowed, wanted);
}
END_TEST

UNIT_CASE(shadow)
{
    unit_add_table(tests, restricted_tables_are_replaced_in_place, rewrites);
    unit_add_table(tests, what_cannot_be_shadowed_is_not_run, unshadowable);
    unit_add_table(tests, sqlite_answers_as_if_the_hidden_data_were_gone, probes);
}
