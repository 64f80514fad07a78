#include "base/array.h"
#include "depot.h"
#include "shape.h"
#include "unit.h"

typedef struct {
    int dialects;
    const char *sql, *shape;
} ShapeCase;

static const ShapeCase expressions[] = {
    { ANY, "a + b * 2 / t.c - 1", "(- (+ a (/ (* b 2) t.c)) 1)" },
    { ANY, "NOT a != 1 OR b NOT BETWEEN 1 AND 2 AND c IS NOT NULL",
      "(or (not (<> a 1)) (and (!between b 1 2) (!is c null)))" },
    { PG, "a || b * 2 = c", "(= (|| a (* b 2)) c)" },
    { LITE, "a || b * 2 = c", "(= (* (|| a b) 2) c)" },
    { MY, "a || b * 2 = c", "(or a (= (* b 2) c))" },
    { PG, "-a::int[] ->> 'k' IS DISTINCT FROM (b).c[1:2]",
      "(!is (->> (- (cast a type:int[])) 'k') ([] (. b c) 1 (:: 2)))" },
    { ANY, "a NOT LIKE 'x' ESCAPE '!'", "(!like a 'x' (:escape '!'))" },
    { ANY, "CASE a WHEN 1 THEN 2 ELSE CAST(b AS DECIMAL(3, 1)) END",
      "(case of a 1 2 (cast b type:DECIMAL(3, 1)))" },
    { PG | MY, "DATE '2020-01-01' + INTERVAL '1' DAY", "(+ ('2020-01-01' type:DATE) (interval '1' day))" },
    { PG | MY, "TRIM(BOTH 'x' FROM EXTRACT(YEAR FROM a))", "(trim (:both) 'x' (extract year a))" },
    { PG | LITE, "COUNT(DISTINCT a) FILTER (WHERE b) OVER w", "(count distinct a (:filter b) over base:w)" },
    { PG, "mode() WITHIN GROUP (ORDER BY a DESC NULLS LAST)", "(mode (:within group a desc nulls:last))" },
    { ANY, "SUM(a) OVER (PARTITION BY b ORDER BY c ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)",
      "(sum a over partition:b order:c frame:(:preceding 2) (:current row))" },
    { ANY, "((SELECT 1) + 1, (SELECT 2), a IN ((SELECT 3), 4))", "(, (+ { 1 } 1) { 2 } (in a { 3 } 4))" },
    { LITE, "a IN t OR a IN ()", "(or (in a { * [from t] }) (in a (,)))" },
};

static const ShapeCase queries[] = {
    { ANY,
      "SELECT DISTINCT a b, t.* FROM t WHERE c GROUP BY 1 HAVING d WINDOW w AS (ORDER BY e) ORDER BY f DESC "
      "LIMIT 1 OFFSET 2",
      "{ distinct a as:b t.* [from t] where:c group:1 having:d window:w order:e order:f desc limit:1 "
      "offset:2 }" },
    { MY | LITE, "VALUES (1, 2), (3, 4) LIMIT 5, 6", "{ (, 1 2) (, 3 4) limit:6 offset:5 }" },
    { PG | MY, "(SELECT 1 LIMIT 2) UNION ALL (TABLE t) ORDER BY 1",
      "{ * [from { 1 limit:2 }] union all * [from t] order:1 }" },
    { PG | MY, "WITH t (a) AS (TABLE t) SELECT 1 FROM t, s.t",
      "{ with:t columns:a { * [from t] } 1 [from with:t] [, t] }" },
    { LITE, "WITH t AS (SELECT 1 FROM t) SELECT 2", "{ with:t { 1 [from with:t] } 2 }" },
    { ANY, "SELECT 1 FROM a LEFT JOIN (b JOIN c USING (k)) ON x",
      "{ 1 [from a] [left join b of:2 on:x] [join c (:using k)] }" },
    { PG | MY, "SELECT 1 FROM a JOIN b RIGHT JOIN c ON x ON y",
      "{ 1 [from a] [join b of:2 on:y] [right join c on:x] }" },
    { PG, "SELECT 1 FROM ONLY a, LATERAL f(a.x) WITH ORDINALITY g (n int)",
      "{ 1 [from only a] [, lateral (f a.x) as:g columns:(n type:int) (:with ordinality)] }" },
    { PG, "SELECT 1 FROM JSON_TABLE(a, '$' COLUMNS (b int PATH 'p')) j",
      "{ 1 [from (json_table a '$' (:columns (b (:path 'p') type:int))) as:j] }" },
    { PG, "SELECT DISTINCT ON (a) b GROUP BY GROUPING SETS (ROLLUP (a), ()) FETCH FIRST ROW WITH TIES",
      "{ distinct b group:(grouping sets (rollup a) (,)) (:distinct on a) (:with ties) limit:1 }" },
};

