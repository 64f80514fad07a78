#include "base/array.h"
#include "catalog/access/inspect.h"
#include "catalog/describe.h"
#include "summary.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, region TEXT, buyer TEXT, seller TEXT, status TEXT);"
    "INSERT INTO orders VALUES (1, 'north', 'Harbour Cafe', 'ana', 'open'), (2, 'south', 'Zanzibar Deli', "
    "'ben', "
    "'open'); CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, salary INTEGER);"
    "CREATE TABLE secrets (word TEXT); CREATE VIEW report AS SELECT * FROM orders;"
    "CREATE VIRTUAL TABLE texts USING fts5(buyer, content = orders)";

static const User ana = { "ana" }, ben = { "ben" };

static Fixture *
fixture_with_role(const char *notes, const char *rules)
{
    g_autofree char *settings = g_strconcat("[access test some]\nusers = ana, ben\n", rules, NULL);
    return fixture_new(script, notes, settings);
}

static Registry *
registry_of(const Fixture *fixture, User user, GError **error)
{
    return source_registry(catalog_open(fixture->catalog, user, NULL, NULL), DEADLINE_NONE, error);
}

static const char *const sights[][2] = {
    { "", "orders:5 report:5 secrets:1 staff:3 texts:1 " },
    { "hide = secrets, staff.salary", "orders:5 staff:2 " },
    { "hide = MAIN.Secrets, main.STAFF.Salary", "orders:5 staff:2 " },
    { "hide = \"secrets\", *.ssn # and more", "orders:5 staff:3 " },
    { "hide = s*, *.id", "orders:4 " },
    { "rows.orders = EXISTS (SELECT orders.id FROM staff WHERE name <> 'role:user')",
      "orders:5 secrets:1 staff:3 " },
    { "hide = secrets.word", "orders:5 staff:3 " },
    { "rows.orders = id = 1\nviews = report", "orders:5 report:5 secrets:1 staff:3 " },
    { "hide = report.buyer, texts\nviews = *", "orders:5 report:4 secrets:1 staff:3 " },
};

START_TEST(a_role_sees_what_its_rules_leave)
{
    g_autoptr(Fixture) fixture = fixture_with_role(NULL, sights[_i][0]);
    g_autoptr(Registry) registry = registry_of(fixture, ana, NULL);
    g_autofree char *seen = summary_of_sizes(registry);
    ck_assert_str_eq(seen, sights[_i][1]);
}
END_TEST

static const char *const faults[][2] = {
    { "hide = secret", ":7: there is no table \"secret\"; did you mean \"secrets\"?" },
    { "hide = staff.salry", ":7: staff has no column \"salry\"; did you mean \"salary\"?" },
    { "rows.order = id = 1", ":9: there is no table \"order\"" },
    { "rows.orders = regin = 'north'", ":9: the filter on orders does not run: no such column: regin" },
    { "rows.orders = id = 1) UNION SELECT (1", ":9: the filter on orders does not run" },
    { "rows.orders = seller = :name", ":9: the filter on orders does not run" },
    { "rows.orders = seller <> ':user'", ":9: write :user without quotes" },
    { "rows.orders = seller NOT LIKE ':user@%'", ":9: write :user without quotes" },
    { "rows.orders = seller IN (SELECT seller FROM staff WHERE name = :user)",
      ":9: a subquery of the filter selects \"seller\", which its own tables do not have" },
};

