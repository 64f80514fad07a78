/* Queries are written with ' for ", to keep them readable. */
#include "semantic/json.h"
#include "shop.h"
#include "unit.h"

#define COLUMN(table, name) "{'table':'" table "','column':'" name "'}"
#define OP(name, args) "{'op':'" name "','args':[" args "]}"
#define OF_SALES(name, value) "{'op':'" name "','table':'sales','args':[" value "]}"
#define PRESENT(value) OP("not", OP("missing", value))
#define COUNT(table) "{'op':'count','table':'" table "'}"
#define ROW(table) "{'op':'row','table':'" table "'}"
#define NET COLUMN("sales", "net_cents")
#define UNITS COLUMN("sales", "units")
#define CITY COLUMN("firms", "city")
#define PAID OP("=", COLUMN("sales", "state") ",'paid'")
#define HAS_SALES "{'op':'exists','table':'firms','related':'sales'}"
#define FIRMS_WITH(members) "{'table':'firms','dimensions':[" ROW("firms") "]," members "}"
#define MONTH "{'op':'grain','unit':'month','args':[{'op':'time'}]}"

// clang-format off
static const struct {
    const char *sql, *query;
} meanings[] = {
    /* Encodings and terms */
    { "SELECT SUM(net_cents) / 100.0 FROM sales WHERE net_cents > 250",
      "{'measures':[" OF_SALES("sum", NET) "],'filter':" OP(">", NET ",2.5") "}" },
    { "SELECT ROUND(SUM(s.net_cents / 100.0), 2) FROM sales s WHERE 'paid' = s.state",
      "{'measures':[{'term':'revenue'}],'filter':" PAID "}" },
    { "SELECT COUNT(id) FROM sales WHERE net_cents >= 5000 AND units > 10 AND units % 2 = 1",
      "{'measures':[" COUNT("sales") "],'filter':" OP("and", "{'term':'big sale'},{'term':'odd sale'}") "}" },
    /* Marked rows */
    { "SELECT COUNT(*) FROM calls WHERE deleted_at IS NULL", "{'measures':[" COUNT("calls") "]}" },
    { "SELECT COUNT(*) FROM calls", "{'measures':[" COUNT("calls") "],'all_rows':true}" },
    { "SELECT COUNT(*) FROM calls c WHERE deleted_at IS NULL AND EXISTS (SELECT 1 FROM calls WHERE firm_id = c.firm_id)",
      "{'measures':[" COUNT("calls") "],'filter':" OP("and", OP("missing", COLUMN("calls", "deleted_at")) ","
      "{'op':'exists','table':'firms','related':'calls'}") "}" },
    /* What SQL does with NULL */
    { "SELECT name FROM firms WHERE city <> 'Cork'",
      FIRMS_WITH("'filter':" OP("and", OP("not", OP("=", CITY ",'Cork'")) "," PRESENT(CITY))) },
    { "SELECT name FROM firms WHERE city <> 'Cork' OR city IS NULL",
      FIRMS_WITH("'filter':" OP("or", OP("not", OP("=", CITY ",'Cork'")) "," OP("missing", CITY))) },
    { "SELECT a.first_name || ' ' || a.last_name, COUNT(*) FROM sales s JOIN agents a ON a.id = s.agent_id GROUP BY a.id",
      "{'measures':[" COUNT("sales") "],'dimensions':[" ROW("agents") "],'filter':" PRESENT(COLUMN("sales", "agent_id")) "}" },
    /* Related rows */
    { "SELECT name FROM firms WHERE id IN (SELECT firm_id FROM sales)", FIRMS_WITH("'filter':" HAS_SALES) },
    { "SELECT f.name FROM firms f LEFT JOIN sales s ON s.firm_id = f.id WHERE s.id IS NULL",
      FIRMS_WITH("'filter':" OP("not", HAS_SALES)) },
    { "SELECT f.name, COUNT(s.id) FROM firms f LEFT JOIN sales s ON s.firm_id = f.id GROUP BY f.id",
      "{'table':'firms','dimensions':[" ROW("firms") ",{'op':'rollup','table':'firms','args':[" COUNT("sales") "]}]}" },
    { "SELECT f.name FROM firms f JOIN firms p ON p.id = f.parent_id WHERE p.city LIKE 'co%'",
      FIRMS_WITH("'filter':" OP("starts_with", "{'table':'firms','column':'city','via':['firms.parent_id']},'co'")) },
    /* Subqueries and windows */
    { "WITH t AS (SELECT firm_id, SUM(units) AS n FROM sales GROUP BY 1)"
      " SELECT f.name, t.n FROM t JOIN firms f ON f.id = t.firm_id ORDER BY n DESC LIMIT 3",
      "{'measures':[" OF_SALES("sum", UNITS) "],'dimensions':[" ROW("firms") "],"
      "'order':[{'by':" OF_SALES("sum", UNITS) ",'descending':true}],'limit':3}" },
    { "SELECT AVG(n) FROM (SELECT COUNT(*) AS n FROM sales GROUP BY firm_id)",
      "{'from':{'measures':[" COUNT("sales") "],'unshown':[" COLUMN("sales", "firm_id") "]},"
      "'measures':[" OP("average", "{'op':'result','n':0}") "]}" },
    { "SELECT (SELECT COUNT(*) FROM sales WHERE state = 'paid') - (SELECT COUNT(*) FROM firms)",
      "{'measures':[" OP("-", OP("where", COUNT("sales") "," PAID) "," COUNT("firms")) "]}" },
    { "SELECT strftime('%Y-%m', sold_on) AS m, 100.0 * COUNT(*) / SUM(COUNT(*)) OVER (), SUM(COUNT(*)) OVER (ORDER BY"
      " strftime('%Y-%m', sold_on)) FROM sales GROUP BY m ORDER BY m",
      "{'measures':[" OP("share", COUNT("sales")) "," OP("running_total", COUNT("sales")) "],'dimensions':[" MONTH "]}" },
    { "SELECT name FROM (SELECT name, RANK() OVER (PARTITION BY city ORDER BY id) AS n FROM firms) WHERE n <= 2",
      FIRMS_WITH("'order':[{'by':" COLUMN("firms", "id") "}],'limit':2,'per':[" CITY "]") },
    /* Groups */
    { "SELECT strftime('%Y', sold_on), strftime('%m', sold_on), COUNT(*) FROM sales GROUP BY 1, 2",
      "{'measures':[" COUNT("sales") "],'dimensions':[" MONTH "]}" },
    { "SELECT CASE WHEN units < 3 THEN '0-2' WHEN units BETWEEN 3 AND 9 THEN '3-9' ELSE '10+' END, COUNT(*) FROM sales GROUP BY 1",
      "{'measures':[" COUNT("sales") "],'dimensions':[" OP("bucket", UNITS ",3," OP("above", "9")) "]}" },
    { "SELECT COUNT(*) FROM sales WHERE strftime('%w', sold_on) IN ('0', '6')",
      "{'measures':[" COUNT("sales") "],'filter':" OP("in", "{'op':'part','part':'weekday','args':["
      COLUMN("sales", "sold_on") "]},6,7") "}" },
};

