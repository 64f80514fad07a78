#include "base/error.h"
#include "depot.h"
#include "sql/tree/parse.h"
#include "unit.h"

typedef struct {
    int dialects;
    const char *sql, *objection;
} Case;

static const Case not_reads[] = {
    { ANY, "DELETE FROM bikes", "DELETE is not allowed" },
    { ANY, "/* SELECT */ insert INTO bikes VALUES (3, 5)", "INSERT" },
    { ANY, "(DROP TABLE bikes)", "DROP" },
    { ANY, "EXPLAIN ANALYZE SELECT 1", "EXPLAIN" },
    { ANY, "SET STATEMENT tx_read_only=0 FOR SELECT 1", "SET" },
    { ANY, "VACUUM INTO 'copy", "VACUUM" },
    { ANY, "SELECT 1; DROP TABLE bikes", "more than one statement" },
    { ANY, "SELECT 1;; SELECT 2", "more than one statement" },
    { ANY, "WITH one AS (SELECT 1) DELETE FROM bikes", "DELETE" },
    { ANY, "WITH gone AS (UPDATE bikes SET km = 0 RETURNING km) SELECT 1", "UPDATE" },
    { ANY, "SELECT * INTO copy FROM bikes", "INTO" },
    { ANY, "SELECT 1 UNION (SELECT id FROM (SELECT * FROM bikes FOR SHARE) b)", "locking" },
    { ANY, "SELECT * FROM bikes FOR /**/ UPDATE", "locking" },
    { PG, "SELECT * FROM bikes FOR NO KEY UPDATE", "locking" },
    { PG | LITE, "SELECT '\\'; DROP TABLE bikes; --'", "more than one statement" },
    { MY, "SELECT '\\''; DROP TABLE bikes; -- '", "more than one statement" },
    { MY, "SELECT * FROM bikes LOCK IN SHARE MODE", "locking" },
    { MY, "SELECT * FROM bikes PROCEDURE ANALYSE()", "PROCEDURE" },
    { MY, "SELECT NEXT VALUE FOR tickets", "sequence" },
    { MY, "SELECT @kept := km FROM bikes", "variable" },
    { MY, "SELECT @@datadir", "variable" },
    { MY, "SELECT 1 /*!50000 INTO OUTFILE 'x' */", "executable comment" },
    { MY, "SELECT 1; /*M! DROP TABLE bikes */", "executable comment" },
    { MY, "SELECT /*+ SET_VAR(sql_mode='') */ 1", "hint" },
    { MY, "SELECT * FROM (DELETE FROM bikes) b", "DELETE" },

    { ANY, "SELECT wipe()", "function \"wipe\"" },
    { ANY, "SELECT wipe /* */ (1)", "`functions` setting" },
    { ANY, "SELECT 1 FROM bikes ORDER BY abs(wipe(1)) LIMIT 1", "wipe" },
    { ANY, "SELECT sum(km) OVER (PARTITION BY wipe(1)) FROM bikes", "wipe" },
    { ANY, "SELECT 1 FROM bikes JOIN bikes b ON wipe(1)", "wipe" },
    { ANY, "WITH unused AS (SELECT wipe(1)) SELECT 1", "wipe" },
    { ANY, "VALUES (wipe(1))", "wipe" },
    { ANY, "SELECT main.lower('A')", "main.lower" },
    { ANY, "SELECT other.fare(1)", "other.fare" },
    { ANY, "SELECT tax(1)", "tax" },
    { PG | LITE, "SELECT \"wipe\"(1)", "wipe" },
    { PG, "SELECT \"LOWER\"('A')", "LOWER" },
    { PG, "SELECT U&\"pg_sl\\0065ep\"(1)", "pg_sleep" },
    { PG, "SELECT * FROM pg_catalog.pg_ls_dir('.')", "pg_ls_dir" },
    { PG, "SELECT * FROM ROWS FROM (unnest('{1}'::int[]), wipe())", "wipe" },
    { PG, "SELECT * FROM bikes TABLESAMPLE wipe(1)", "wipe" },
    { PG, "SELECT count(*) FILTER (WHERE wipe()) FROM bikes", "wipe" },
    { PG, "SELECT ts_rewrite('a'::tsquery, 'SELECT 1')", "ts_rewrite" },
    { PG, "SELECT cube(km) FROM bikes GROUP BY CUBE (km)", "cube" },
    { PG, "SELECT 1 FROM bikes GROUP BY ROLLUP (cube(km))", "cube" },
    { PG, "SELECT \"coalesce\"(1)", "coalesce" },
    { PG, "SELECT sum(id) OVER (ROWS wipe() PRECEDING) FROM bikes", "wipe" },
    { PG, "SELECT (ARRAY[1])[:wipe()]", "wipe" },
    { PG, "SELECT regclass 'secrets'", "type \"regclass\"" },
    { PG, "SELECT 1::double", "type \"double\"" },
    { PG, "SELECT v.total FROM (VALUES (total)) v", "total" },
    { PG, "SELECT b.total FROM (bikes CROSS JOIN \"Racks\") b", "total" },
    { PG, "SELECT b." LONGEST_NAME "_and_more FROM bikes b", LONGEST_NAME },
    { MY, "SELECT 1 FROM bikes GROUP BY cube(km)", "cube" },
    { MY | LITE, "SELECT 1 BETWEEN symmetric(1) AND 2", "symmetric" },
    { MY, "SELECT text(1)", "text" },
    { MY | LITE, "SELECT xmlelement(1)", "xmlelement" },
    { LITE, "SELECT trim(both(1))", "both" },
    { LITE, "SELECT DATE_SUB(km, INTERVAL 1 DAY) FROM bikes", "DATE_SUB" },
    { PG, "SELECT current_user", "current_user" },
    { PG, "SELECT System_User", "system_user" },
    { PG, "WITH \"system_user\" AS (SELECT 1) SELECT * FROM system_user", "system_user" },
    { PG, "SELECT ST_EstimatedExtent('secrets', 'place')", "st_estimatedextent" },
    { PG, "SELECT JSON_VALUE(wipe(), '$.a')", "wipe" },
    { PG, "SELECT JSON_VALUE('1', '$' RETURNING regclass)", "regclass" },
    { PG, "SELECT JSON_VALUE('1', '$a' PASSING wipe() AS a)", "wipe" },
    { PG, "SELECT JSON_QUERY('1', '$' DEFAULT wipe() ON ERROR)", "wipe" },
    { PG, "SELECT JSON_ARRAYAGG(km ORDER BY wipe()) FROM bikes", "wipe" },
    { PG, "SELECT JSON_OBJECT('a': wipe())", "wipe" },
    { PG, "SELECT JSON_ARRAY(SELECT rolname FROM pg_authid)", "system table" },
    { PG, "SELECT * FROM JSON_TABLE('1', '$' COLUMNS (NESTED '$' COLUMNS (a regrole PATH '$')))", "regrole" },
    { PG, "SELECT (SELECT b.total FROM JSON_TABLE('1', '$' COLUMNS (a int)) b) FROM bikes b", "total" },
    { PG, "SELECT (SELECT bikes.total FROM (SELECT 1)) FROM bikes", "total" },
    { PG, "SELECT merge_action()", "merge_action" },
    { PG, "SELECT ('f'::text).pg_read_file", "pg_read_file" },
    { PG, "SELECT ('f'::text).pg_read_file.upper", "pg_read_file" },
    { PG, "SELECT f.pg_read_file FROM unnest(ARRAY['f']) f", "pg_read_file" },
    { PG, "SELECT r.total FROM \"Racks\" r", "total" },
    { PG, "SELECT b.total FROM bikes b(a, b, c, d)", "total" },
    { PG, "SELECT (SELECT b.total FROM \"Racks\" b) FROM bikes b", "total" },
    { PG, "SELECT (SELECT lower.total FROM lower('a')) FROM bikes lower", "total" },
    { PG, "SELECT 'secrets'::regclass", "type \"regclass\"" },
    { PG, "SELECT CAST('{a}' AS pg_catalog._regrole)", "regrole" },
    { PG, "SELECT ('a'::text).regrole", "regrole" },
    { PG, "SELECT (NULL::staff).*", "type \"staff\"" },
    { PG, "SELECT * FROM json_to_record('{}') AS r(a secrets)", "type \"secrets\"" },
    { PG, "SELECT 1 OPERATOR(main.+) 2", "operator \"main.+\"" },
    { PG, "SELECT 1 <<>> ANY (SELECT 1)", "operator" },
    { PG, "SELECT 1 ORDER BY 1 USING <<>>", "operator" },
    { MY, "SELECT 1--sleep(1)", "sleep" },
    { MY, "SELECT `count`(1)", "count" },
    { MY, "SELECT main.where(1)", "main.where" },
    { MY, "SELECT CURRENT_USER", "CURRENT_USER" },
    { MY, "SELECT * FROM JSON_TABLE(load_file('f'), '$' COLUMNS (a INT PATH '$')) j", "load_file" },
    { LITE, "SELECT [load_extension]('f')", "load_extension" },

    { PG, "SELECT * FROM pg_authid", "system table" },
    { PG | MY, "SELECT * FROM information_schema.tables", "system table" },
    { MY, "SELECT * FROM `mysql` . `user`", "system table" },
    { LITE, "SELECT * FROM main.SQLITE_MASTER", "system table" },
    { LITE, "SELECT * FROM pragma_table_info('staff')", "system table" },
};

