#include "summary.h"
#include "unit.h"

static const char *const diagnostics[][3] = {
    { "# Shop\nWords.\n## About this file\nMore words.\n## customers\n- Note: fine\n## Terms\n## Examples",
      "" },
    { "# Shop\n\n## custmers\n- ssn: hidden",
      "app-schema.md:3: there is no table \"custmers\"; did you mean \"customers\"?" },
    { "## customers\n| Column | Role |\n|-|-|\n| nick | |\n| snn | hidden |",
      "app-schema.md:5: customers has no column \"snn\"; did you mean \"ssn\"?" },
    { "## customers\n- `birthday`: when", "app-schema.md:2: customers has no column \"birthday\"" },
    { "# Shop\n## Private things\n- ssn: hidden", "app-schema.md:3: \"ssn\" is under no table's heading" },
    { "## customers\n| nick | | lable |",
      "app-schema.md:2: there is no role \"lable\"; did you mean \"label\"?" },
    { "## order_items\n- buyer: references customer.id",
      "app-schema.md:2: there is no table \"customer\"; did you mean \"customers\"?" },
    { "## order_items\n- buyer: references customers.ids",
      "app-schema.md:2: customers has no column \"ids\"; did you mean \"id\"?" },
    { "## Terms\n\n- a: `quantty > 1`",
      "app-schema.md:3: no table has a column \"quantty\"; did you mean \"quantity\"?" },
    { "## Terms\n- a: `status = 'x'`",
      "app-schema.md:2: \"status\" is ambiguous; write customers.status or order_items.status" },
    { "## Terms\n- a: `round(quantity, 1, 2)`",
      "app-schema.md:2: the term \"a\" fails: wrong number of arguments" },
    { "## Examples\n### Who?\n```\nSELECT nik FROM customers\n```",
      "app-schema.md:2: the example \"Who?\" fails: no such column: nik; did you mean \"nick\"?" },
    { "## Examples\n### Who?\n```\nDELETE FROM customers\n```",
      "app-schema.md:2: the example \"Who?\" is not used: " },
    { "## Examples\n### Who?\nLater.", "app-schema.md:2: the example \"Who?\" has no SQL under it" },
    { "## Terms\n- a: `secrets.word = 'x'`",
      "app-schema.md:2: the term \"a\" is not used: it names something hidden", "exclude = secrets" },
    { "## Terms\n- **Synonyms: takings**: what comes in",
      "app-schema.md:2: this term is not used: it has synonyms, but no name" },
    { NULL, "rowsay.conf:4: no table matches the exclude pattern \"secret\"; did you mean \"secrets\"?",
      "exclude = secret, order*" },
};

START_TEST(a_misfit_is_named_with_its_line)
{
    g_autoptr(Fixture) fixture = fixture_new_unread(shop_script, diagnostics[_i][0], diagnostics[_i][2]);
    g_autofree char *lint = summary_of_lint(fixture);
    assert_contains(lint, diagnostics[_i][1]);
    char *closing = strstr(lint, "it is closed to everyone");
    if (closing != NULL)
        *closing = '\0';
    ck_assert_msg(strchr(lint, '\n') == strrchr(lint, '\n') &&
                      (*lint == '\0') == (*diagnostics[_i][1] == '\0'),
                  "%s", lint);
}
END_TEST

UNIT_CASE(lint)
{
    unit_add_table(tests, a_misfit_is_named_with_its_line, diagnostics);
}
