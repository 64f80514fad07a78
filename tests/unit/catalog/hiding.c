#include "catalog/describe.h"
#include "summary.h"
#include "unit.h"

static const char *const ways[][2] = {
    { "## secrets\nRole: hidden" },
    { "## secrets\nKeys to the castle. Hidden." },
    { "## secrets (hidden)" },
    { "# Secrets\n**Hidden**: yes" },
    { "## secrets\n- word: hidden" },
    { "## secrets\n| word | | hiden |" },
    { "## Tables\n- secrets: hidden" },
    { "| Table | Role |\n|-|-|\n| secrets | hidden |" },
    { "## secrets\nHiden." },
    { "## secrets\n\"Hidden\"" },
    { "## secrets\nHidden # HR only" },
    { "## secrets\nThis table is hidden." },
    { "## secrets\nThe keys. Hidden from everyone." },
    { "## secrets\n- Owner: HR\n- Hidden" },
    { "## secrets (hiden)" },
    { "## secrets\n### Hidden" },
    { "## Tables\n- secrets: 'hidden'" },
    { "# Shop\n## Hidden tables\nThese are not for everyone:\n- secrets\n## customers" },
    { "# Shop\n## Hiden\n`secrets`" },
    { "# Shop\n## Hidden tables\n### secrets\nThe keys." },
    { "## Terms\n- secrets: hidden" },
    { NULL, "exclude = SEC*" },
    { NULL, "exclude = \"secrets\"" },
    { NULL, "exclude = 'secrets', `nothing*`" },
    { NULL, "exclude = secrets # the keys, and more" },
    { NULL, "exclude = tmp_*,\u00a0secrets" },
    { NULL, "exclude = m*, main.s?crets" },
    { NULL, "include = customers, *.order_*" },
    { NULL, "include = *\nexclude = secrets" },
};

START_TEST(a_table_is_removed_outright)
{
    g_autoptr(Fixture) fixture = fixture_new(shop_script, ways[_i][0], ways[_i][1]);
    g_autofree char *summary = summary_of(fixture->registry);
    ck_assert_str_eq(summary, "customers\norder_items\n");
    g_autoptr(GError) error = NULL;
    ck_assert(!source_run(fixture->source, &fixture->registry, "SELECT * FROM secrets", DEADLINE_NONE, NULL,
                          &error));
    ck_assert(error_is(error, ERROR_SQL_UNKNOWN_NAME));
}
END_TEST

static const char staff_script[] = "CREATE TABLE staff (id INTEGER PRIMARY KEY, status TEXT, salary INTEGER)";

#define STAFF "# Firm\n## staff\n"

static const char *const column_rules[] = {
    STAFF "- salary: hiden",
    STAFF "- salary: hide",
    STAFF "- salary: Yearly pay (hiden)",
    STAFF "- salary: Yearly pay. Hidded.",
    STAFF "- salary: \"hidden\"",
    STAFF "- salary: hidden # HR only",
    STAFF "- salary: hidden // HR only",
    STAFF "- salary: Hidden from everyone",
    STAFF "- salary: Yearly pay. This column is hidden.",
    STAFF "- salary hdiden",
    STAFF "- salary: Yearly pay\n  - hidden",
    STAFF "- salary: One of the two figures\n  - type: integer\n  - hiden",
    STAFF "`salary` hiden",
    STAFF "Hiden: salary",
    STAFF "The values are these:\n- Owner: HR\n- hidden: salary",
    STAFF "| Column | Meaning | Hiden |\n|-|-|-|\n| salary | pay | yes |",
    STAFF "| Column | Meaning | Rol |\n|-|-|-|\n| salary | pay | hiden |",
    STAFF "### Hidden columns\n- salary\n### Others\n- status: Whether they work here",
    "# Firm\n## Hidden\n- staff.salary: for HR",
    "# Firm\n## Hidden columns\n| Table | Column |\n|-|-|\n| staff | salary |",
    "## Terms\n- **pay**: money\n- staff.salary: hidden",
    "## Terms\n- **pay**: money\n### staff\n- salary: hiden",
};

