/* Databases that nobody has described, as a newcomer first meets them. */
#include "library.h"

static const char boatyard[] =
    "CREATE TABLE designer (id INTEGER PRIMARY KEY, name TEXT);"
    "INSERT INTO designer VALUES (1, 'Marlin'), (2, 'Okoro');"
    "CREATE TABLE paint (paint_code TEXT PRIMARY KEY, paint_description TEXT);"
    "INSERT INTO paint VALUES ('p1', 'navy'), ('p2', 'ivory');"
    "CREATE TABLE boat (id INTEGER PRIMARY KEY, name TEXT, make TEXT, year INTEGER, length INTEGER,"
    "  height INTEGER, description TEXT, surveyor TEXT, paint_code TEXT REFERENCES paint,"
    "  designer_id INTEGER REFERENCES designer, created_at DATE);"
    "INSERT INTO boat VALUES (1, 'Marlin', 'Arvo', 2019, 9, 3, 'sloop', 'Okoro', 'p1', 2, '2024-01-01'),"
    "  (2, 'Tern', 'Arvo', 2021, 7, 12, 'ketch', 'Lind', 'p1', 1, '2024-01-02'),"
    "  (3, 'Skua', 'Belt', 2019, 5, 2, 'dinghy', 'Lind', 'p2', 1, '2024-01-03');"
    "CREATE TABLE dealer (id INTEGER PRIMARY KEY, name TEXT, age INTEGER, reports_to INTEGER REFERENCES "
    "dealer);"
    "INSERT INTO dealer VALUES (1, 'Uma', 30, NULL), (2, 'Vik', 50, 1);"
    "CREATE TABLE sale (id INTEGER PRIMARY KEY, sale_number INTEGER, boat_id INTEGER REFERENCES boat,"
    "  dealer_id INTEGER REFERENCES dealer, sale_price INTEGER, sale_date DATE);"
    "INSERT INTO sale VALUES (1, 3, 1, 1, 100, '2024-02-01'), (2, 4, 1, 1, 200, '2024-03-01'),"
    "  (3, 5, 2, 2, 60, '2025-01-01');"
    "CREATE TABLE rope_kind (rope TEXT PRIMARY KEY, rope_kind TEXT);"
    "INSERT INTO rope_kind VALUES ('hemp', 'natural'), ('jute', 'natural'), ('nylon', 'synthetic');"
    "CREATE TABLE harbour_history (boat_id INTEGER REFERENCES boat, noted_on DATE);"
    "INSERT INTO harbour_history VALUES (1, '2020-01-01');";

static const char club[] =
    "CREATE TABLE trail (id INTEGER PRIMARY KEY, name TEXT, number_of_huts INTEGER);"
    "INSERT INTO trail VALUES (1, 'Ridge', 9), (2, 'Shore', 1);"
    "CREATE TABLE hut (id INTEGER PRIMARY KEY, name TEXT, keeper TEXT, floor INTEGER, beds INTEGER, trail_id "
    "INTEGER REFERENCES trail);"
    "INSERT INTO hut VALUES (1, 'Low', 'Rowan', 1, 4, 2), (2, 'High', 'Sloe', 1, 8, 2), (3, 'Low', 'Sloe', "
    "2, 6, 1);"
    "CREATE TABLE guide_team (id INTEGER PRIMARY KEY, name TEXT, region TEXT);"
    "INSERT INTO guide_team VALUES (1, 'Alpha', 'Fells');"
    "CREATE TABLE visit (day DATE, count INTEGER);"
    "CREATE TABLE invoice (id INTEGER PRIMARY KEY, country TEXT, total INTEGER, total_items INTEGER);"
    "INSERT INTO invoice VALUES (1, 'Peru', 10, 1), (2, 'Peru', 5, 1), (3, 'Chad', 7, 1);";

static const char prefixed[] =
    "CREATE TABLE xqparcel (xqpcid INTEGER PRIMARY KEY, xqpcweight INTEGER, xqpcstatus TEXT);"
    "INSERT INTO xqparcel VALUES (1, 4, 'lost'), (2, 6, 'lost'), (3, 1, 'home');"
    "CREATE TABLE xqdepot (id INTEGER PRIMARY KEY);"
    "CREATE TABLE xqpayments_made (id INTEGER PRIMARY KEY, year INTEGER, amount INTEGER);";

