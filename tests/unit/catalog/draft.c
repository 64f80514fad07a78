#include "catalog/draft/draft.h"
#include "summary.h"
#include "unit.h"

static const char *const sources[][2] = {
    { shop_script, NULL },
    { shop_script,
      "# Our *shop*\n1\\. In euros.\n## customers\n\\# Who \\| what. Also called: a, b\n"
      "- nick: a \\`tick\\` \\*star\\* &amp;amp; \\| \\\\. Also called: c (label)\n- ssn: hidden\n"
      "## secrets\nHidden\n## order_items\n- buyer: references customers.id\n"
      "## Terms\n- a, b: Big. `quantity || _rev_ > '1'`\n- c: just words\n"
      "## Examples\n### How * many?\n```\nSELECT COUNT(*)\nFROM customers\n```" },
    { "CREATE TABLE Terms (name TEXT, \"Rate (%)\" REAL, \"a|b\" TEXT, \"x`y\" TEXT, hidden TEXT, role TEXT);"
      "CREATE TABLE \"Order Details\" (id INTEGER PRIMARY KEY, \"__v\" INT, \"*a*\" INT, \"column\" TEXT);"
      "CREATE TABLE \"Table: é.1\" (order_detail_id INT, created DATE); CREATE TABLE test (a INT)",
      NULL },
};

START_TEST(a_draft_reads_back_as_the_same_registry)
{
    g_autoptr(Fixture) before = fixture_new(sources[_i][0], sources[_i][1], NULL);
    g_autofree char *draft = source_draft(before->source, &(DraftOptions){ 0 }, DEADLINE_NONE, NULL);
    g_autoptr(Fixture) after = fixture_new(sources[_i][0], draft, NULL);

    g_autofree char *lint = summary_of_lint(after);
    ck_assert_msg(*lint == '\0', "%s%s", lint, draft);
    g_autofree char *expected = summary_of(before->registry);
    g_autofree char *found = summary_of(after->registry);
    ck_assert_str_eq(found, expected);
    ck_assert_pstr_eq(after->registry->description, before->registry->description);
}
END_TEST

UNIT_CASE(draft)
{
    unit_add_table(tests, a_draft_reads_back_as_the_same_registry, sources);
}
