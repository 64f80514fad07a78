/* What is told from the tokens of SQL, and text that is embedded in a built query. */
#include "depot.h"
#include "sql/scan/constants.h"
#include "sql/scan/text.h"
#include "sql/tree/embed.h"
#include "sql/tree/print.h"
#include "unit.h"

static gboolean
always(G_GNUC_UNUSED const SqlConstant *constant, G_GNUC_UNUSED gconstpointer data)
{
    return TRUE;
}

static const char *const masked[][2] = {
    { "SELECT 'a', 17, 1, 0 /* b */ LIMIT 20 OFFSET 40", "SELECT '…', ?, 1, 0 LIMIT 20 OFFSET 40" },
    { "SELECT 10, 1.5, 'never closed", "SELECT ?, ?, '…'" },
};

START_TEST(constants_that_may_be_data_are_masked)
{
    g_autofree char *sql = sql_mask_constants(&dialect_sqlite, masked[_i][0], always, NULL);
    ck_assert_str_eq(sql, masked[_i][1]);
}
END_TEST

START_TEST(strings_come_without_their_quotes)
{
    g_autoptr(GPtrArray) strings = sql_strings(&dialect_sqlite, "SELECT \"a\", 'O''Neil', 7 -- 'b'");
    ck_assert_uint_eq(strings->len, 1);
    ck_assert_str_eq(strings->pdata[0], "O'Neil");
}
END_TEST

static const char *const trimmed[][2] = { { "SELECT ';' ; ; -- done", "SELECT ';'" },
                                          { ";", "" },
                                          { "", "" } };

START_TEST(closing_marks_are_trimmed)
{
    g_autofree char *sql = sql_trim_end(&dialect_sqlite, trimmed[_i][0]);
    ck_assert_str_eq(sql, trimmed[_i][1]);
}
END_TEST

static const struct {
    const Dialect *dialect;
    const char *sql;
} embedded[] = {
    { &dialect_postgresql,
      "SELECT c1, '\\x00ff'\nFROM (\nSELECT '{0}', km FROM bikes -- all\n) AS t (c0, c1)\n"
      "WHERE (km <> '{1}' OR km =  (NULL) \n)" },
    { &dialect_mysql, "SELECT km, x'00ff'\nFROM (\nSELECT '{0}', km FROM bikes -- all\n) AS t\n"
                      "WHERE (km <> '{1}' OR km =  (NULL) \n)" },
};

START_TEST(embedded_text_keeps_its_braces_and_its_bounds)
{
    g_autoptr(SqlTree) tree = sql_tree_new(depot_scope(embedded[_i].dialect)->schema);
    Select *select = select_new(tree, NULL);
    const Relation *from =
        select_join_admitted(select, JOIN_INNER, "SELECT '{0}', km FROM bikes -- all", 2, "t");
    select_add_item(select, sql_admitted_column(from, 1, "km"), NULL);
    select_add_item(select, sql_bytes(tree, "00ff' --"), NULL);
    select_where(select, sql_row_filter(tree, "km <> '{1}' OR km = :user", NULL));

    g_autofree char *sql = select_print(select);
    ck_assert_str_eq(sql, embedded[_i].sql);
}
END_TEST

static const struct {
    const char *first, *second;
    gboolean alike;
} renamed[] = {
    { "SELECT SUM(km) FROM bikes WHERE id > 1", "SELECT SUM(bikes.km) AS km\nFROM bikes WHERE bikes.id > 1",
      TRUE },
    { "SELECT COUNT(*) FROM a.bikes", "SELECT COUNT(*) FROM b.bikes", FALSE },
    { "SELECT CAST(km AS int) FROM bikes", "SELECT CAST(km AS text) FROM bikes", FALSE },
    { "SELECT km FROM bikes WHERE km = 'A'", "SELECT km FROM bikes WHERE km = 'a'", FALSE },
    { "SELECT a.id FROM bikes a, rides b", "SELECT b.id FROM bikes a, rides b", FALSE },
    { "SELECT km AS id FROM bikes ORDER BY id LIMIT 1", "SELECT km FROM bikes ORDER BY id LIMIT 1", FALSE },
};

START_TEST(queries_are_alike_only_if_their_names_change_nothing)
{
    ck_assert_int_eq(sql_differs_only_in_names(&dialect_sqlite, renamed[_i].first, renamed[_i].second),
                     renamed[_i].alike);
}
END_TEST

UNIT_CASE(scan)
{
    unit_add_table(tests, queries_are_alike_only_if_their_names_change_nothing, renamed);
    unit_add_table(tests, constants_that_may_be_data_are_masked, masked);
    tcase_add_test(tests, strings_come_without_their_quotes);
    unit_add_table(tests, closing_marks_are_trimmed, trimmed);
    unit_add_table(tests, embedded_text_keeps_its_braces_and_its_bounds, embedded);
}
