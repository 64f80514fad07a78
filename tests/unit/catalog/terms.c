#include "summary.h"
#include "unit.h"

static const struct {
    const char *name;
    const char *written;
    const char *sql;
    TermKind kind;
    guint tables;
} terms[] = {
    { "a", "Customers.STATUS = 'a*b_c'", "customers.status = 'a*b_c'", TERM_CONDITION, 1 },
    { "active customer", "WHERE status = 'on';", "customers.status = 'on'", TERM_CONDITION, 1 },
    { "a", "status = 'on' AND quantity BETWEEN 1 AND 2",
      "order_items.status = 'on' AND order_items.quantity BETWEEN 1 AND 2", TERM_CONDITION, 1 },
    { "a", "((nick IS NOT NULL))", "((customers.nick IS NOT NULL))", TERM_CONDITION, 1 },
    { "a", "nick NOT LIKE 'x%' -- note", "customers.nick NOT LIKE 'x%'", TERM_CONDITION, 1 },
    { "a", "is_vip", "customers.is_vip", TERM_CONDITION, 1 },
    { "a", "is_vip AND year > 2000", "customers.is_vip AND order_items.year > 2000", TERM_CONDITION, 2 },
    { "a", "customers.id IN (SELECT buyer FROM order_items WHERE status = 'x')",
      "customers.id IN (SELECT buyer FROM order_items WHERE status = 'x')", TERM_CONDITION, 1 },
    { "a", "EXISTS (SELECT COUNT(*) FROM order_items o WHERE o.buyer = main.customers.id)",
      "EXISTS (SELECT COUNT(*) FROM order_items o WHERE o.buyer = customers.id)", TERM_CONDITION, 1 },
    { "a", "sum(quantity * \"unit_price\")", "sum(order_items.quantity * order_items.unit_price)",
      TERM_METRIC, 1 },
    { "a", "COUNT(DISTINCT buyer)", "COUNT(DISTINCT order_items.buyer)", TERM_METRIC, 1 },
    { "a", "COUNT(*) FILTER (WHERE quantity > 1)", "COUNT(*) FILTER (WHERE order_items.quantity > 1)",
      TERM_METRIC, 1 },
    { "a", "1.0 * SUM(CASE WHEN is_vip THEN 1 ELSE 0 END) / COUNT(*)",
      "1.0 * SUM(CASE WHEN customers.is_vip THEN 1 ELSE 0 END) / COUNT(*)", TERM_METRIC, 1 },
    { "a", "CAST(year AS TEXT) || _rev_", "CAST(order_items.year AS TEXT) || order_items._rev_",
      TERM_EXPRESSION, 1 },
    { "a", "MAX(quantity, 1)", "MAX(order_items.quantity, 1)", TERM_EXPRESSION, 1 },
    { "a", "(quantity > 1) * 2", "(order_items.quantity > 1) * 2", TERM_EXPRESSION, 1 },
    { "a", "CASE WHEN quantity > 1 THEN 'many' END", "CASE WHEN order_items.quantity > 1 THEN 'many' END",
      TERM_EXPRESSION, 1 },
    { "a", "SUM(quantity) > 5", "SUM(order_items.quantity) > 5", TERM_FRAGMENT, 1 },
    { "a", "SUM(quantity) WHERE year = 2020", "SUM(order_items.quantity) WHERE order_items.year = 2020",
      TERM_FRAGMENT, 1 },
    { "a", "rank() OVER (ORDER BY year DESC)", "rank() OVER (ORDER BY order_items.year DESC)", TERM_FRAGMENT,
      1 },
    { "a", "SELECT MAX(year) FROM order_items", "SELECT MAX(year) FROM order_items", TERM_FRAGMENT, 0 },
    { "a", "0.2", "0.2", TERM_FRAGMENT, 0 },
    { "a", "status = 'on'" },
    { "a", "customers.state = 'on'" },
    { "a", "load_extension(nick)" },
    { "a", "nick = 'x'; DROP TABLE customers" },
    { "a", "nick = 'x') OR (1 = 1" },
    { "a", "nick = 'never closed" },
    { "a", "(" },
    { "a", ";" },
};

START_TEST(a_term_is_classified_and_qualified)
{
    g_autofree char *notes = g_strdup_printf("## Terms\n- **%s**: `%s`", terms[_i].name, terms[_i].written);
    g_autoptr(Fixture) fixture = fixture_new(shop_script, notes, NULL);
    ck_assert_uint_eq(fixture->registry->terms->len, 1);
    const Term *term = fixture->registry->terms->pdata[0];
    ck_assert_pstr_eq(term->sql, terms[_i].sql);
    ck_assert_int_eq(term->kind, terms[_i].kind);
    ck_assert_uint_eq(term->tables->len, terms[_i].tables);
    if (term->sql != NULL) {
        g_autofree char *lint = summary_of_lint(fixture);
        ck_assert_str_eq(lint, "");
    }
}
END_TEST

UNIT_CASE(terms)
{
    unit_add_table(tests, a_term_is_classified_and_qualified, terms);
}