static const char tills[] =
    "CREATE TABLE till (id INTEGER PRIMARY KEY, name TEXT);"
    "INSERT INTO till VALUES (1, 'Front'), (2, 'Back');"
    "CREATE TABLE drawer_daily (till_id INTEGER, counted_on DATE, balance INTEGER);"
    "INSERT INTO drawer_daily VALUES (1, '2024-05-01', 10), (1, '2024-05-02', 10), (2, '2024-05-02', 15);";

static const char tips[] = "CREATE TABLE tips (region TEXT, tip INTEGER, paid BOOLEAN);"
                           "INSERT INTO tips VALUES ('North', 90, 1), ('South', 5, 0), ('South', 7, NULL);";

static const char fees[] = "CREATE TABLE fees (region TEXT, amount INTEGER);"
                           "INSERT INTO fees VALUES ('North', 90), ('South', 5), ('South', 7);";

static const char ledger[] =
    "CREATE TABLE ledger (region TEXT, profit INTEGER);"
    "INSERT INTO ledger VALUES ('North', 90), ('South', 5), ('South', 7);"
    "CREATE TABLE expenses (amount TEXT); INSERT INTO expenses VALUES ('$5'), ('7 EUR');";

static const char tolls[] = "CREATE TABLE toll_log (day DATE, driver TEXT, tolls_amount INTEGER);"
                            "INSERT INTO toll_log VALUES ('2024-01-01', 'Uma', 9), ('2024-01-02', 'Vik', 3), "
                            "('2024-01-03', 'Vik', 4);";

static const char sales[] =
    "CREATE TABLE sales (day DATE, region TEXT, rep TEXT, amount INTEGER);"
    "INSERT INTO sales VALUES ('1998-03-01', 'North', 'Uma', 90), ('2024-01-02', 'North', 'Vik', 3),"
    "  ('2024-01-03', 'South', 'Vik', 4);";

static const char nursery[] =
    "CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, manager_id INTEGER REFERENCES staff, left_on "
    "DATE);"
    "INSERT INTO staff VALUES (1, 'Uma', NULL, NULL), (2, 'Vik', 1, NULL), (3, 'Wen', 2, '2024-01-01');"
    "CREATE TABLE vans (id INTEGER PRIMARY KEY, registration TEXT, registration_date DATE, seats INTEGER);"
    "INSERT INTO vans VALUES (1, 'AB12 CDE', '2020-01-01', 2), (2, 'XY34 ZZT', '2021-01-01', 3);"
    "CREATE TABLE plants (id INTEGER PRIMARY KEY, name TEXT, price INTEGER, pot_type TEXT);"
    "INSERT INTO plants VALUES (1, 'Fern', 5, 'clay'), (2, 'Ivy', 2, 'peat');"
    "CREATE TABLE batches (id INTEGER PRIMARY KEY, plant_id INTEGER REFERENCES plants, potted_on DATE,"
    "  qty INTEGER, ready_on DATE);"
    "INSERT INTO batches VALUES (1, 1, '2024-01-01', 10, '2024-01-03'), (2, 1, '2024-02-01', 30, "
    "'2024-02-05');"
    "CREATE TABLE shops (id INTEGER PRIMARY KEY, name TEXT, opened_on DATE);"
    "INSERT INTO shops VALUES (1, 'Quay', '2020-01-01');";

