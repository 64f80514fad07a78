/* The guard where names have three parts, and the grammar that only Trino has. */
#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/faults/suspect.h"
#include "sql/guard/guard.h"

#include "unit.h"

#define RIDES "(SELECT id FROM lake.depot.rides WHERE (rider = ('o''ana') ) LIMIT 9223372036854775807)"

static Table *
add_table(Schema *schema, const char *schema_name, const char *name)
{
    Table *table = schema_add_table(schema, schema_name, name, !g_str_equal(schema_name, "lake.depot"));
    table_add_column(table, "id", "integer", TYPE_INTEGER);
    return table;
}

/* Bare names reach lake.depot. */
static Schema *
new_schema(void)
{
    Schema *schema = schema_new(&dialect_trino);
    add_table(schema, "lake.depot", "bikes");
    add_table(schema, "crm.depot", "bikes");
    add_table(schema, "crm.sales", "leads");
    add_table(schema, "crm.old", "trips");
    add_table(schema, "lake.old", "trips");
    add_table(schema, "lake.eu.north", "docks");
    Table *rides = add_table(schema, "lake.depot", "rides");
    rides->restricted = TRUE;
    rides->row_filter = g_strdup("rider = :user");
    return schema;
}

static CheckedSql *
check(const Schema *schema, const char *sql, GError **error)
{
    static char *functions[] = { "lake.tools.tax", NULL };
    return guard_check(&(SqlScope){ .schema = schema, .functions = functions, .user = "o'ana" }, sql, error);
}

/* With no `sent`, it is sent as it is. */
static const struct {
    const char *sql, *sent;
} reads[] = {
    { "TABLE \"BIKES\"", "TABLE lake.depot.bikes" },
    { "SELECT 1 FROM depot.bikes b", "SELECT 1 FROM lake.depot.bikes b" },
    { "SELECT 1 FROM crm.depot.bikes, sales.leads", "SELECT 1 FROM crm.depot.bikes , crm.sales.leads" },
    { "TABLE lake.\"eu.north\".docks" },
    { "TABLE \"lake.eu\".north.docks", "TABLE lake.\"eu.north\".docks" },
    { "SELECT lake.depot.rides.id FROM lake.depot.rides", "SELECT rides.id FROM " RIDES " AS rides" },
    { "WITH \"É\" AS (SELECT 1) SELECT * FROM \"É\"",
      "WITH rowsay_with_1 AS (SELECT 1) SELECT * FROM rowsay_with_1 AS \"É\"" },
    { "SELECT lake.tools.tax(1), count_if(true), TRY(1 / 0), IF(true, 1), DECIMAL '1.5', X'00', U&'\\00e9'" },
    { "SELECT TRY_CAST(NULL AS map(varchar, array(row(a timestamp(3) with time zone, \"b\" decimal(8, "
      "2)))))" },
    { "SELECT reduce(filter(ARRAY[1], x -> x > 0 AND true), 0, (s, x) -> s + x, s -> s)" },
    { "SELECT n FROM (VALUES 1, 2) t (a) CROSS JOIN UNNEST(sequence(1, a)) WITH ORDINALITY u (n, i)" },
    { "SELECT listagg('a', ',' ON OVERFLOW TRUNCATE '…' WITH COUNT) WITHIN GROUP (ORDER BY 1)" },
    { "SELECT now() AT TIME ZONE 'UTC' - INTERVAL '1' DAY ORDER BY 1 OFFSET 1 LIMIT 2" },
};

START_TEST(a_read_is_sent_with_whole_names)
{
    g_autoptr(Schema) schema = new_schema();
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) sql = check(schema, reads[_i].sql, &error);
    assert_no_error(error);
    g_autofree char *sent = text_squeeze(checked_sql_text(sql));
    ck_assert_str_eq(sent, reads[_i].sent != NULL ? reads[_i].sent : reads[_i].sql);
}
END_TEST

static const struct {
    const char *sql;
    ErrorCode code;
} refusals[] = {
    { "TABLE other.depot.bikes", ERROR_SQL_UNKNOWN_NAME },
    { "TABLE crm.depot.rides", ERROR_SQL_UNKNOWN_NAME },
    { "TABLE old.trips", ERROR_SQL_UNKNOWN_NAME },
    { "TABLE leads", ERROR_SQL_UNKNOWN_NAME },
    { "TABLE \"rides$partitions\"", ERROR_SQL_UNKNOWN_NAME },
    { "TABLE system.runtime.queries", ERROR_SQL_REFUSED },
    { "TABLE lake.information_schema.columns", ERROR_SQL_REFUSED },
    { "SELECT * FROM TABLE(crm.system.query(query => 'DELETE FROM leads'))", ERROR_SQL_REFUSED },
    { "SELECT crm.tools.tax(1)", ERROR_SQL_REFUSED },
    { "SELECT current_user", ERROR_SQL_REFUSED },
    { "SELECT transform(ARRAY[1], x -> fail('x'))", ERROR_SQL_REFUSED },
    { "EXECUTE IMMEDIATE 'DROP TABLE bikes'", ERROR_SQL_REFUSED },
    { "EXPLAIN ANALYZE DELETE FROM bikes", ERROR_SQL_REFUSED },
    { "SELECT 1 -- \r; DROP TABLE bikes", ERROR_SQL_REFUSED },
    { "SELECT 1 /* /* */ FROM secrets -- */", ERROR_SQL_UNKNOWN_NAME },
    { "SELECT '\\' FROM secrets -- '", ERROR_SQL_UNKNOWN_NAME },
    { "SELECT ARRAY((TABLE secrets)) 'x'", ERROR_SQL_REFUSED },
    /* To Trino, `limit` is an alias here. */
    { "SELECT * FROM bikes limit (a), secrets", ERROR_SQL },
    { "SELECT * FROM bikes offset (a), secrets", ERROR_SQL_UNKNOWN_NAME },
    { "WITH FUNCTION f() RETURNS int RETURN 1 SELECT f()", ERROR_SQL },
    { "SELECT * FROM bikes FOR VERSION AS OF 1", ERROR_SQL },
    { "SELECT * FROM bikes MATCH_RECOGNIZE (PATTERN (a) DEFINE a AS true)", ERROR_SQL },
    { "SELECT * FROM rides TABLESAMPLE BERNOULLI (1)", ERROR_SQL },
};