START_TEST(an_expression_has_all_its_parts)
{
    FOR_DIALECTS (dialect, expressions[_i].dialects) {
        g_autofree char *sql = g_strconcat("SELECT ", expressions[_i].sql, NULL);
        g_autoptr(SqlTree) tree = sql_tree_parse(depot_scope(dialect)->schema, sql);
        ck_assert_msg(tree != NULL, "%s: %s", dialect->name, sql);
        g_autofree char *shape = shape_of_expr(tree->root->items->pdata[0]);
        ck_assert_str_eq(shape, expressions[_i].shape);
    }
}
END_TEST

START_TEST(a_query_has_all_its_parts)
{
    FOR_DIALECTS (dialect, queries[_i].dialects) {
        g_autoptr(SqlTree) tree = sql_tree_parse(depot_scope(dialect)->schema, queries[_i].sql);
        ck_assert_msg(tree != NULL, "%s: %s", dialect->name, queries[_i].sql);
        g_autofree char *shape = shape_of_query(tree->root);
        ck_assert_str_eq(shape, queries[_i].shape);
    }
}
END_TEST

/* Each query, with the table that each of its columns is of. */
static const char *const resolutions[][2] = {
    { "SELECT sum(km) OVER (ORDER BY s.id) FROM bikes, staff s", "bikes staff" },
    { "SELECT name FROM (SELECT name FROM staff) s WHERE EXISTS (SELECT id, km FROM bikes)",
      "staff staff bikes bikes" },
    { "SELECT 1 FROM bikes, (SELECT km) a, LATERAL (SELECT km) b", "? bikes" },
    { "WITH bikes AS (SELECT id FROM staff) SELECT id, km FROM bikes", "staff staff ?" },
    { "SELECT km FROM bikes b (km)", "?" },
};

START_TEST(columns_are_resolved_in_their_scopes)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(depot_scope(&dialect_postgresql)->schema, resolutions[_i][0]);
    g_autoptr(GString) tables = g_string_new(NULL);
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->kind == EXPR_COLUMN)
            g_string_append_printf(tables, " %s", expr->column != NULL ? expr->column->table->name : "?");
    }
    ck_assert_str_eq(tables->str + 1, resolutions[_i][1]);
}
END_TEST

/* With no guard before it to count the parentheses. */
static const char *const nestings[] = {
    "(",        "- ",       "CASE ",   "f(",          "ARRAY[",
    "(SELECT ", "1 FROM (", "1 IN t(", "(WITH a AS ", "sum(1) OVER (ORDER BY "
};

START_TEST(nesting_without_end_fails_within_the_stack)
{
    g_autoptr(GString) sql = g_string_new("SELECT ");
    for (int i = 0; i < 50000; i++)
        g_string_append(sql, nestings[_i]);
    FOR_DIALECTS (dialect, ANY)
        ck_assert_ptr_null(sql_tree_parse(depot_scope(dialect)->schema, sql->str));
}
END_TEST

UNIT_CASE(parser)
{
    unit_add_table(tests, an_expression_has_all_its_parts, expressions);
    unit_add_table(tests, a_query_has_all_its_parts, queries);
    unit_add_table(tests, columns_are_resolved_in_their_scopes, resolutions);
    unit_add_table(tests, nesting_without_end_fails_within_the_stack, nestings);
}
