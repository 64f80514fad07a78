#include "catalog/profile.h"
#include "fixture.h"
#include "unit.h"

/* A column, the rows of its sample, its description, and what is made of them. */
static const struct {
    const char *column, *values, *description, *facts;
} columns[] = {
    { "weight INTEGER", "(1), (20250331)", "", "" },
    { "weight TEXT", "('1.5'), ('20')", "", "holds numbers" },
    { "weight TEXT", "('1.5'), ('20')", "Holds text", "" },
    { "weight TEXT", "('1.5'), ('n/a')", "Holds numbers. \"n/a\" means missing",
      "holds numbers; \"n/a\" means missing" },
    { "weight INTEGER", "(5), (-1)", "-1 means missing", "\"-1\" means missing" },
    { "weight INTEGER", "(5), (''), ('n/a')", "", "text counts as missing" },
    { "weight INTEGER", "(5), ('1,200 kg')", "", "holds text" },
    { "area TEXT", "('0172'), ('20')", "", "holds codes" },
    { "zip TEXT", "('172'), ('20')", "Holds numbers", "holds numbers" },
    { "area INTEGER", "(172), (20)", "Holds codes", "holds codes" },
    { "note TEXT", "('late'), ('')", "", "\"\" means missing" },
    { "note TEXT", "('late'), ('')", "Blanks are values", "" },
    { "seen TEXT", "('2025-03-31'), ('2025-04-01')", "", "holds dates" },
    { "seen TEXT", "('2025-03-31'), ('2025-04-01')", "Not a date", "" },
    { "seen TEXT", "(NULL)", "Holds timestamps", "holds timestamps" },
    { "seen TEXT", "('2025-03-31T10:00:00+02:00')", "", "with offsets" },
    { "seen TIMESTAMP", "('2025-03-31 10:00:00')", "In UTC", "in UTC" },
    { "seen_utc TIMESTAMP", "('2025-03-31 10:00:00')", "Not in UTC", "" },
    { "seen_at INTEGER", "(1743465000), (0)", "", "epoch seconds; \"0\" means missing" },
    { "seen_at INTEGER", "(1743465000000)", "", "epoch milliseconds" },
    { "seen_at INTEGER", "(1743465000)", "Not a date", "" },
    { "seen INTEGER", "(5)", "Epoch milliseconds", "epoch milliseconds" },
    { "seen_on INTEGER", "(20250331)", "", "YYYYMMDD" },
    { "model_year INTEGER", "(1999), (2025)", "", "holds years" },
    { "vintage INTEGER", "(1999), (2025)", "Holds years", "holds years" },
    { "urgent TEXT", "('Y'), ('N')", "", "Y means yes" },
    { "is_urgent INTEGER", "(-1), (0)", "", "-1 means yes" },
    { "is_urgent INTEGER", "(1), (0)", "Not a flag", "" },
    { "urgent TEXT", "('J'), ('N')", "J means yes", "J means yes" },
    { "fee_cents INTEGER", "(150)", "", "in cents" },
    { "fee INTEGER", "(150)", "In cents", "in cents" },
    { "fee_cents INTEGER", "(150)", "Not in cents", "" },
    { "tags TEXT", "('a,b'), ('c')", "", "separated by \",\"" },
    { "tags TEXT", "('[\"a\"]')", "", "JSON list" },
    { "tags TEXT", "('a,b'), ('c')", "Not a list", "" },
    { "route TEXT", "('a/b'), ('c')", "Separated by \"/\"", "separated by \"/\"" },
    { "stage INTEGER", "(1), (2), (9)", "1 open (unpaid), 2 paid, 9 void", "1 = open; 2 = paid; 9 = void" },
    { "stars INTEGER", "(1), (2), (5)", "The rating, 1 to 5", "" },
    { "deleted_at TIMESTAMP", "(NULL), ('2025-03-31 10:00:00')", "", "marks deleted rows" },
    { "deleted_at TIMESTAMP", "('2025-03-31 10:00:00')", "", "" },
    { "gone_at TIMESTAMP", "(NULL), ('2025-03-31 10:00:00')", "Marks deleted rows", "marks deleted rows" },
    { "is_test INTEGER", "(1), (0)", "", "marks test rows; 1 means yes" },
    { "is_test INTEGER", "(1), (0)", "Marks no rows", "1 means yes" },
};

static Fixture *
fixture_of(const char *column, const char *values, const char *description)
{
    g_autofree char *script =
        g_strdup_printf("CREATE TABLE things (%s); INSERT INTO things VALUES %s;", column, values);
    g_autofree char *notes = g_strdup_printf("## things\n| Column | Meaning |\n|---|---|\n| %.*s | %s |\n",
                                             (int)strcspn(column, " "), column, description);
    return fixture_new(script, notes, NULL);
}

static void
assert_facts(guint row, const char *description)
{
    g_autoptr(Fixture) fixture = fixture_of(columns[row].column, columns[row].values, description);
    const Column *column = fixture_table(fixture, "things")->columns->pdata[0];
    g_autoptr(GPtrArray) facts = profile_facts(column, profile_of(fixture->registry, column));
    g_ptr_array_add(facts, NULL);
    g_autofree char *all = g_strjoinv("; ", (GStrv)facts->pdata);
    ck_assert_str_eq(all, columns[row].facts);
}

START_TEST(a_profile_goes_by_the_sample_unless_the_description_says_otherwise)
{
    assert_facts(_i, columns[_i].description);
}
END_TEST

START_TEST(a_description_can_state_the_facts_in_their_own_words)
{
    gboolean is_denial = *columns[_i].facts == '\0' || strstr(columns[_i].description, "no rows") != NULL;
    assert_facts(_i, is_denial ? columns[_i].description : columns[_i].facts);
}
END_TEST

START_TEST(the_summary_tells_of_the_sample)
{
    g_autoptr(Fixture) fixture =
        fixture_of("seen DATE", "('2025-03-31'), ('2024-01-02'), ('2024-01-02'), (NULL)", "");
    const Column *column = fixture_column(fixture, "things", "seen");
    g_autofree char *summary = profile_summary(column, profile_of(fixture->registry, column));
    ck_assert_str_eq(summary, "2 different values, 25% empty, 2024-01-02 to 2025-03-31");
}
END_TEST

UNIT_CASE(profile)
{
    unit_add_table(tests, a_profile_goes_by_the_sample_unless_the_description_says_otherwise, columns);
    unit_add_table(tests, a_description_can_state_the_facts_in_their_own_words, columns);
    tcase_add_test(tests, the_summary_tells_of_the_sample);
}
