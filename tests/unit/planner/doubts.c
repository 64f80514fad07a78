#include "library.h"

static const struct {
    const char *question, *objection;
} refusals[] = {
    { "books about dragons", "“dragons”" },
    { "members in Atlantis or Narnia", "“Atlantis” or “Narnia”" },
    { "how many keen members", "“keen member” is defined" },
    { "sum of book prices by member city", "more than once" },

    { "how many authors last year", "which date" },
    { "how many branches have books", "no keys" },
    { "lowest and highest pages and price", "" },
    { "how many loans on 2025-02-30", "" },
    { "how many loans were paid", "" },
    { "the longest lent date", "" },
    { "books with price under 10 and over 20", "" },
    { "books with price over 9 and pages over 100 or genre poetry", "" },

    { "countries with no books", "" },
    { "top 3 books by price sorted by title", "" },
    { "top 2 members by income / sort by name", "" },
    { "books about dragons / only poetry", "follows up" },
    { "", "" },
    { "?", "" },
    { "'", "" },
    { "top 99999999999999999999 books by price", "" },
};

START_TEST(declines_and_says_why)
{
    const Plan *plan = library_plan(library_registry(), refusals[_i].question);
    ck_assert_msg(plan->status == PLAN_DECLINED, "%s: %s", refusals[_i].question,
                  plan->query ? query_in_words(library_context(), plan->query) : "asked");
    assert_contains(plan->objection, refusals[_i].objection);
}
END_TEST

static const struct {
    const char *question, *first, *second;
} ambiguities[] = {
    { "how many in Cork", "1", "2" },
    { "How many transfers for Harbour?", "2", "1" },
};

START_TEST(each_choice_is_read_in_one_way)
{
    const Plan *plan = library_plan(library_registry(), ambiguities[_i].question);
    ck_assert_int_eq(plan->status, PLAN_AMBIGUOUS);
    ck_assert_uint_eq(plan->choices.len, 2);
    const char *expected[] = { ambiguities[_i].first, ambiguities[_i].second };
    for (guint i = 0; i < 2; i++) {
        const PlanChoice *choice = plan->choices.pdata[i];
        const Utterance *question = utterance_read(library_context()->arena, choice->question);
        library_assert_rows(planner_plan(library_context(), question, NULL), choice->question, expected[i]);
    }
}
END_TEST

START_TEST(an_untried_form_is_shown_before_it_is_answered)
{
    const char *question = "Which author has the most books? Give the last name.";
    const Plan *plan = library_plan_unconfirmed(library_registry(), question);
    ck_assert_int_eq(plan->status, PLAN_AMBIGUOUS);
    ck_assert_uint_eq(plan->choices.len, 1);
    const PlanChoice *choice = plan->choices.pdata[0];
    assert_contains(plan->question, choice->label);
    g_autofree char *confirmed = g_strdup(choice->question);
    library_assert_rows(library_plan_unconfirmed(library_registry(), confirmed), question, "Roca|3");
    library_assert_rows(library_plan_unconfirmed(library_registry(), "how many books"), "books", "5");
}
END_TEST

START_TEST(a_decline_says_what_was_understood_and_what_works)
{
    const char *question = "how many members in Cork sulked last year";
    const Plan *plan = library_plan(library_registry(), question);
    ck_assert_str_eq(plan->objection, "Nothing in this source matches “sulked”.");
    assert_contains(plan->understood, "“members”, “Cork” (");
    g_autoptr(GPtrArray) near = planner_suggest(library_registry(), question, 1);
    ck_assert_str_eq(near->pdata[0], "Number of members last year where member city is “Cork”");
}
END_TEST

START_TEST(guesses_no_value_without_the_index)
{
    Registry unindexed = *library_registry();
    unindexed.values = NULL;
    const Plan *count = library_plan(&unindexed, "how many members");
    library_assert_rows(count, "how many members", "4");
    const Plan *bare = library_plan(&unindexed, "members in Cork");
    ck_assert_str_eq(bare->unknown_words.pdata[0], "Cork");
    assert_contains(bare->objection, "not indexed yet");
    const Plan *quoted = library_plan(&unindexed, "members whose city is 'cork'");
    ck_assert_int_eq(quoted->status, PLAN_DECLINED);
    unindexed.description = "Leave lapsed members out.";
    assert_contains(library_plan(&unindexed, "how many members")->objection, "need its index");
}
END_TEST

START_TEST(long_question_is_declined)
{
    g_autoptr(GString) question = g_string_new("books");
    while (question->len < 4000)
        g_string_append(question, " and names");
    const Plan *plan = library_plan(library_registry(), question->str);
    assert_contains(plan->objection, "more than 80 words");
}
END_TEST

/* Whatever the order of its words, a question that is answered has SQL that the engine takes. */
START_TEST(jumbled_words_give_sound_sql_or_none)
{
    g_auto(GStrv) words = g_strsplit(
        "how "
        "many,books,authors,members,loans,name,price,city,income,odd,Cork,Salt,poetry,by,per,of,with,no,not,"
        "and,"
        "or,both,most,top,3,2025,last month,month,average,total,highest,more than,between,sorted "
        "by,each,the,which,"
        "contains,'a',distinct,only,/,times,details,missing,descending,oldest,via,origin,transfers,?",
        ",", -1);
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    guint answered = 0;
    for (guint round = 0; round < 1000; round++) {
        g_autoptr(GString) question = g_string_new(NULL);
        for (int left = g_rand_int_range(random, 1, 7); left > 0; left--)
            g_string_append_printf(question, " %s", words[g_rand_int_range(random, 0, g_strv_length(words))]);
        const Plan *plan = library_plan(library_registry(), question->str);
        if (plan->status == PLAN_READY) {
            library_assert_rows(plan, question->str, NULL);
            answered++;
        }
    }
    ck_assert_uint_gt(answered, 20);
}
END_TEST

UNIT_CASE(doubts)
{
    library_use(tests);
    unit_add_table(tests, declines_and_says_why, refusals);
    unit_add_table(tests, each_choice_is_read_in_one_way, ambiguities);
    tcase_add_test(tests, guesses_no_value_without_the_index);
    tcase_add_test(tests, an_untried_form_is_shown_before_it_is_answered);
    tcase_add_test(tests, a_decline_says_what_was_understood_and_what_works);
    tcase_add_test(tests, long_question_is_declined);
    tcase_add_loop_test(tests, jumbled_words_give_sound_sql_or_none, 0, 3);
}
