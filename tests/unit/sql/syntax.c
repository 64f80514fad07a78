/* The corners of each engine's syntax: all is admitted, and all is printed again. */
#include "base/array.h"
#include "depot.h"
#include "shape.h"
#include "sql/tree/build.h"
#include "sql/tree/print.h"
#include "unit.h"

static const struct {
    int dialects;
    const char *sql;
} queries[] = {
    { PG, "SELECT * FROM (SELECT id FROM bikes)" },
    { PG, "SELECT '1' IS JSON, '1' IS NOT JSON OBJECT WITH UNIQUE KEYS, now() AT LOCAL, 1_000, 0x_1F, 0o17,"
          " 0b1_0, 1_0.0_1e1_0" },
    { PG, "SELECT JSON_OBJECT('a': 1, 'b' VALUE 2 ABSENT ON NULL WITH UNIQUE KEYS RETURNING jsonb), "
          "JSON_OBJECT(), JSON_OBJECT(RETURNING text FORMAT JSON)" },
    { PG, "SELECT JSON_ARRAY(1, '2' FORMAT JSON NULL ON NULL RETURNING bytea FORMAT JSON ENCODING UTF8), "
          "JSON_ARRAY(SELECT 1 RETURNING jsonb), JSON_ARRAY(SELECT id FROM bikes RETURNING jsonb)" },
    { PG, "SELECT JSON_ARRAYAGG(km ORDER BY id DESC NULL ON NULL RETURNING jsonb) FILTER (WHERE id > 1) "
          "OVER (), JSON_OBJECTAGG(id: km) FROM bikes" },
    { PG, "SELECT JSON_QUERY('1', '$' PASSING 1 AS a, 2 AS b RETURNING text WITH CONDITIONAL ARRAY WRAPPER "
          "KEEP QUOTES ON SCALAR STRING EMPTY OBJECT ON EMPTY ERROR ON ERROR), JSON_EXISTS('1', '$' FALSE "
          "ON ERROR)" },
    { PG | MY, "SELECT JSON_VALUE('1', '$' RETURNING decimal(4,2) DEFAULT 1 ON EMPTY NULL ON ERROR)" },
    { PG, "SELECT * FROM bikes, JSON_TABLE(km, '$[*]' AS p PASSING 1 AS x COLUMNS (n FOR ORDINALITY, a int "
          "PATH '$' DEFAULT 1 ON EMPTY, b jsonb FORMAT JSON PATH '$' WITH WRAPPER, c bool EXISTS PATH '$.c'"
          " FALSE ON ERROR, NESTED PATH '$.d' AS q COLUMNS (d text OMIT QUOTES)) ERROR ON ERROR) AS j" },
    { MY, "SELECT * FROM JSON_TABLE('[]', '$[*]' COLUMNS (a VARCHAR(3) CHARACTER SET utf8mb4 COLLATE "
          "utf8mb4_bin PATH '$' DEFAULT '1' ON EMPTY NULL ON ERROR, b INT UNSIGNED EXISTS PATH '$', NESTED "
          "PATH '$' COLUMNS (c JSON PATH '$'))) j" },
    { PG, "SELECT XMLELEMENT(NAME a, XMLATTRIBUTES(1 AS b, id), 'c'), XMLFOREST(id, km AS k), XMLPI(NAME "
          "php, 'x'), XMLPARSE(DOCUMENT '<a/>' PRESERVE WHITESPACE), XMLSERIALIZE(CONTENT km::xml AS text),"
          " km::xml IS DOCUMENT FROM bikes" },
    { PG, "SELECT XMLROOT('<a/>', VERSION '1.0', STANDALONE YES), XMLROOT('<a/>', VERSION NO VALUE), "
          "XMLEXISTS('/a' PASSING BY REF '<a/>' BY REF), XMLCONCAT(NULL)" },
    { PG, "SELECT * FROM XMLTABLE(XMLNAMESPACES('u' AS x, DEFAULT 'v'), '/a' PASSING '<a/>' COLUMNS n FOR "
          "ORDINALITY, a int PATH '.' DEFAULT 1 NOT NULL, b text) x" },
    { PG, "SELECT id FROM bikes GROUP BY DISTINCT GROUPING SETS ((id, km), (), ROLLUP (id, (km, id)), CUBE "
          "(id)), ()" },
    { PG, "SELECT * FROM ROWS FROM (unnest('{1}'::int[]), json_to_record('{}') AS (a int)) WITH ORDINALITY "
          "AS t (x, y, z)" },
    { PG, "SELECT * FROM json_to_record('{}') AS (a int, b text COLLATE \"C\"), json_to_record('{}') r(c "
          "numeric(3,1)[]), current_date, CAST(1 AS int) c, coalesce(1) d" },
    { PG, "SELECT * FROM (bikes a JOIN bikes b USING (id) AS u) j (x), bikes c JOIN bikes d JOIN bikes e ON"
          " TRUE ON TRUE NATURAL FULL OUTER JOIN staff LEFT JOIN LATERAL (SELECT 1) l ON TRUE" },
    { PG, "WITH RECURSIVE t (a) AS (SELECT 1 UNION ALL SELECT a FROM t) SEARCH DEPTH FIRST BY a SET o CYCLE"
          " a SET c TO 'y' DEFAULT 'n' USING p SELECT * FROM t" },
    { MY, "WITH RECURSIVE t (a) AS (SELECT 1 UNION SELECT a FROM t) CYCLE a RESTRICT SELECT * FROM t" },
    { PG, "SELECT 1::double precision, '1'::character varying(3)[], now()::timestamp(3) with time zone, "
          "'1'::interval day to second(2), '{1}'::int ARRAY[3], B'1'::bit varying, 1::pg_catalog.int4, "
          "'a'::\"char\", 'a'::national character(1)" },
    { PG, "SELECT double precision '1', timestamp(0) without time zone '2020-01-01', interval(3) '1', "
          "interval '1' year to month, point '(1,2)', pg_catalog.date '2020-01-01', varchar(2) 'a', N'a', "
          "U&'d!0061' UESCAPE '!'" },
    { PG, "SELECT (ARRAY[[1,2],[3,4]])[1][:], (ARRAY[]::int[])[:2], ARRAY(SELECT 1), ROW(), ROW(1,2) = "
          "(1,2), (1,2) OVERLAPS (3,4), @ -1, |/ 4, 2 ^ 3, ~ 1, OPERATOR(pg_catalog.-) 1" },
    { PG, "SELECT 1 BETWEEN SYMMETRIC 2 AND 0, 'a' NOT SIMILAR TO 'b' ESCAPE '!', 'a' NOT ILIKE ALL "
          "(ARRAY['a']), 1 ISNULL, 1 NOTNULL, TRUE IS NOT UNKNOWN, 'a' IS NFC NORMALIZED, NORMALIZE('a', "
          "NFKD), COLLATION FOR ('a'), 1 IN (1)::int" },
    { PG, "SELECT SUBSTRING('a' SIMILAR 'b' ESCAPE '#'), SUBSTRING('a' FOR 1 FROM 1), TRIM(FROM 'a'), "
          "TRIM(LEADING FROM 'a', 'b'), POSITION('a' || 'b' IN 'c'), EXTRACT('year' FROM now()), "
          "concat(VARIADIC ARRAY[1]), make_interval(days := 1)" },
    { PG, "SELECT 1 user, 2 desc, 3 like, 4 AS from, 5 table, 6 at, 7 all FROM bikes" },
    { PG, "SELECT FROM bikes WHERE EXISTS (SELECT) ORDER BY id USING >, km NULLS FIRST OFFSET 1 ROW FETCH "
          "NEXT ROW WITH TIES" },
    { PG, "SELECT id FROM bikes LIMIT ALL OFFSET 1 FOR READ ONLY" },
    { PG, "SELECT SUM(id) OVER (w RANGE BETWEEN '1' PRECEDING AND 1 + 1 FOLLOWING EXCLUDE NO OTHERS), "
          "SUM(id) OVER (ORDER BY id GROUPS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) FROM bikes WINDOW w AS"
          " (PARTITION BY km ORDER BY id)" },
    { PG, "((SELECT id FROM bikes ORDER BY 1 LIMIT 1) UNION ALL (SELECT 1 UNION SELECT 2)) INTERSECT "
          "DISTINCT (WITH a AS (SELECT 1) SELECT * FROM a) ORDER BY 1" },
    { ANY, "SELECT ((SELECT 1) + 1), ((SELECT 1) UNION SELECT 2), 1 IN ((SELECT 1), 2), 1 IN (VALUES (1)) "
           "FROM ((SELECT 1) a CROSS JOIN ((SELECT 2)) b)" },
    { MY, "SELECT BINARY km, !id, id DIV 2 MOD 3, km SOUNDS LIKE 'a', km NOT RLIKE 'a', id <=> 1 XOR 1 && 1"
          " || 0, _utf8mb4'a' 'b' COLLATE utf8mb4_bin, _binary 0x41, DATE '2020-01-01', 1 'one', 2 \"two\", "
          "id >> 1 | 2 & 3 ^ 4 FROM bikes" },
    { MY, "SELECT INTERVAL 1 DAY + NOW(), DATE_ADD(NOW(), INTERVAL '1:1' HOUR_MINUTE), INTERVAL(1, 2, 3) + "
          "1, TIMESTAMPDIFF(DAY, NOW(), NOW()), GET_FORMAT(DATE, 'EUR'), CHAR(65, 66 USING utf8mb4), "
          "UTC_DATE, CURRENT_TIMESTAMP(3), LEFT('a', 1), MOD(1, 2), IF(1, 2, 3)" },
    { MY, "SELECT CAST(1 AS UNSIGNED INTEGER), CAST(1 AS SIGNED), CAST('a' AS CHAR(3) CHARACTER SET "
          "latin1), CAST('a' AS BINARY(3)), CONVERT('a', CHAR CHARSET utf8mb4), CAST(1 AS DOUBLE), "
          "CAST(NOW() AS DATETIME(3)), WEIGHT_STRING('a' AS CHAR(3)), CAST('a' AS CHAR BINARY)" },
    { MY, "SELECT CAST(NOW() AT TIME ZONE 'UTC' AS DATETIME), CAST(NOW() AT TIME ZONE INTERVAL '+00:00' AS "
          "DATETIME)" },
    { MY, "SELECT SQL_NO_CACHE DISTINCTROW HIGH_PRIORITY GROUP_CONCAT(id, km ORDER BY 1 DESC SEPARATOR 0x2C"
          " LIMIT 1 OFFSET 1), COLUMN_GET(COLUMN_CREATE('a', 1 AS INT), 'a' AS CHAR) FROM bikes GROUP BY id"
          " DESC WITH ROLLUP LIMIT 1 ROWS EXAMINED 9" },
    { MY, "SELECT order.id FROM bikes `order`, (staff, rides) STRAIGHT_JOIN Racks USE INDEX () ON "
          "1 WHERE MATCH km AGAINST ('a' IN NATURAL LANGUAGE MODE WITH QUERY EXPANSION)" },
    { MY, "SELECT * FROM bikes FOR SYSTEM_TIME AS OF TIMESTAMP '2020-01-01' a, bikes FOR SYSTEM_TIME "
          "BETWEEN NOW() - INTERVAL 1 DAY AND NOW() b, bikes FOR SYSTEM_TIME AS OF TIMESTAMP NOW() c OFFSET"
          " 1 ROWS FETCH FIRST 2 ROWS ONLY" },
    { MY,
      "SELECT id rank, km system, 1 end, 2 offset, 3 full, 4 member, 5 value, 6 rows, 7 year FROM bikes" },
    { LITE, "SELECT left, interval, end, 'bikes'.id, bikes.'km', id NOT NULL, id IS km, id IS NOT 1, id IN "
            "(), id NOT IN json_each('[]'), km GLOB 'a', km NOT MATCH 'a', id == 1, x'00', CAST(id AS "
            "UNSIGNED BIG INT), CAST(id AS VARYING CHARACTER(2)), count(*) over, count(*) filter, like('a', "
            "'b') FROM bikes NOT INDEXED, staff ON 1 LIMIT 1, 2" },
    { LITE, "SELECT * FROM bikes offset, staff window, (rides) AS r, (SELECT 1) 'x' LEFT NATURAL JOIN Racks "
            "only" },
    { LITE, "WITH 'a' ('b') AS NOT MATERIALIZED (VALUES (1), (2)) SELECT b COLLATE 'nocase' FROM a ORDER BY 1"
            " COLLATE NOCASE DESC NULLS LAST" },
    { LITE, "SELECT CASE id WHEN 1 THEN 2 WHEN 3 THEN 4 ELSE 5 END end, - - id, NOT NOT id, id = NOT id, id "
            "BETWEEN 1 AND 2 AND 3, km LIKE 'a' ESCAPE '!' || '' FROM bikes" },
    { PG, "SELECT s.name, count(*) FROM staff s JOIN rides r ON r.id = s.id GROUP BY s.id HAVING "
          "count(DISTINCT(r.id)) > ALL (SELECT 1) OR NOT EXISTS (SELECT 1)" },
};

