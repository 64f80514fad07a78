#include "base/text.h"
#include "unit.h"

static const char *const folds[][2] = {
    { "  São   PAULO\t", "sao paulo" },
    { "Café Øst", "cafe ost" },
    { "Straße", "strasse" },
    { "O’Neil", "o'neil" },
    { "面馆🍜", "面馆🍜" },
    { "one\vtwo\xc2\x85three", "one two three" },
    { "", "" },
};

START_TEST(folding_drops_case_accents_and_padding)
{
    g_autofree char *folded = text_fold(folds[_i][0]);
    ck_assert_str_eq(folded, folds[_i][1]);
}
END_TEST

static const struct {
    const char *from, *to;
    guint distance;
} distances[] = {
    { "paulo", "paolo", 1 },    { "form", "from", 1 }, { "", "abc", 3 },
    { "kitten", "sitting", 3 }, { "é", "e", 1 },
};

START_TEST(distance_counts_characters_and_swaps)
{
    ck_assert_uint_eq(text_distance(distances[_i].from, distances[_i].to), distances[_i].distance);
}
END_TEST

static const char *const groupings[][2] = {
    { "1204.5012", "1,204.5012" },
    { "-123456", "-123,456" },
    { "999", "999" },
    { "2024-01-02", "2024-01-02" },
};

START_TEST(only_numbers_get_their_digits_grouped)
{
    g_autofree char *grouped = text_group_digits(groupings[_i][0]);
    ck_assert_str_eq(grouped, groupings[_i][1]);
}
END_TEST

START_TEST(a_count_is_grouped_and_a_brief_text_is_one_line)
{
    g_autofree char *count = text_of_count(-1204000);
    g_autofree char *brief = text_brief(" two\n  words ", 9);
    ck_assert_str_eq(count, "-1,204,000");
    ck_assert_str_eq(brief, "two words");
}
END_TEST

START_TEST(shortening_cuts_between_characters)
{
    g_autofree char *cut = text_shorten("éééé", 3);
    g_autofree char *whole = text_shorten("ééé", 3);
    ck_assert_str_eq(cut, "éé…");
    ck_assert_str_eq(whole, "ééé");
}
END_TEST

START_TEST(a_file_that_is_not_utf8_is_refused_with_its_line)
{
    g_autofree char *path = unit_file("notes", "one\ncaf\xe9\n");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(text_read_file(path, 100, &error));
    assert_contains(error->message, "notes:2: this is not UTF-8");
}
END_TEST

UNIT_CASE(text)
{
    unit_add_table(tests, folding_drops_case_accents_and_padding, folds);
    unit_add_table(tests, distance_counts_characters_and_swaps, distances);
    unit_add_table(tests, only_numbers_get_their_digits_grouped, groupings);
    tcase_add_test(tests, a_count_is_grouped_and_a_brief_text_is_one_line);
    tcase_add_test(tests, shortening_cuts_between_characters);
    tcase_add_test(tests, a_file_that_is_not_utf8_is_refused_with_its_line);
}