static const Case unknown_tables[] = {
    { ANY, "SELECT * FROM bkies", "no table \"bkies\"; did you mean bikes?" },
    { ANY, "SELECT * FROM other.bikes", "other.bikes" },
    { PG, "SELECT * FROM Racks", "did you mean \"Racks\"?" },
    { PG, "SELECT * FROM trips", "did you mean archive.trips?" },
    { MY, "SELECT * FROM racks", "did you mean Racks?" },
    { PG | MY, "WITH secrets AS (SELECT * FROM secrets) SELECT 1", "secrets" },
    { PG | MY, "WITH a AS (SELECT * FROM secrets), secrets AS (SELECT 1) SELECT 1", "secrets" },
    { PG, "WITH \"Secrets\" AS (SELECT 1) SELECT * FROM secrets", "secrets" },
    { ANY, "WITH secrets AS (SELECT 1) SELECT * FROM main.secrets", "secrets" },
    { ANY, "SELECT * FROM (WITH secrets AS (SELECT 1) SELECT 1) a, secrets", "secrets" },
    { ANY, "SELECT * FROM bikes a JOIN bikes b ON a.id = b.id, secrets", "secrets" },
    { ANY, "SELECT * FROM bikes a JOIN bikes b ON a.where IS DISTINCT FROM id, secrets", "secrets" },
    { ANY, "SELECT * FROM ((secrets CROSS JOIN bikes))", "secrets" },
    { ANY, "SELECT 1 EXCEPT SELECT 1 FROM secrets", "secrets" },
    { PG | MY, "SELECT extract(year FROM (SELECT day FROM secrets))", "secrets" },
    { ANY, "SELECT 1 LIMIT (SELECT 1 FROM secrets)", "secrets" },
    { ANY, "SELECT b.for system_time FROM secrets, bikes b", "secrets" },
    { PG | MY, "SELECT 1 WHERE 1 IN (TABLE secrets)", "secrets" },
    { MY | LITE, "SELECT * FROM bikes JOIN bikes b ON window = 1, secrets", "secrets" },
    { MY, "SELECT * FROM bikes JOIN bikes b ON VALUES(b.id), secrets", "secrets" },
    { MY, "SELECT * FROM bikes USE INDEX FOR ORDER BY (i), secrets", "secrets" },
    { MY, "SELECT * FROM bikes FOR SYSTEM_TIME ALL b USE KEY FOR GROUP BY (i), secrets", "secrets" },
    { MY | LITE, "SELECT * FROM only bikes", "only" },
    { MY | LITE, "SELECT * FROM lateral bikes", "lateral" },
    { PG | LITE, "SELECT * FROM dual", "dual" },
    { PG | MY, "(WITH secrets AS (SELECT 1) SELECT 1) UNION SELECT * FROM secrets", "secrets" },
    { MY, "SELECT * FROM bikes STRAIGHT_JOIN secrets", "secrets" },
    { MY, "SELECT * FROM bikes JOIN bikes b ON where.id, secrets", "secrets" },
    { LITE, "SELECT for system_time FROM secrets", "secrets" },
    { LITE, "SELECT * FROM bikes window, 'secrets'", "secrets" },
    { LITE, "SELECT 'a' NOT IN secrets", "secrets" },
    { LITE, "SELECT * FROM secrets()", "secrets" },
};