static const char haulage[] =
    "CREATE TABLE depots (id INTEGER PRIMARY KEY, name TEXT, city TEXT);"
    "INSERT INTO depots VALUES (1, 'Quay', 'Hull'), (2, 'Moor', 'York');"
    "CREATE TABLE loads (id INTEGER PRIMARY KEY, depot_id INTEGER REFERENCES depots, dest_city TEXT,"
    "  booked_on DATE);"
    "INSERT INTO loads VALUES (1, 1, 'York', '2024-01-01'), (2, 1, 'Ghent', '2024-01-02'),"
    "  (3, 2, 'Hull', '2024-01-03');"
    "CREATE TABLE invoices (id INTEGER PRIMARY KEY, load_id INTEGER REFERENCES loads, issued_on DATE,"
    "  paid_on DATE, amount INTEGER);"
    "INSERT INTO invoices VALUES (1, 1, '2024-01-05', NULL, 100), (2, 2, '2024-01-06', '2024-02-01', 40);"
    "CREATE TABLE drivers (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, left_on DATE);"
    "INSERT INTO drivers VALUES (1, 'Uma', 'Roca', NULL), (2, 'Vik', 'Lund', '2024-01-01');"
    "CREATE TABLE claims (id INTEGER PRIMARY KEY, load_id INTEGER REFERENCES loads, reason TEXT);"
    "INSERT INTO claims VALUES (1, 1, 'late'), (2, 2, 'late'), (3, 3, 'lost');"
    "CREATE TABLE repairs (id INTEGER PRIMARY KEY, depot_id INTEGER REFERENCES depots, part TEXT,"
    "  done_on DATE, cost INTEGER);"
    "INSERT INTO repairs VALUES (1, 1, 'tyres', '2024-03-01', 7), (2, 2, 'brakes', '2024-03-02', 20),"
    "  (3, 2, 'tyres', '2023-03-02', 1);";

static const char agency[] =
    "CREATE TABLE clients (id INTEGER PRIMARY KEY, name TEXT);"
    "INSERT INTO clients VALUES (1, 'Arvo'), (2, 'Belt');"
    "CREATE TABLE contracts (id INTEGER PRIMARY KEY, client_id INTEGER NOT NULL REFERENCES clients);"
    "INSERT INTO contracts VALUES (1, 1), (2, 2);"
    "CREATE TABLE placers (id INTEGER PRIMARY KEY, full_name TEXT, left_on DATE);"
    "INSERT INTO placers VALUES (1, 'Uma Roca', NULL), (2, 'Vik Lund', '2024-01-01');"
    "CREATE TABLE trades (id INTEGER PRIMARY KEY, description TEXT);"
    "INSERT INTO trades VALUES (1, 'Welding'), (2, 'Packing');"
    "CREATE TABLE postings (id INTEGER PRIMARY KEY, contract_id INTEGER NOT NULL REFERENCES contracts,"
    "  placer_id INTEGER REFERENCES placers, trade_id INTEGER REFERENCES trades);"
    "INSERT INTO postings VALUES (1, 1, 2, 1), (2, 2, 1, 1);"
    "CREATE TABLE invoices (id INTEGER PRIMARY KEY, client_id INTEGER NOT NULL REFERENCES clients);"
    "INSERT INTO invoices VALUES (1, 1);"
    "CREATE TABLE shifts (id INTEGER PRIMARY KEY, posting_id INTEGER NOT NULL REFERENCES postings,"
    "  invoice_id INTEGER REFERENCES invoices, miles INTEGER);"
    "INSERT INTO shifts VALUES (1, 1, 1, 8), (2, 1, NULL, 4), (3, 2, NULL, 3);";

/* With no `rows`, it must be declined or asked about. `said` is part of the reading, an assumption or the
 * objection. */