START_TEST(a_rule_that_does_not_fit_closes_the_source)
{
    g_autoptr(Fixture) fixture = fixture_with_role(NULL, faults[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(registry_of(fixture, ana, &error));
    assert_contains(error->message, "an access rule of your role does not fit");

    g_auto(RoleReport) report = { 0 };
    ck_assert(role_inspect(fixture->source, 0, DEADLINE_NONE, &report, NULL));
    ck_assert_uint_eq(report.faults->len, 1);
    assert_contains((char *)report.faults->pdata[0], faults[_i][1]);
}
END_TEST

START_TEST(only_a_command_trusts_a_user_with_no_name)
{
    g_autoptr(Fixture) fixture = fixture_new(script, NULL, "[access test all]\nusers = *");
    const User nobody = { 0 };
    ck_assert_ptr_null(catalog_open(fixture->catalog, nobody, "test", NULL));
    ck_assert_uint_eq(catalog_count(fixture->catalog, nobody), 0);
    ck_assert(catalog_shows_all(fixture->catalog, ana, "test") &&
              !catalog_shows_all(fixture->catalog, nobody, "test"));
    catalog_trust_nameless(fixture->catalog);
    ck_assert_ptr_eq(catalog_open(fixture->catalog, nobody, "test", NULL), fixture->source);
}
END_TEST

static guint
matches_of(const Registry *registry, const char *phrase)
{
    g_autoptr(GArray) matches = values_find(registry->values, phrase, VALUES_SIMILAR);
    return matches->len;
}

START_TEST(users_share_a_schema_but_not_their_values)
{
    g_autoptr(Fixture) fixture = fixture_with_role(NULL, "rows.orders = seller = :user");
    g_autoptr(Registry) hers = registry_of(fixture, ana, NULL);
    g_autoptr(Registry) his = registry_of(fixture, ben, NULL);
    g_autoptr(Registry) again = registry_of(fixture, ana, NULL);
    ck_assert(hers == again && hers->schema == his->schema);
    ck_assert_str_ne(hers->version, his->version);
    ck_assert(matches_of(hers, "harbor cafe") == 1 && matches_of(hers, "Zanzibar Deli") == 0);
    ck_assert(matches_of(his, "harbor cafe") == 0 && matches_of(his, "Zanzibar Deli") == 1);

    fixture_execute(fixture, "UPDATE orders SET seller = 'ben'");
    source_note_change(fixture->source);
    ck_assert(matches_of(hers, "Harbour Cafe") == 0 && matches_of(his, "Harbour Cafe") == 1);
}
END_TEST

START_TEST(knowledge_of_what_is_hidden_is_withheld)
{
    g_autoptr(Fixture) fixture = fixture_with_role(
        "# Shop\nA shop. Its secrets are many.\n## staff\nWho works here. The salary is monthly.\n"
        "## Terms\n- **payroll**: `SUM(staff.salary)`\n- **key account**: `orders.buyer = 'Zanzibar Deli'`\n"
        "- **pending**: `orders.status = 'open'`\n## Examples\n"
        "### What did our best buyer order?\n```sql\nSELECT * FROM orders WHERE buyer = 'Zanzibar "
        "Deli'\n```\n"
        "### How many are pending?\n```sql\nSELECT COUNT(*) FROM orders WHERE status = 'open'\n```\n",
        "hide = secrets, staff.salary\nrows.orders = region = 'north'");
    g_autoptr(Registry) registry = registry_of(fixture, ana, NULL);
    g_autoptr(json_object) json = describe_registry(&(Describing){ registry });
    for (const char *const *word = (const char *const[]){ "salary", "secrets", "Zanzibar", "north", NULL };
         *word != NULL; word++)
        ck_assert_msg(strstr(json_text(json), *word) == NULL, "%s is in %s", *word, json_text(json));
    ck_assert_str_eq(registry->description, "A shop.");
    ck_assert(registry->terms->len == 1 && registry->examples->len == 1);
    const Table *orders = schema_find_table(registry->schema, NULL, "orders");
    ck_assert(orders->row_estimate == -1 && table_find_column(orders, "status")->examples->len == 0);
}
END_TEST

#define COUNT "\n```sql\nSELECT COUNT(*) FROM orders"

/* Each has "Zanzibar", "marmalade" or 7654321, and keeps "Kept". */
static const char *const tellings[] = {
    "## payslips\nKept. The gross pay is at most 7654321.",
    "## payslips\nKept. Its tax [code] is 7654321.",
    "## payslips\nKept. Each net sum is below 7654321.",
    "## staff\nKept. The salary, e.g. 7654321, is monthly.",
    "## orders\nKept. Most are from Zanzibar Deli.",
    "## Terms\n- **key account**: Kept. That is zanzibar deli. `orders.id = 2`",
    "Kept.\n## Examples\n### What did Zanzibar Deli order?" COUNT " WHERE id = 2\n```",
    "Kept.\n## Examples\n### What did they order?" COUNT " WHERE id = 2 -- zanzibar deli\n```",
    "Kept.\n## Examples\n### What did they order?" COUNT " WHERE buyer LIKE '%Zanzibar Deli%'\n```",
    "Kept.\n## Examples\n### Who has the word?\n```sql\nSELECT id FROM staff WHERE name = 'marmalade'\n```",
};

START_TEST(prose_does_not_tell_what_sql_may_not)
{
    g_autofree char *more =
        g_strconcat(script,
                    "; CREATE TABLE payslips (id, \"Gross Pay\", \"tax [code]\", net_sum);"
                    "INSERT INTO secrets VALUES ('marmalade')",
                    NULL);
    g_autofree char *notes = g_strconcat("# Shop\n", tellings[_i], "\n", NULL);
    g_autoptr(Fixture) fixture = fixture_new(
        more, notes,
        "[access test some]\nusers = ana\nrows.orders = region = 'north'\n"
        "hide = secrets, staff.salary, payslips.gross pay, payslips.tax [code], payslips.net_sum");
    g_autoptr(Registry) registry = registry_of(fixture, ana, NULL);
    g_autoptr(json_object) json = describe_registry(&(Describing){ registry });
    assert_contains(json_text(json), "Kept");
    ck_assert_msg(!g_regex_match_simple("zanzibar|marmalade|7654321", json_text(json), G_REGEX_CASELESS, 0),
                  "%s", json_text(json));
}
END_TEST

START_TEST(a_new_column_is_hidden_before_it_is_seen)
{
    g_autoptr(Fixture) fixture = fixture_with_role(NULL, "hide = *.salary");
    g_autoptr(Registry) registry = registry_of(fixture, ana, NULL);
    fixture_execute(fixture, "ALTER TABLE orders ADD salary DEFAULT 7654321");
    Source *source = catalog_open(fixture->catalog, ana, NULL, NULL);
    g_autoptr(Rows) rows = NULL;
    ck_assert(!source_run(source, &registry, "SELECT salary FROM orders", DEADLINE_NONE, &rows, NULL));
}
END_TEST

static const struct {
    User user;
    const char *orders; /* those that the user sees; NULL with no role */
} choices[] = {
    { { "ana" }, "1" },
    { { "zoe" }, "1,2" },
    { { "zoe", (const char *const[]){ "south", NULL } }, "2" },
    { { "ana", (const char *const[]){ "south", NULL } }, "1" },
    { { "Ana" } },
    { { "zoe", (const char *const[]){ "SOUTH", NULL } } },
};

static char *
first_value(Source *source, const char *sql)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Registry) registry = source_registry(source, DEADLINE_NONE, &error);
    g_autoptr(Rows) rows = NULL;
    if (registry != NULL)
        source_run(source, &registry, sql, DEADLINE_NONE, &rows, &error);
    assert_no_error(error);
    return g_strdup(rows_cell(rows, 0, 0)->text);
}

