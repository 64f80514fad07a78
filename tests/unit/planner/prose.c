/* What app-schema.md says in plain words: rules, defaults, and terms with no SQL. */
#include "library.h"

static const char script[] =
    "CREATE TABLE clerks (id INTEGER PRIMARY KEY, name TEXT NOT NULL, hired_on DATE NOT NULL, left_on DATE);"
    "INSERT INTO clerks VALUES (1, 'Ada', '2020-01-01', NULL), (2, 'Bo', '2021-01-01', '2024-02-01');"
    "CREATE TABLE buyers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, is_staff BOOLEAN NOT NULL, state TEXT);"
    "INSERT INTO buyers VALUES (1, 'Cy', 0, 'TX'), (2, 'Di', 0, 'OH'), (3, 'Ed', 1, 'TX'), (4, 'Flo', 0, "
    "'TX');"
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer_id INTEGER NOT NULL REFERENCES buyers,"
    "  status TEXT NOT NULL, total REAL NOT NULL, placed_on DATE NOT NULL, shipped_on DATE);"
    "INSERT INTO orders VALUES (1, 1, 'paid', 10, '2025-03-01', '2025-03-02'),"
    "  (2, 1, 'paid', 30, '2025-04-01', '2025-04-09'), (3, 2, 'cancelled', 99, '2025-04-02', NULL),"
    "  (4, 2, 'refunded', 5, '2025-04-03', '2025-04-04'), (5, 3, 'paid', 7, '2024-04-04', '2024-04-05');"
    "CREATE TABLE visits (id INTEGER PRIMARY KEY, buyer_id INTEGER REFERENCES buyers);"
    "INSERT INTO visits VALUES (1, 1), (2, 3), (3, NULL);"
    "ALTER TABLE orders ADD tip REAL; UPDATE orders SET tip = IIF(status = 'paid', 1, 9);";

#define SALES "## Terms\n- **sales**: `SUM(CASE WHEN orders.status = 'paid' THEN orders.total ELSE 0 END)`\n"