START_TEST(a_column_is_hidden_however_the_word_is_written)
{
    g_autoptr(Fixture) fixture = fixture_new(staff_script, column_rules[_i], NULL);
    const Table *staff = fixture_table(fixture, "staff");
    ck_assert_msg(table_find_column(staff, "salary") == NULL && staff->columns->len == 2, "%s",
                  column_rules[_i]);
}
END_TEST

static const char *const harmless_notes[] = {
    STAFF "### Statuses\n- hidden: taken down by a moderator",
    STAFF "### Statuses\n- published: shown\n- hidden: taken down",
    STAFF "The status is one of:\n- new\n- hidden",
    STAFF "- published\n- hidden",
    STAFF "- status: one of\n  - hidden: taken down by a moderator",
    STAFF "- status: one of\n  - open\n  - `hidden`",
    STAFF "- status: Visibility (public, hidden)",
    STAFF "- status: visible, hidden",
    STAFF "- status: The default is \"hidden\"",
    STAFF "- status: ridden",
    STAFF "Some rows are hidden from buyers.",
    "# Firm\n- hidden: taken down by a moderator\n## staff\nWho works here.",
    "# Firm\nThere are two:\n- published: shown\n- hidden: taken down\n## staff\nWho works here.",
    "## Terms\n- **hidden**: taken down by a moderator\n- **spam review**: hidden",
    "## Terms\n### Hidden\nTaken down by a moderator.",
};

START_TEST(a_value_called_hidden_hides_nothing)
{
    g_autoptr(Fixture) fixture = fixture_new(staff_script, harmless_notes[_i], NULL);
    ck_assert_msg(fixture->registry->hidden->len == 0, "%s", harmless_notes[_i]);
    g_autofree char *lint = summary_of_lint(fixture);
    ck_assert_str_eq(lint, "");
}
END_TEST

START_TEST(nothing_is_left_of_what_is_hidden)
{
    g_autoptr(Fixture) fixture = fixture_new(
        "CREATE TABLE staff (marker_id INTEGER PRIMARY KEY, name TEXT, marker TEXT);"
        "CREATE TABLE desks (name TEXT, owner REFERENCES staff, size TEXT); CREATE TABLE marker_log (note "
        "TEXT);"
        "INSERT INTO staff VALUES (1, 'Ana', 'marker value'), (2, 'Ben', 'marker value')",
        "## staff\n- `marker_id`, `marker`: Also called: marker synonym. Role: hidden\n"
        "## desks\n- size: references staff.marker\n## marker_log\nA marker table.\n"
        "## Terms\n- a: `staff.marker = 'x'`\n- b: `marker > 1`\n- c: see `marker_log` first\n"
        "- d: `desks.name IN (SELECT s.marker FROM staff s)`\n- kept: `staff.name = 'Ana'`\n"
        "## Examples\n- a? `SELECT s.\"Marker\" FROM staff s`\n- b? `SELECT * FROM marker_log`\n"
        "- c? `SELECT 1 FROM staff JOIN staff b USING (marker)`\n- kept? `SELECT name FROM staff`",
        "exclude = *_log");
    g_autoptr(json_object) json = describe_registry(&(Describing){ fixture->registry });
    ck_assert_msg(strcasestr(json_text(json), "marker") == NULL, "%s", json_text(json));
    ck_assert_uint_eq(fixture->registry->terms->len, 1);
    ck_assert_uint_eq(fixture->registry->examples->len, 1);
    ck_assert_uint_eq(fixture->registry->schema->keys->len, 0);
    g_autoptr(GArray) matches = values_find(fixture->registry->values, "marker value", VALUES_SAME);
    ck_assert_uint_eq(matches->len, 0);

    g_autoptr(Rows) rows = NULL;
    ck_assert(
        source_run(fixture->source, &fixture->registry, "SELECT * FROM staff", DEADLINE_NONE, &rows, NULL));
    ck_assert_uint_eq(rows->column_count, 1);
}
END_TEST