static const struct {
    const char *script, *question, *rows, *said;
} cases[] = {
    { boatyard, "average sale price by make", "Arvo|120.0" },
    { boatyard, "sales with sale price", "1|100, 2|200, 3|60" },
    { boatyard, "total sales", "360" },
    { boatyard, "how many sales", "3" },
    { boatyard, "how many boats did we sell", "3" },
    { boatyard, "how many dealers sold a Tern", "1" },
    { boatyard, "best selling boat", "Marlin|2" },
    { boatyard, "which boats have not been sold", "Skua", "Boats where there are no sales." },
    { boatyard, "how many boats does Marlin have", "2" },
    { boatyard, "how many boats are called Marlin", "1" },
    { boatyard, "boats by Okoro", "Marlin", "designer name is “Okoro”" },
    { boatyard, "boats from 2019", "Marlin, Skua", "going by year" },
    { boatyard, "how many boats last year", "3" },
    { boatyard, "newest boat", "Skua|2024-01-03", "by created at" },
    { boatyard, "price of sale 3", "100" },
    { boatyard, "sort the dealers by age from old to young", "Vik, Uma" },
    { boatyard, "how many different rope kinds", "2" },
    { boatyard, "who reports to Uma", "Vik" },
    { boatyard, "how many boats are in harbour", NULL },
    { boatyard, "boats with at least a length of 7", NULL },
    { boatyard, "boats longer than 8 or higher than 10", "Marlin, Tern" },

    { agency, "total miles by client", "Arvo|12, Belt|3" },
    { agency, "how many current placers", "1" },
    { agency, "postings by trade", "Welding|2" },
    { agency, "how many clients have shifts", "2" },

    { club, "revenue by country", "Peru|15, Chad|7", "the sum of invoice.total" },
    { club, "total invoice amount", "22" },
    { club, "which floors have more than 3 beds", "1, 2" },
    { club, "names of all distinct huts", "High, Low" },
    { club, "number of huts of Rowan and Sloe for each floor", "1|2, 2|1" },
    { club, "keepers whose name contains 'ow'", NULL },
    { club, "trails with more than 1 hut", NULL },
    { club, "how many visits", NULL },
    { club, "how many guides does the team Alpha have", NULL },
    { tills, "total balance", NULL, "mix the dates" },
    { tills, "top 2 tills by balance", NULL },
    { tills, "highest balance", "15" },
    { tills, "total balance on 2024-05-02", "25" },
    { tills, "total balance per day", "2024-05-01|10, 2024-05-02|25" },
    { tips, "tips by region", "North|90, South|12" },
    { tips, "top 1 regions by tips", "North|90" },
    { tips, "how many tips by region", "South|2, North|1" },
    { tips, "how many tips where paid is no", "1" },
    { tips, "how many tips are not paid", "2" },
    { fees, "total fees", "102" },
    { fees, "top 1 regions by fees", "North|90" },
    { fees, "amount over $50", "North|90" },
    { fees, "over 50", NULL },
    { ledger, "profit by region", "North|90, South|12" },
    { ledger, "total expenses", NULL },
    { haulage, "how many loads from Hull", "2" },
    { haulage, "how many loads to Hull", "1" },
    { haulage, "how many drivers do we have", "1", "left on is missing" },
    { haulage, "how many drivers do we have on file", "2" },
    { haulage, "repair spend in 2024", "27" },
    { haulage, "how much did we spend on tyres", "8" },
    { haulage, "load spend in 2024", NULL },
    { haulage, "how many late claims / and lost", "1" },
    { haulage, "depots with more than 1 load", "Quay|2" },
    { haulage, "total price of their loads", NULL },
    { haulage, "how many invoices is that", NULL },
    { tolls, "total tolls", "16" },
    { tolls, "spend by driver", "Uma|9, Vik|7" },
    { tolls, "who spent the most", "Uma|9" },
    { sales, "sales in the North", "2|93" },
    { sales, "list sales in the South", "2024-01-03|South|Vik|4" },
    { sales, "who sold the most", "Uma|90" },
    { sales, "total sales in March 98", "90" },
    { sales, "total sales for Q1 98", "90" },
    { sales, "after North, which region has the most sales", "South|1" },
    { sales, "which rep made the most last year", "Vik|7" },
    { sales, "which rep had more sales", "Vik|2" },
    { nursery, "van with the most seats", "XY34 ZZT|3" },
    { nursery, "staff under Uma", "Vik" },
    { nursery, "how many current staff", "2" },
    { nursery, "plants potted per year", "2024|40" },
    { nursery, "how many days after potting are batches ready", NULL },
    { haulage, "how many drivers passed", NULL },
    { sales, "when was the last sale", "2024-01-03|South|Vik|4" },
    { sales, "sales over 50", "1998-03-01|North|Uma|90" },
    { sales, "total sales in the North / South too", "97" },
    { sales, "total sales in 2024 / for Vik / what percentage is that", "100.0" },
    { sales, "total sales by rep in 2024 / which rep was best", "Vik|7" },
    { sales, "total sales in the North / excluding North", "4" },
    { nursery, "how many open shops", NULL },
    { prefixed, "total weight of parcels by status", "lost|10, home|1" },
    { prefixed, "how many payments made", "0", "payments made." },
};