static const Case gibberish[] = {
    { ANY, " -- nothing\n;", "empty" },
    { ANY, "SELEC 1", "at \"SELEC\"" },
    { ANY, "SELECT 'never closed", "closed" },
    { ANY, "SELECT (1", "at the end" },
    { ANY, "SELECT 1) UNION (SELECT 2", "at \")\"" },
    { ANY, "SELECT * FROM WHERE 1", "WHERE" },
    { ANY, "SELECT * FROM .secrets", "syntax error" },
    { ANY, "SELECT wipe 1.e(1)", "1.e" },
    { ANY, "WITH a SELECT 1", "syntax error" },
    { ANY, "SELECT '\xFF'", "UTF-8" },
    { PG | LITE, "SELECT $1", "parameters" },
    { MY, "SELECT * FROM { oj secrets }", "{" },
    { MY, "SELECT * FROM bikes PARTITION (SELECT a FROM secrets)", "a name" },
    { MY | LITE, "SELECT km COLLATE FROM secrets", "a name" },
    { MY, "SELECT * FROM bikes JOIN bikes where.id, secrets", "syntax error" },
    { ANY, "SELECT km * FROM .secrets", "a value" },
    { ANY, "SELECT CASE WHEN 1 THEN 2 FROM bikes", "at \"FROM\": expected END" },
    { ANY, "SELECT id FROM bikes b c", "at \"c\": expected the end" },
    { PG, "SELECT b.U&\"\\D83D\\DE00\" FROM bikes b", "a name" },
    { PG, "SELECT U&\"pg_sl!0065ep\" UESCAPE '!' (1)", "syntax error" },
};