START_TEST(it_is_admitted)
{
    FOR_DIALECTS (dialect, queries[_i].dialects) {
        g_autoptr(GError) error = NULL;
        g_autoptr(CheckedSql) sql = guard_check(depot_scope(dialect), queries[_i].sql, &error);
        ck_assert_msg(sql != NULL, "%s: %s: %s", dialect->name, queries[_i].sql, error->message);
    }
}
END_TEST

START_TEST(a_printed_query_reads_back_the_same)
{
    FOR_DIALECTS (dialect, queries[_i].dialects) {
        g_autoptr(SqlTree) tree = sql_tree_parse(depot_scope(dialect)->schema, queries[_i].sql);
        g_autofree char *printed = select_print(tree->root);
        g_autoptr(SqlTree) again = sql_tree_parse(tree->schema, printed);
        ck_assert_msg(again != NULL, "%s", printed);
        g_autofree char *before = shape_of_query(tree->root);
        g_autofree char *after = shape_of_query(again->root);
        ck_assert_str_eq(after, before);
    }
}
END_TEST

static void
assert_reads_back(const Schema *schema, Expr *expr)
{
    g_autoptr(SqlTree) built = sql_tree_new(schema);
    Select *select = select_new(built, NULL);
    select_add_item(select, sql_is_null(built, expr, FALSE), NULL);
    g_autofree char *printed = select_print(select);
    g_autoptr(SqlTree) again = sql_tree_parse(schema, printed);
    ck_assert_msg(again != NULL, "%s", printed);
    g_autofree char *before = shape_of_expr(expr);
    g_autofree char *after = shape_of_expr(expr_arg(again->root->items->pdata[0], 0));
    ck_assert_str_eq(after, before);
}

START_TEST(a_parsed_item_keeps_its_meaning_in_a_built_query)
{
    FOR_DIALECTS (dialect, queries[_i].dialects) {
        g_autoptr(SqlTree) tree = sql_tree_parse(depot_scope(dialect)->schema, queries[_i].sql);
        FOR_EACH (Expr, item, tree->root->items) {
            if (item->kind != EXPR_STAR)
                assert_reads_back(tree->schema, item);
        }
    }
}
END_TEST

UNIT_CASE(syntax)
{
    unit_add_table(tests, it_is_admitted, queries);
    unit_add_table(tests, a_printed_query_reads_back_the_same, queries);
    unit_add_table(tests, a_parsed_item_keeps_its_meaning_in_a_built_query, queries);
}
