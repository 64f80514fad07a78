/* tests/e2e/test_guard.py runs ordinary queries on real engines. These need a scope, or another version. */
#include "base/array.h"
#include "depot.h"
#include "unit.h"

static const struct {
    int dialects;
    const char *sql, *tables;
} reads[] = {
    { ANY, "SELECT 1", "" },
    { ANY, "SELECT * FROM bikes a, main.bikes b WHERE 1 IN (SELECT id FROM staff)", "bikes staff" },
    { ANY, "WITH bikes AS (SELECT 1) SELECT * FROM bikes", "" },
    { ANY, "WITH RECURSIVE a AS (SELECT * FROM b), b AS (SELECT * FROM b) SELECT * FROM a", "" },
    { ANY, "SELECT fare(1), main.FARE(1), tools.tax(1) FROM fare(2)", "" },
    { ANY, "SELECT id, km FROM bikes GROUP BY id, km ORDER BY id, km", "bikes" },
    { PG | MY, "WITH bikes AS (SELECT * FROM bikes) TABLE bikes", "bikes" },
    { PG | MY, "SELECT * FROM bikes, LATERAL (SELECT km) l (a)", "bikes" },
    { PG | LITE, "SELECT * FROM BIKES, \"Racks\"", "bikes Racks" },
    { PG, "SELECT * FROM archive.trips, depot.main.bikes", "archive.trips bikes" },
    { PG, "SELECT 1 === 2, '[1]'::vector <=> '[2]', 1 OPERATOR(pg_catalog.+) 2", "" },
    { PG, "SELECT 'glad'::\"Mood\", NULL::bikes, ('a').upper, b.fare FROM bikes b", "bikes" },
    { PG, "SELECT b.total, main.bikes.total FROM bikes b, bikes", "bikes" },
    { PG, "WITH t AS (SELECT 1 AS total UNION SELECT 2) SELECT t.total FROM t", "" },
    { PG, "SELECT s.total, v.total FROM (SELECT total FROM bikes) s, (VALUES (1)) v (total)", "bikes" },
    { PG, "SELECT \"system_user\", b.system_user, 1 AS system_user FROM bikes b", "bikes" },
    { PG, "SELECT ST_MakeValid(km), time_bucket_gapfill('1 day', km), locf(max(id)) FROM bikes", "bikes" },
    { PG, "SELECT JSON_VALUE(km, '$.a'), JSON_EXISTS(km, '$.a'), JSON_ARRAY(1) FROM bikes", "bikes" },
    { PG, "SELECT JSON_VALUE(km, '$a' PASSING 1 AS a RETURNING int DEFAULT 0 ON ERROR) FROM bikes", "bikes" },
    { PG, "SELECT JSON_ARRAYAGG(km), JSON_OBJECTAGG(id: km), JSON_OBJECT('a': 1) FROM bikes", "bikes" },
    { PG, "SELECT '1' IS JSON, JSON('1'), JSON_SCALAR(1), JSON_SERIALIZE('1'), now() AT LOCAL", "" },
    { PG, "SELECT JSON_ARRAY(SELECT id FROM staff) FROM (SELECT 1)", "staff" },
    { PG, "SELECT j.a FROM bikes, JSON_TABLE(km, '$[*]' COLUMNS (a int PATH '$')) j", "bikes" },
    { MY, "SELECT /*+ NO_ICP(bikes) */ `fare`(1), 1 MEMBER OF ('[1]') FROM bikes", "bikes" },
    { MY, "SELECT * FROM bikes PARTITION (p0, p1) b, (VALUES ROW(1), ROW(2)) AS v (a)", "bikes" },
    { MY, "SELECT * FROM bikes FOR SYSTEM_TIME FROM '2020-01-01' TO NOW(), Racks", "bikes Racks" },
    { LITE, "WITH a AS (SELECT * FROM b), b AS (SELECT 1) SELECT * FROM a, MAIN.racks('word')", "Racks" },
};

START_TEST(a_read_is_admitted_with_its_tables)
{
    FOR_DIALECTS (dialect, reads[_i].dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), reads[_i].sql, &error);
        assert_no_error(error);
        g_autoptr(GString) tables = g_string_new(NULL);
        FOR_EACH (const Table, table, checked_sql_tables(sql))
            g_string_append_printf(tables, " %s", table->display);
        ck_assert_str_eq(g_strchug(tables->str), reads[_i].tables);
    }
}
END_TEST

START_TEST(mysql_ignores_case_where_its_server_does)
{
    g_autoptr(Schema) schema = schema_new(&dialect_mysql);
    schema_add_table(schema, "depot", "bikes", FALSE);
    schema->table_names_ignore_case = TRUE;
    g_autoptr(CheckedSql) sql = guard_check(&(SqlScope){ schema }, "SELECT * FROM Depot.BIKES", NULL);
    ck_assert_ptr_nonnull(sql);
}
END_TEST

UNIT_CASE(admissions)
{
    unit_add_table(tests, a_read_is_admitted_with_its_tables, reads);
    tcase_add_test(tests, mysql_ignores_case_where_its_server_does);
}