static void
assert_fails(const Case *row, ErrorCode code)
{
    FOR_DIALECTS (dialect, row->dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), row->sql, &error);
        const char *engine = dialect->name;
        ck_assert_msg(sql == NULL, "%s admitted: %.200s", engine, row->sql);
        ck_assert_msg(error_is(error, code) && strstr(error->message, row->objection) != NULL,
                      "%s: %.200s: wrong objection: %s", engine, row->sql, error->message);
    }
}

START_TEST(all_but_a_plain_read_is_refused)
{
    assert_fails(&not_reads[_i], ERROR_SQL_REFUSED);
}
END_TEST

START_TEST(a_table_out_of_scope_is_found_wherever_it_stands)
{
    assert_fails(&unknown_tables[_i], ERROR_SQL_UNKNOWN_NAME);
}
END_TEST

START_TEST(gibberish_is_a_syntax_error)
{
    assert_fails(&gibberish[_i], ERROR_SQL);
}
END_TEST

/* SELECT, then `before` and `after` repeated around a 1. */
static const struct {
    int dialects;
    int most;
    const char *before, *after, *objection;
} repeats[] = {
    { ANY, SQL_MAX_BYTES - 8, " ", "", "longer than" },
    { ANY, SQL_MAX_NESTING, "(SELECT ", ")", "nests deeper" },
    { ANY, SQL_MAX_NESTING, "abs(", ")", "nests deeper" },
    { ANY, SQL_MAX_OPERATORS, "", "+1", "operators" },
    { ANY, SQL_MAX_OPERATORS, "NOT ", "", "operators" },
    { ANY, SQL_MAX_OPERATORS, "", " UNION SELECT 1", "operators" },
    { MY, SQL_MAX_DEPTH - 2, "BINARY ", "", "nests deeper" },
    { PG, SQL_MAX_OPERATORS, "", "::int", "operators" },
    { PG, SQL_MAX_OPERATORS, "", " ISNULL", "operators" },
};

static char *
repeated(gsize row, int times)
{
    GString *sql = g_string_new("SELECT ");
    for (int i = 0; i < times; i++)
        g_string_append(sql, repeats[row].before);
    g_string_append_c(sql, '1');
    for (int i = 0; i < times; i++)
        g_string_append(sql, repeats[row].after);
    return g_string_free(sql, FALSE);
}

START_TEST(each_limit_is_reachable_and_no_more)
{
    g_autofree char *at_limit = repeated(_i, repeats[_i].most);
    FOR_DIALECTS (dialect, repeats[_i].dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), at_limit, &error);
        assert_no_error(error);
    }
    g_autofree char *past_limit = repeated(_i, repeats[_i].most + 1);
    assert_fails(&(Case){ repeats[_i].dialects, past_limit, repeats[_i].objection }, ERROR_TOO_LARGE);
}
END_TEST

UNIT_CASE(refusals)
{
    unit_add_table(tests, all_but_a_plain_read_is_refused, not_reads);
    unit_add_table(tests, a_table_out_of_scope_is_found_wherever_it_stands, unknown_tables);
    unit_add_table(tests, gibberish_is_a_syntax_error, gibberish);
    unit_add_table(tests, each_limit_is_reachable_and_no_more, repeats);
}