/* Each could give a query's rows on some day, and other rows on another. */
static const struct {
    const char *sql, *reason;
} refusals[] = {
    { "SELECT SUM(units) / COUNT(*) FROM sales", "drops the fraction" },
    { "SELECT SUM(s.units) FROM sales s JOIN calls c ON c.firm_id = s.firm_id", "repeats rows" },
    { "SELECT f.name, COUNT(*) FROM firms f LEFT JOIN sales s ON s.firm_id = f.id GROUP BY f.id", "repeats rows" },
    { "SELECT COUNT(DISTINCT f.id) FROM firms f JOIN sales a ON a.firm_id = f.id JOIN sales b ON b.firm_id = f.id"
      " AND b.units > a.units", "" },
    { "SELECT f.name FROM firms f JOIN agents a ON a.last_name = f.name", "follows no key" },
    { "SELECT id FROM agents WHERE id NOT IN (SELECT agent_id FROM sales)", "NULL" },
    { "SELECT id FROM sales WHERE agent_id NOT IN (SELECT id FROM agents)", "NULL" },
    { "SELECT DISTINCT ROUND(net_cents / 100.0) FROM sales", "rounded" },
    { "SELECT COUNT(*) FROM sales GROUP BY COALESCE(agent_id, 1)", "filled-in" },
    { "SELECT state, units FROM sales GROUP BY state", "differs within a group" },
    { "SELECT CASE WHEN units < 3 THEN 'small' ELSE 'large' END FROM sales", "names its own groups" },
    { "SELECT sold_on, COUNT(*) - LAG(COUNT(*)) OVER (ORDER BY sold_on) FROM sales GROUP BY 1", "lag" },
    { "SELECT state, 100.0 * COUNT(*) / SUM(COUNT(*)) OVER () FROM sales GROUP BY 1 HAVING COUNT(*) > 1", "only some" },
    { "SELECT * FROM (SELECT id, units FROM sales ORDER BY units LIMIT 2) WHERE id > 1", "a limit has kept" },
    { "SELECT strftime('%w', sold_on) AS d, COUNT(*) FROM sales GROUP BY d ORDER BY d LIMIT 1", "this order" },
    { "SELECT strftime('%Y-%W', sold_on), COUNT(*) FROM sales GROUP BY 1", "strftime" },
    { "SELECT name FROM firms UNION SELECT last_name FROM agents", "union" },
    { "WITH t AS (SELECT * FROM t) SELECT * FROM t", "" },
    { "DELETE FROM sales", "not one query" },
};
// clang-format on

START_TEST(sql_is_lifted_to_its_meaning)
{
    g_autoptr(json_object) json = query_to_json(shop_lift(meanings[_i].sql, NULL).query);
    g_autofree char *text = g_strdelimit(g_strdup(json_text(json)), "\"", '\'');
    ck_assert_str_eq(text, meanings[_i].query);
}
END_TEST

START_TEST(what_no_query_says_in_full_is_refused)
{
    assert_not_lifted(refusals[_i].sql, NULL, refusals[_i].reason);
}
END_TEST

START_TEST(a_small_statement_cannot_make_endless_work)
{
    g_autoptr(GString) sql = g_string_new("WITH t0 AS (SELECT units AS n FROM sales)");
    for (int i = 1; i <= 60; i++)
        g_string_append_printf(sql, ", t%d AS (SELECT n * n + n AS n FROM t%d)", i, i - 1);
    assert_not_lifted(g_string_append(sql, " SELECT SUM(n / n) FROM t60")->str, NULL, "");
}
END_TEST

UNIT_CASE(queries)
{
    tcase_add_unchecked_fixture(tests, shop_open, shop_close);
    unit_add_table(tests, sql_is_lifted_to_its_meaning, meanings);
    unit_add_table(tests, what_no_query_says_in_full_is_refused, refusals);
    tcase_add_test(tests, a_small_statement_cannot_make_endless_work);
}