START_TEST(reads_rightly_or_declines)
{
    g_autoptr(Fixture) fixture = fixture_new(cases[_i].script, NULL, NULL);
    const Plan *plan = library_plan(fixture->registry, cases[_i].question);
    if (cases[_i].rows == NULL) {
        ck_assert_msg(plan->status != PLAN_READY, "%s: %s", cases[_i].question,
                      plan->query != NULL ? library_reading(plan) : "asked");
        if (cases[_i].said != NULL)
            assert_contains(plan->objection, cases[_i].said);
        return;
    }
    assert_plan_rows(fixture, plan, cases[_i].question, cases[_i].rows);
    g_autoptr(GString) said = g_string_new(library_reading(plan));
    for (guint i = 0; i < plan->assumptions.len; i++)
        g_string_append(said, plan->assumptions.pdata[i]);
    assert_contains(said->str, cases[_i].said != NULL ? cases[_i].said : ".");
}
END_TEST

START_TEST(a_term_stands_for_no_more_than_its_name)
{
    static const char notes[] =
        "## Terms\n"
        "- **amount owed**: `SUM(CASE WHEN invoices.paid_on IS NULL THEN invoices.amount ELSE 0 END)`\n"
        "- **amount paid**: `SUM(CASE WHEN invoices.paid_on IS NULL THEN 0 ELSE invoices.amount END)`\n"
        "- **late load**: `loads.booked_on > '2024-01-02'`\n"
        "- **payment time**: Format: days. `julianday(invoices.paid_on) - julianday(invoices.issued_on)`\n";
    g_autoptr(Fixture) fixture = fixture_new(haulage, notes, NULL);
    const char *question = "how much did we invoice in 2024";
    assert_plan_rows(fixture, library_plan(fixture->registry, question), question, "140");
    question = "how many late claims";
    assert_plan_rows(fixture, library_plan(fixture->registry, question), question, "2");
    question = "how many payments";
    assert_plan_rows(fixture, library_plan(fixture->registry, question), question, "1");
}
END_TEST

START_TEST(shows_a_code_that_has_no_meaning_as_itself)
{
    g_autoptr(Fixture) fixture = fixture_new(
        haulage, "## claims\n| Column | Meaning |\n|---|---|\n| reason | late = delayed, dmg = damaged |\n",
        NULL);
    const char *question = "how many claims by reason";
    assert_plan_rows(fixture, library_plan(fixture->registry, question), question,
                     "late|delayed|2, lost|lost|1");
}
END_TEST

START_TEST(asks_before_it_takes_an_origin_for_a_destination)
{
    g_autoptr(Fixture) fixture = fixture_new(haulage, NULL, NULL);
    ck_assert_int_eq(library_plan_unconfirmed(fixture->registry, "how many loads from Ghent")->status,
                     PLAN_AMBIGUOUS);
}
END_TEST

START_TEST(names_the_tables_that_it_cannot_join)
{
    g_autoptr(Fixture) fixture = fixture_new(club, NULL, NULL);
    const Plan *plan = library_plan(fixture->registry, "huts with invoices");
    assert_contains(plan->objection, "about hut and invoice, and no keys");
}
END_TEST

START_TEST(suggests_no_average_year_and_no_false_plural)
{
    g_autoptr(Fixture) fixture = fixture_new(prefixed, NULL, NULL);
    g_autoptr(GPtrArray) questions = planner_suggest(fixture->registry, "payments made", 8);
    g_ptr_array_add(questions, NULL);
    g_autofree char *all = g_strjoinv("\n", (GStrv)questions->pdata);
    assert_contains(all, "average amount of xqpayments made?");
    ck_assert_ptr_null(strstr(all, "year"));
}
END_TEST

UNIT_CASE(strangers)
{
    unit_add_table(tests, reads_rightly_or_declines, cases);
    tcase_add_test(tests, a_term_stands_for_no_more_than_its_name);
    tcase_add_test(tests, shows_a_code_that_has_no_meaning_as_itself);
    tcase_add_test(tests, asks_before_it_takes_an_origin_for_a_destination);
    tcase_add_test(tests, names_the_tables_that_it_cannot_join);
    tcase_add_test(tests, suggests_no_average_year_and_no_false_plural);
}
