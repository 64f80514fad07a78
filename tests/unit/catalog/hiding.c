#include "catalog/describe.h"
#include "summary.h"
#include "unit.h"

static const char *const ways[][2] = {
    { "## secrets\nRole: hidden" },
    { "## secrets\nKeys to the castle. Hidden." },
    { "## secrets (hidden)" },
    { "# Secrets\n**Hidden**: yes" },
    { "## secrets\n- token: hidden" },
    { "## secrets\n| token | | hiden |" },
    { "## Tables\n- secrets: hidden" },
    { "| Table | Role |\n|-|-|\n| secrets | hidden |" },
    { NULL, "exclude = SEC*" },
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
    g_autoptr(json_object) json = registry_to_json(fixture->registry);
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

UNIT_CASE(hiding)
{
    unit_add_table(tests, a_table_is_removed_outright, ways);
    tcase_add_test(tests, nothing_is_left_of_what_is_hidden);
}
