#include "catalog/terms.h"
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
    { "a", "SUM(quantity) GROUP BY year", "SUM(order_items.quantity) GROUP BY order_items.year",
      TERM_FRAGMENT, 1 },
    { "a", "MAX(year) FILTER (WHERE quantity > 1)",
      "MAX(order_items.year) FILTER (WHERE order_items.quantity > 1)", TERM_METRIC, 1 },
    { "a", "(year) NOTNULL", "(order_items.year) NOTNULL", TERM_CONDITION, 1 },
    { "a", "nick COLLATE NOCASE", "customers.nick COLLATE NOCASE", TERM_EXPRESSION, 1 },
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

#define PARTS                                                                                                \
    "- **units sold**: Also called: volume. `SUM(quantity)`\n"                                               \
    "- **vip**: `is_vip`\n"                                                                                  \
    "- **year**: `1`\n"                                                                                      \
    "- **doubled**: `volume * 2`\n"
#define UNITS "(SUM(order_items.quantity))"

static const struct {
    const char *written, *sql;
    TermKind kind;
    guint tables;
} built_terms[] = {
    { "SUM(unit_price) / \"Units Sold\"", "SUM(order_items.unit_price) / " UNITS, TERM_METRIC, 1 },
    { "units_sold - (doubled)", UNITS " - (" UNITS " * 2)", TERM_METRIC, 1 },
    { "vip", "(customers.is_vip)", TERM_CONDITION, 1 },
    { "vip AND status = 'vip'", "(customers.is_vip) AND customers.status = 'vip'", TERM_CONDITION, 1 },
    { "vip AND year > 1", "(customers.is_vip) AND order_items.year > 1", TERM_CONDITION, 2 },
    { "buyer IN (SELECT id FROM customers WHERE vip)",
      "order_items.buyer IN (SELECT id FROM customers WHERE (customers.is_vip))", TERM_CONDITION, 1 },
    { "SELECT vip FROM (SELECT 1 AS vip)", "SELECT vip FROM (SELECT 1 AS vip)", TERM_FRAGMENT, 0 },
};

START_TEST(a_term_may_be_built_from_later_ones)
{
    g_autofree char *notes = g_strdup_printf("## Terms\n- **a**: `%s`\n" PARTS, built_terms[_i].written);
    g_autoptr(Fixture) fixture = fixture_new(shop_script, notes, NULL);
    const Term *term = fixture->registry->terms->pdata[0];
    ck_assert_pstr_eq(term->sql, built_terms[_i].sql);
    ck_assert_int_eq(term->kind, built_terms[_i].kind);
    ck_assert_uint_eq(term->tables->len, built_terms[_i].tables);
    g_autofree char *lint = summary_of_lint(fixture);
    ck_assert_str_eq(lint, "");
}
END_TEST

static const char *const broken_terms[][2] = {
    { "- **a**: `a + 1`", "it is built from itself (a → a)" },
    { "- **a**: `b`\n- **b**: `c + 1`\n- **c**: `2 * b`",
      "\"b\" is not used: it is built from itself (b → c → b)" },
    { "- **a**: `b + 1`\n- **b**: Only words.", "it is built from \"b\", which has no SQL" },
    { "- **a**: `b + 1`\n- **b**: `SUM(quantity) WHERE year = 1`", "syntax error at \"WHERE\"" },
    { "- **a**: `b || 'x'`\n- **b**: `ssn`\n## customers\nHidden: ssn", "no table has a column \"b\"" },
};

START_TEST(a_term_with_a_broken_part_loses_its_sql)
{
    g_autofree char *notes = g_strconcat("## Terms\n", broken_terms[_i][0], NULL);
    g_autoptr(Fixture) fixture = fixture_new(shop_script, notes, NULL);
    ck_assert_ptr_null(((const Term *)fixture->registry->terms->pdata[0])->sql);
    g_autofree char *lint = summary_of_lint(fixture);
    assert_contains(lint, broken_terms[_i][1]);
}
END_TEST

START_TEST(terms_that_double_stop_at_the_limit)
{
    g_autoptr(GString) notes = g_string_new("## Terms\n- **t0**: `quantity`\n");
    for (int i = 1; i <= 60; i++)
        g_string_append_printf(notes, "- **t%d**: `t%d + t%d`\n", i, i - 1, i - 1);
    g_autoptr(Fixture) fixture = fixture_new(shop_script, notes->str, NULL);
    ck_assert_ptr_nonnull(((const Term *)fixture->registry->terms->pdata[8])->sql);
    ck_assert_ptr_null(((const Term *)fixture->registry->terms->pdata[60])->sql);
}
END_TEST

static const struct {
    const Dialect *dialect;
    const char *written, *sql;
} dialect_terms[] = {
    { &dialect_postgresql, "user = 'x' AND desc > group", "t.\"user\" = 'x' AND t.\"desc\" > t.\"group\"" },
    { &dialect_postgresql, "EXTRACT(year FROM year::date AT TIME ZONE 'UTC')",
      "EXTRACT(year FROM t.year::date AT TIME ZONE 'UTC')" },
    { &dialect_mysql, "year > NOW() - INTERVAL 1 YEAR", "t.year > NOW() - INTERVAL 1 YEAR" },
    { &dialect_mysql, "1 / \"a part\" + `a part`", "1 / (t.year) + (t.year)" },
    { &dialect_mysql, "year = \"a part\"", "t.year = \"a part\"" },
};

static Term *
add_term(GPtrArray *list, GHashTable *written, const char *name, const char *sql)
{
    Term *term = g_new(Term, 1);
    *term =
        (Term){ (char *)name, g_ptr_array_new(), .tables = g_ptr_array_new(), .columns = g_ptr_array_new() };
    g_ptr_array_add(list, term);
    g_hash_table_insert(written, term, (gpointer)sql);
    return term;
}

static void
free_term(gpointer data)
{
    Term *term = data;
    g_ptr_array_unref(term->synonyms);
    g_ptr_array_unref(term->tables);
    g_ptr_array_unref(term->columns);
    g_free(term->sql);
    g_free(term);
}

START_TEST(a_term_is_read_in_its_dialect)
{
    g_autoptr(Schema) schema = schema_new(dialect_terms[_i].dialect);
    Table *table = schema_add_table(schema, "main", "t", FALSE);
    for (const char *const *name = (const char *const[]){ "user", "desc", "group", "year", NULL }; *name;
         name++)
        table_add_column(table, *name, "text", TYPE_TEXT);
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(free_term);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    const Term *term = add_term(list, written, "a", dialect_terms[_i].written);
    add_term(list, written, "a part", "year");
    terms_define(list, written, &(SqlScope){ schema }, NULL);
    ck_assert_pstr_eq(term->sql, dialect_terms[_i].sql);
}
END_TEST

UNIT_CASE(terms)
{
    unit_add_table(tests, a_term_may_be_built_from_later_ones, built_terms);
    unit_add_table(tests, a_term_with_a_broken_part_loses_its_sql, broken_terms);
    tcase_add_test(tests, terms_that_double_stop_at_the_limit);
    unit_add_table(tests, a_term_is_read_in_its_dialect, dialect_terms);
    unit_add_table(tests, a_term_is_classified_and_qualified, terms);
}