START_TEST(a_name_beats_the_star_and_never_falls_through_to_it)
{
    g_autoptr(Fixture) fixture =
        fixture_new(script, NULL,
                    "[access test all]\nusers = *\n[access test one]\nusers = ana\nrows.orders = id = 1\n"
                    "[access test two]\ngroups = south\nrows.orders = id = 2");
    g_autoptr(GError) error = NULL;
    Source *source = catalog_open(fixture->catalog, choices[_i].user, "test", &error);
    if (choices[_i].orders == NULL) {
        ck_assert_ptr_null(source);
        assert_contains(error->message, "in other letter case");
        return;
    }
    g_autofree char *orders = first_value(source, "SELECT group_concat(id) FROM orders");
    ck_assert_str_eq(orders, choices[_i].orders);
}
END_TEST

static const char keyed_script[] =
    "CREATE TABLE customers (id INTEGER PRIMARY KEY); INSERT INTO customers VALUES (1), (2);"
    "CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id REFERENCES customers);"
    "INSERT INTO orders VALUES (1, 1), (2, 2);"
    "CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id INTEGER);"
    "INSERT INTO lines VALUES (1, 1), (2, 2), (3, NULL), (4, 99);"
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, about REFERENCES lines, answers REFERENCES notes);"
    "INSERT INTO notes VALUES (1, 1, NULL), (2, 2, NULL), (3, NULL, 2), (4, NULL, NULL), (5, 1, 1);";