START_TEST(all_else_is_refused)
{
    g_autoptr(Schema) schema = new_schema();
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) sql = check(schema, refusals[_i].sql, &error);
    ck_assert_msg(sql == NULL, "admitted: %s", refusals[_i].sql);
    ck_assert_msg(error_is(error, refusals[_i].code), "%s: %s", refusals[_i].sql, error->message);
}
END_TEST

START_TEST(a_table_is_found_by_its_display_name)
{
    g_autoptr(Schema) schema = new_schema();
    FOR_EACH (const Table, table, schema->tables)
        ck_assert_ptr_eq(schema_find_dotted(schema, table->display), table);
}
END_TEST

static const struct {
    const char *sql, *mended;
} quotients[] = {
    { "SELECT 100.0 * COUNT(*) / SUM(id) FROM bikes", "SELECT 1e0 * 100.0 * COUNT(*) / SUM(id) FROM bikes" },
    { "SELECT AVG(price + 1) FROM bikes", "SELECT AVG(1e0 * (price + 1)) FROM bikes" },
    { "SELECT AVG(CASE WHEN id > 1 THEN 1.0 ELSE 0 END) FROM bikes",
      "SELECT AVG(1e0 * CASE WHEN id > 1 THEN 1.0 ELSE 0 END) FROM bikes" },
    { "SELECT AVG(CAST(id AS decimal(9, 1))) OVER () FROM bikes",
      "SELECT AVG(1e0 * CAST(id AS decimal(9, 1))) OVER () FROM bikes" },
    { "SELECT AVG(n) FROM (SELECT SUM(price) AS n FROM bikes GROUP BY id) t",
      "SELECT AVG(1e0 * n) FROM (SELECT SUM(price) AS n FROM bikes GROUP BY id) t" },
    { "SELECT AVG(n) FROM (SELECT 1 AS n UNION SELECT 0.5) t",
      "SELECT AVG(1e0 * n) FROM (SELECT 1 AS n UNION SELECT 0.5) t" },
    { "SELECT AVG(price / 3) / 2 FROM bikes", "SELECT AVG(1e0 * price / 3) / 2 FROM bikes" },
    /* Of whole numbers, these would be meant. */
    { "SELECT FLOOR(price / 10), (price + 1) / 2 FROM bikes",
      "SELECT FLOOR(1e0 * price / 10), 1e0 * ((price + 1)) / 2 FROM bikes" },
    { "SELECT format('%.2f', id / 3.0) FROM bikes", "SELECT format('%.2f', 1e0 * id / 3.0) FROM bikes" },
    { "SELECT FLOOR(id / 10), (CAST(price AS integer) + 1) / 2 FROM bikes" },
    { "SELECT AVG(CASE WHEN price > 0.5 THEN 1 ELSE 0 END), price / 1.5e0 FROM bikes" },
    { "SELECT AVG(id), AVG(1e0 * price), CAST(SUM(price) AS double) / 3 FROM bikes" },
};

START_TEST(decimals_that_would_be_rounded_become_floats)
{
    g_autoptr(Schema) schema = new_schema();
    table_add_column(schema->tables->pdata[0], "price", "decimal(8,0)", TYPE_DECIMAL);
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, quotients[_i].sql);
    g_autoptr(GPtrArray) suspects = sql_suspects_new();
    sql_find_whole_division(tree, suspects);
    ck_assert_pstr_eq(suspects->len > 0 ? ((SqlSuspect *)suspects->pdata[0])->mended : NULL,
                      quotients[_i].mended);
}
END_TEST

static const struct {
    const char *type, *test;
    gboolean may_meet_hidden_rows;
} decimals[] = {
    { "decimal(38,0)", "fare > 7", TRUE },     { "decimal(38,0)", "fare > 7.5", FALSE },
    { "decimal(38,2)", "fare > -7.25", TRUE }, { "decimal(38,2)", "fare IN (7, -7.125)", FALSE },
    { "decimal(12,2)", "fare > 7.125", TRUE }, { "decimal(38,38)", "fare > 7", FALSE },
};

START_TEST(a_decimal_that_may_overflow_stays_behind_the_fence)
{
    g_autoptr(Schema) schema = new_schema();
    table_add_column(schema_find_table(schema, NULL, "rides"), "fare", decimals[_i].type, TYPE_DECIMAL);
    g_autofree char *text = g_strconcat("SELECT id FROM rides WHERE ", decimals[_i].test, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) sql = check(schema, text, &error);
    assert_no_error(error);
    ck_assert_msg((strstr(checked_sql_text(sql), " AND (") != NULL) == decimals[_i].may_meet_hidden_rows,
                  "%s", checked_sql_text(sql));
}
END_TEST

UNIT_CASE(trino)
{
    unit_add_table(tests, a_decimal_that_may_overflow_stays_behind_the_fence, decimals);
    unit_add_table(tests, a_read_is_sent_with_whole_names, reads);
    unit_add_table(tests, all_else_is_refused, refusals);
    unit_add_table(tests, decimals_that_would_be_rounded_become_floats, quotients);
    tcase_add_test(tests, a_table_is_found_by_its_display_name);
}