static const struct {
    const char *notes, *question;
    const char *rows; /* NULL if it is declined */
    const char *reading;
} cases[] = {
    { "Leave cancelled orders out of every figure.", "how many orders", "4", "leaving out cancelled orders" },
    { "Leave cancelled orders out of every figure.", "how many cancelled orders", "1" },
    { "Leave cancelled orders out of every figure.", "how many orders are not refunded", "3" },
    { "Exclude cancelled and refunded orders, unless asked.", "how many orders", "3" },
    { "Cancelled orders and staff accounts count in no figure.", "how many orders", "3", "and staff buyers" },
    { "Only paid orders count.", "how many orders", "3", "orders that are not paid" },
    { "## orders\nNever count cancelled ones.", "how many orders", "4" },
    { "- In dollars\n- Cancelled orders: exclude, unless asked for\n- UTC", "how many orders", "4" },
    { "Cancelled orders are to be disregarded unless\nexpressly requested.", "how many orders", "4" },
    { "Cancelled orders are not real sales, so leave them out.", "how many orders", "4" },
    { "Unless asked, we don’t count cancelled orders.", "how many orders", "4" },
    { "All figures exclude cancelled orders.", "how many orders", "4" },
    { "Order counts = paid only.", "how many orders", "3" },
    { "Two filters: drop staff buyers (our own) and drop cancelled orders.", "how many orders", "3" },
    { "Orders which were cancelled\nare to be disregarded.", "how many orders", "4" },
    { "## Terms\n- **wait**: Days, paid orders only. `julianday(orders.shipped_on) - "
      "julianday(orders.placed_on)`",
      "total wait", "10.0" },
    { "When people count orders, they mean the paid ones.", "how many orders last month", "1" },
    { "(1) In dollars.\n(2) Cancelled orders don't count either.", "how many orders", "4" },
    { "Leave out staff buyers.", "how many visits", "2", "leaving out staff buyers" },
    { "Only staff buyers count.", "how many visits", "3" },
    { "Use paid orders only.", "how many orders", "3" },
    { "Cancelled orders are real; do not ignore them.", "how many orders", "5" },
    { "The export uses paid orders only.", "how many orders", "5" },
    { "Tips and margin come from paid orders only.", "total tips", "3.0", "orders that are not paid" },
    { "Tips and margin come from paid orders only.", "total tips of cancelled orders", "9.0" },
    { "Tips and margin come from paid orders only.", "how many orders", "5" },
    { "## clerks\n- left_on: Empty while they are paid", "how many paid clerks", "1" },
    { "## clerks\n- left_on: Empty while they are paid", "how many paid orders", "3" },
    { "## Terms\n- **late order**: Also called: tardy. `orders.shipped_on > date(orders.placed_on, '+3 "
      "days')`",
      "total tardy", "30.0" },
    { "", "cancelled orders with buyer and tip", "3|Di|9.0" },
    { "Leave cancelled orders out of commissions.", "how many orders", "5" },
    { "Cancelled orders are kept for a year.", "how many orders", "5" },
    { "Questions about staff mean current clerks.\n## Terms\n- **current clerk**: `clerks.left_on IS NULL`",
      "how many clerks", "1", "clerk is current" },
    { "Questions about staff mean willing clerks.", "how many clerks", NULL },
    { "Our financial year starts on 1 April.", "how many orders in FY25", "2" },
    { SALES "- **basket**: Sales divided by the number of buyers.", "basket", "11.75" },
    { SALES "- **dormant buyer**: One with no orders.", "dormant buyers", "Flo" },
    { SALES "- **refund rate**: The percentage of orders that are refunded.", "refund rate", "20.0" },
    { SALES "- **order size**: As the auditors like it.", "average order size", NULL },
    { "Sales count on the shipped date.\n" SALES, "sales on 9 April 2025", "30.0", "shipped on" },
    { "Sales belong to the day they were shipped.\n" SALES, "sales on 9 April 2025", "30.0", "shipped on" },
    { "Sales: paid orders only, by shipment date.\n" SALES, "sales on 9 April 2025", "30.0", "shipped on" },
    { "Sales are dated by orders.shipped_on.\n" SALES, "sales on 9 April 2025", "30.0", "shipped on" },
    { SALES, "median sales per order", "10.0" },
    { SALES, "sales of cancelled orders", NULL },
    { SALES, "how many buyers in Texas", "3" },
    { SALES, "how many orders shipped within 2 days", "3" },
    { SALES, "how many orders took more than a week to ship", "1" },
    { SALES, "how many open orders", NULL },
    { SALES, "sales by buyer / who are the clerks", "Ada, Bo" },
    { SALES, "how many orders last month / all time", "5" },
    { SALES, "top 1 buyer by sales / and the next 1", "Ed|7.0" },
    { SALES, "sales in March 2025 / and the following month", "30.0" },
    { SALES "- **refunds**: Leakage is this as a percentage of sales. "
            "`SUM(CASE WHEN orders.status = 'refunded' THEN orders.total ELSE 0 END)`",
      "leakage in 2025", "12.5", "as a percentage of sales" },
    { "## buyers\n- is_staff: 0 if unconnected", "how many buyers are unconnected", "3" },
    { "## orders\n- status: paid, refunded or cancelled (binned)", "how many binned orders", "1" },
    { "## Terms\n- **eAOV**: `AVG(orders.total)`", "eAOV in March 2025", "10.0" },
    { SALES, "how many days after placing do orders ship", "2.75" },
    { SALES, "how many shipped orders took more than a week", "1" },
    { SALES, "how many orders with a total under 10, 10 to under 50, and 50+",
      "under 10|2, 10 to under 50|2, 50 or more|1" },
    { SALES, "what percent of 2025 sales fell in March 2025", "25.0" },
    { SALES, "number of buyers and last month's sales", "4|30.0" },
    { SALES, "how many buyers and how many orders are cancelled", "4|1" },
    { SALES "- **units sold**: `COUNT(orders.shipped_on)`", "units last month", "2" },
    { SALES "- **units sold**: `COUNT(orders.shipped_on)`", "how many units do we have", NULL },
    { "\"Busiest\" goes by sales.\n" SALES, "busiest buyer", "Cy|40.0" },
    { SALES, "buyers who ordered both last month and the month before", "Cy" },
    { SALES, "state share of sales", "TX|47.0|100.0" },
    { SALES, "cancelled orders, average total", "99.0" },
};

START_TEST(heeds_plain_words)
{
    g_autofree char *notes = g_strconcat("# Shop\n", cases[_i].notes, "\n", NULL);
    g_autoptr(Fixture) shop = fixture_new(script, notes, NULL);
    const Plan *plan = library_plan(shop->registry, cases[_i].question);
    if (cases[_i].rows == NULL)
        ck_assert_msg(plan->status == PLAN_DECLINED, "%s: %s", cases[_i].question,
                      plan->query != NULL ? library_reading(plan) : "asked");
    else
        assert_plan_rows(shop, plan, cases[_i].question, cases[_i].rows);
    if (cases[_i].reading != NULL)
        assert_contains(library_reading(plan), cases[_i].reading);
}
END_TEST

START_TEST(asks_before_it_passes_over_a_rule_that_it_cannot_read)
{
    g_autoptr(Fixture) shop =
        fixture_new(script, "# Shop\nIt is wise to strip cancelled orders out first.\n", NULL);
    const Plan *plan = library_plan_unconfirmed(shop->registry, "how many orders");
    ck_assert_int_eq(plan->status, PLAN_AMBIGUOUS);
    assert_contains(plan->question, "a rule about “cancelled” orders");
    ck_assert_int_eq(library_plan_unconfirmed(shop->registry, "how many paid orders")->status, PLAN_READY);
    ck_assert_int_eq(library_plan_unconfirmed(shop->registry, "how many buyers")->status, PLAN_READY);
}
END_TEST

UNIT_CASE(prose)
{
    library_use(tests);
    tcase_add_loop_test(tests, heeds_plain_words, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, asks_before_it_passes_over_a_rule_that_it_cannot_read);
}