/* The notes, the settings, and the tables that stay open; NULL if none does. */
static const char *const diagnostics[][3] = {
    { NULL, "exclude = secret" },
    { NULL, "exclude = secrets order_items" },
    { NULL, "exclude = main.secretz" },
    { "## secretz\nHidden." },
    { "## secretz (hidden)" },
    { "## custmers\n- ssn: hidden" },
    { "## Tables\n- secretz: hidden" },
    { "# Shop\n## Private things\n- ssn: hidden" },
    { "## customers\n- staff.salary: hidden" },
    { "## secretz\nHiden." },
    { "# Shop\n## Hidden tables\n- secretz" },
    { "# Shop\nHiden: secrets" },
    { "## Terms\n- **pay**: money\n\n### custmers\n- ssn: hidden" },
    { "## Terms\n- **pay**: money\n\n### secretz\nHidden." },
    { "## customers\n- snn: \"hiden\" # HR", NULL, "order_items\nsecrets\n" },
    { "## customers\n- hidden: snn", NULL, "order_items\nsecrets\n" },
    { "## customers\n- snn: hidden", NULL, "order_items\nsecrets\n" },
    { "## customers\n| Column | Role |\n|-|-|\n| snn | hidden |", NULL, "order_items\nsecrets\n" },
    { "## customers\nHidden: snn", NULL, "order_items\nsecrets\n" },
    { "## customers\n- snn: A number", NULL, "customers\norder_items\nsecrets\n" },
    { "## custmers\nWho buys.", NULL, "customers\norder_items\nsecrets\n" },
    { NULL, "exclude = tmp_*, *_backup", "customers\norder_items\nsecrets\n" },
};

START_TEST(a_rule_that_does_not_fit_closes_what_it_might_cover)
{
    g_autoptr(Fixture) fixture = fixture_new_unread(shop_script, diagnostics[_i][0], diagnostics[_i][1]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Registry) registry = source_registry(fixture->source, DEADLINE_NONE, &error);
    if (diagnostics[_i][2] == NULL) {
        ck_assert_ptr_null(registry);
        assert_contains(error->message, "is closed for now");
        g_autofree char *lint = summary_of_lint(fixture);
        assert_contains(lint, "it is closed to everyone, because");
        return;
    }
    g_autofree char *summary = summary_of(registry);
    ck_assert_str_eq(summary, diagnostics[_i][2]);
}
END_TEST

static const char derived_script[] =
    "CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, salary INTEGER, "
    "password TEXT, yearly AS (12 * salary));"
    "CREATE VIEW names AS SELECT name FROM staff; CREATE VIEW pay AS SELECT "
    "name, salary AS amount FROM staff;"
    "CREATE VIEW rich AS SELECT name FROM pay WHERE amount > 9; CREATE VIEW "
    "logins AS SELECT name, password FROM staff;"
    "CREATE VIEW renamed AS SELECT password AS word FROM staff;"
    "CREATE VIEW twice AS SELECT s.*, SUBSTR(password, 1, 4) AS start FROM staff s";

static const char *const derivations[][3] = {
    { NULL, NULL, "logins:1 names:1 pay:2 rich:1 staff:4 " },
    { "## staff\n- salary: hidden", NULL, "logins:1 names:1 staff:2 " },
    { "## staff\n- salary: hidden", "show = rich, staff.salary", "logins:1 names:1 rich:1 staff:2 " },
    { NULL, "exclude = staff", "" },
    { NULL, "include = pay", "pay:2 " },
    { NULL, "show = staff.password, logins.password",
      "logins:2 names:1 pay:2 renamed:1 rich:1 staff:5 twice:5 " },
};

START_TEST(what_is_made_from_hidden_things_is_hidden)
{
    g_autoptr(Fixture) fixture = fixture_new(derived_script, derivations[_i][0], derivations[_i][1]);
    g_autofree char *seen = summary_of_sizes(fixture->registry);
    ck_assert_str_eq(seen, derivations[_i][2]);
}
END_TEST

UNIT_CASE(hiding)
{
    unit_add_table(tests, a_rule_that_does_not_fit_closes_what_it_might_cover, diagnostics);
    unit_add_table(tests, what_is_made_from_hidden_things_is_hidden, derivations);
    unit_add_table(tests, a_table_is_removed_outright, ways);
    unit_add_table(tests, a_column_is_hidden_however_the_word_is_written, column_rules);
    unit_add_table(tests, a_value_called_hidden_hides_nothing, harmless_notes);
    tcase_add_test(tests, nothing_is_left_of_what_is_hidden);
}