/* The rules, a table, and the ids that stay. The key of `lines` is only inferred. */
static const char *const followings[][3] = {
    { "rows.orders = id = 1", "lines", "1,3" },
    { "rows.orders = id = 1", "notes", "1,4,5" },
    { "rows.orders = id = 1", "customers", "1,2" },
    { "rows.customers = id = 2", "lines", "2,3" },
    { "rows.orders = id = 1\nhide = orders", "lines", "1,3" },
    { "rows.orders = id = 1\nhide = lines.order_id", "lines", "1,3" },
    { "rows.orders = id = 1\nrows.lines = TRUE", "lines", "1,2,3,4" },
    { "rows.orders = id = 1\nrows.lines = id = 2", "notes", "2,4" },
};

START_TEST(a_filter_follows_keys_to_the_rows_that_depend_on_it)
{
    g_autofree char *settings = g_strconcat("[access test some]\nusers = ana\n", followings[_i][0], NULL);
    g_autoptr(Fixture) fixture = fixture_new(keyed_script, NULL, settings);
    g_autofree char *sql = g_strconcat("SELECT group_concat(id) FROM ", followings[_i][1], NULL);
    g_autofree char *ids = first_value(catalog_open(fixture->catalog, ana, NULL, NULL), sql);
    ck_assert_str_eq(ids, followings[_i][2]);
}
END_TEST

START_TEST(a_table_behind_too_many_keys_is_hidden)
{
    g_autoptr(GString) chain = g_string_new("CREATE TABLE t0 (id INTEGER PRIMARY KEY);");
    for (int i = 1; i <= 9; i++)
        g_string_append_printf(
            chain, "CREATE TABLE t%d (id INTEGER PRIMARY KEY, a REFERENCES t%d, b REFERENCES t%d);", i, i - 1,
            i - 1);
    g_autoptr(Fixture) fixture =
        fixture_new(chain->str, NULL, "[access test some]\nusers = ana\nrows.t0 = id = 1");
    g_autoptr(Registry) registry = registry_of(fixture, ana, NULL);
    ck_assert_ptr_nonnull(schema_find_table(registry->schema, NULL, "t3"));
    ck_assert_ptr_null(schema_find_table(registry->schema, NULL, "t9"));

    g_auto(RoleReport) report = { 0 };
    ck_assert(role_inspect(fixture->source, 0, DEADLINE_NONE, &report, NULL));
    assert_contains((char *)report.warnings->pdata[0], "too many keys lead from it");
}
END_TEST

UNIT_CASE(access)
{
    unit_add_table(tests, a_name_beats_the_star_and_never_falls_through_to_it, choices);
    unit_add_table(tests, a_filter_follows_keys_to_the_rows_that_depend_on_it, followings);
    tcase_add_test(tests, a_table_behind_too_many_keys_is_hidden);
    unit_add_table(tests, prose_does_not_tell_what_sql_may_not, tellings);
    tcase_add_test(tests, a_new_column_is_hidden_before_it_is_seen);
    unit_add_table(tests, a_role_sees_what_its_rules_leave, sights);
    unit_add_table(tests, a_rule_that_does_not_fit_closes_the_source, faults);
    tcase_add_test(tests, only_a_command_trusts_a_user_with_no_name);
    tcase_add_test(tests, users_share_a_schema_but_not_their_values);
    tcase_add_test(tests, knowledge_of_what_is_hidden_is_withheld);
}
