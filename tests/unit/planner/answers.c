#include "library.h"

typedef struct {
    const char *question, *expected;
} Row;

static const Row answers[] = {
    /* Names and values. */
    { "names of authors from Ireland", "Tom|O'Dea" },
    { "What is Tom O'Dea's age?", "35" },
    { "how many spanish authors", "2" },
    { "poetry books", "Salt, Moss" },
    { "price of \"Peat\"", "30.0" },
    { "how many membres", "4" },
    { "Which countries are there?", "Ireland, Spain, NULL" },
    /* Conditions. */
    { "books with between 70 and 260 pages", "Salt, Reeds" },
    { "books with 300 pages or more", "Tides, Peat" },
    { "books with more than 100 pages and a price under $15", "Reeds" },
    { "books cheaper than Salt", "Moss" },
    { "books with more pages than average", "Tides, Peat, Reeds" },
    { "authors older than 50 or from Ireland", "Ines|Roca, Tom|O'Dea" },
    { "authors with no country", "Omar|Sand" },
    { "titles that end with s", "Tides, Moss, Reeds" },
    { "odd books with a price over 10", "Peat" },
    { "books that are not odd", "Salt, Tides, Reeds" },
    /* A join repeats no row, and inflates no sum. */
    { "total price of books with loans", "60.0" },
    { "how many members have loans", "3" },
    { "number of loans and income per member", "Ada|3|6, Bo|1|0, Bo|1|3" },
    { "members with loans of both Salt and Tides", "Ada" },
    { "members with loans of Salt but no loans of Tides", "Bo" },
    { "books with no loans in May 2025", "Tides, Moss, Reeds" },
    { "how many transfers have the destination Hill", "2" },
    /* Groups and rankings. Nothing at all is the fewest. */
    { "authors with fewer than 2 books", "Tom|O'Dea|1, Mei|Lund|1, Omar|Sand|0" },
    { "author with the fewest books", "Omar|Sand|0" },
    { "how many authors have more than one book", "1" },
    { "Which author has the most books? Give the last name.", "Roca|3" },
    { "youngest author", "Tom|O'Dea|35" },
    { "2 most expensive books", "Peat|30.0, Tides|20.0" },
    { "average age of Spanish and Irish authors", "Spain|54.0, Ireland|35.0" },
    { "lowest and highest pages", "60|420" },
    { "average pages and price", "222.0|16.0" },
    { "most expensive book in each genre", "Poetry|Moss|8.0, novel|Peat|30.0, poetry|Salt|10.0" },
    { "members with loans of Salt and Tides", "Ada" },
    /* Shares, comparisons and windows. */
    { "what % of books are novels", "60.0" },
    { "share of income by city", "Cork|6|66.66666666666666, Lyon|3|33.33333333333333, Vigo|0|0.0" },
    { "loans in May 2025 vs April 2025", "2|1|1|100.0" },
    { "running total of income by month in 2025", "2025-03|5|5, 2025-04|1|6, 2025-05|3|9" },
    { "median price", "12.0" },
    /* Numbers and dates as people write them. */
    { "books with between 3 and 4 hundred pages", "Tides" },
    { "how many loans with a fine over 0,5", "3" },
    { "how many loans in Mar-25", "1" },
    { "income Mar-Apr 2025", "6" },
    { "monthly income for the last 2 months", "2025-04|1, 2025-05|3" },
    { "loans for each of the last 2 full months", "2025-03|1, 2025-04|1" },
    { "distribution of genres", "novel|3, Poetry|1, poetry|1" },
    { "how many loans in March and April 2025", "2" },
    { "how many loans by 2025-03-31", "2" },
    { "how many loans as of 1 May 2025", "4" },
    { "how many loans from March 2025 to last month", "2" },
    { "average loans per member", "1.6666666666666667" },
    { "members with loans in March 2025 but not in May", "Ada" },
    { "last names of authors sorted by age", "O'Dea, Lund, Roca, Sand" },
    { "income per year", "2024|0, 2025|9" },
};

START_TEST(gives_the_right_rows)
{
    const Plan *plan = library_plan(library_registry(), answers[_i].question);
    library_assert_rows(plan, answers[_i].question, answers[_i].expected);
    ck_assert(!plan->follows_up);
}
END_TEST

static const Row follow_ups[] = {
    { "how many loans / only in Cork", "3" },
    { "how many members in Cork / what about Vigo?", "1" },
    { "how many loans this year / last year", "1" },
    { "how many loans this year / only in Cork / by month", "2025-03|1, 2025-04|1" },
    { "income by city / by year instead", "2024|0, 2025|9" },
    { "income by city / top 1", "Cork|6" },
    { "income by city / top 2 / bottom 1", "Vigo|0" },
    { "income by city / except Cork", "Lyon|3, Vigo|0" },
    { "top 1 members by income / by number of loans instead", "Ada|3" },
    { "novel books / how many?", "3" },
    { "novel books / and their prices", "Tides|20.0, Peat|30.0, Reeds|12.0" },
    { "novel books / cheapest first", "Reeds, Tides, Peat" },
    { "books with a price over 9 / with a price under 15", "Salt, Reeds" },
};

START_TEST(follow_up_changes_the_question_before)
{
    const Plan *plan = library_plan(library_registry(), follow_ups[_i].question);
    library_assert_rows(plan, follow_ups[_i].question, follow_ups[_i].expected);
    ck_assert(plan->follows_up);
}
END_TEST

START_TEST(whole_question_stands_alone)
{
    const Plan *plan = library_plan(library_registry(), "members in Cork / how many books");
    library_assert_rows(plan, "how many books", "5");
    ck_assert(!plan->follows_up);
}
END_TEST

static const struct {
    const char *words, *from, *until;
    gboolean uses_today;
} periods[] = {
    { "in 2024", "2024-01-01", "2025-01-01", FALSE },
    { "in February 2024", "2024-02-01", "2024-03-01", FALSE },
    { "in Q4 2024", "2024-10-01", "2025-01-01", FALSE },
    { "on 3 March 2025", "2025-03-03", "2025-03-04", FALSE },
    { "between 2025-01-10 and 2025-01-20", "2025-01-10", "2025-01-21", FALSE },
    { "before 2025", NULL, "2025-01-01", FALSE },
    { "after March 2025", "2025-04-01", NULL, FALSE },
    { "since March", "2025-03-01", NULL, TRUE },
    { "in June", "2024-06-01", "2024-07-01", TRUE },
    { "yesterday", "2025-05-13", "2025-05-14", TRUE },
    { "last week", "2025-05-05", "2025-05-12", TRUE },
    { "last month", "2025-04-01", "2025-05-01", TRUE },
    { "in the last month", "2025-04-14", "2025-05-15", TRUE },
    { "in the last 30 days", "2025-04-14", "2025-05-15", TRUE },
    { "last quarter", "2025-01-01", "2025-04-01", TRUE },
    { "year to date", "2025-01-01", "2025-05-15", TRUE },
    { "2 months ago", "2025-03-01", "2025-04-01", TRUE },
};

static void
assert_bound(const char *sql, const char *sign, const char *day)
{
    g_autofree char *bound = g_strdup_printf("lent_on %s '%s", sign, day != NULL ? day : "");
    ck_assert_msg((strstr(sql, bound) != NULL) == (day != NULL), "%s: %s", bound, sql);
}

START_TEST(period_has_its_bounds)
{
    g_autofree char *question = g_strconcat("how many loans ", periods[_i].words, NULL);
    const Plan *plan = library_plan(library_registry(), question);
    ck_assert_msg(plan->status == PLAN_READY, "%s", question);
    assert_bound(library_compile(plan).sql, ">=", periods[_i].from);
    assert_bound(library_compile(plan).sql, "<", periods[_i].until);
    ck_assert_int_eq(query_depends_on_today(library_context()->arena, plan->query), periods[_i].uses_today);
}
END_TEST

START_TEST(span_keeps_its_moving_end)
{
    const Plan *plan = library_plan(library_registry(), "how many loans from March 2025 to last month");
    library_context()->clock.today = day_of(2025, 6, 14);
    library_assert_rows(plan, "a month later", "4");
}
END_TEST

START_TEST(near_value_is_offered_and_not_taken)
{
    const Plan *plan = library_plan(library_registry(), "how many authors from Irelend");
    ck_assert_int_eq(plan->status, PLAN_AMBIGUOUS);
    ck_assert_str_eq(((const PlanChoice *)plan->choices.pdata[0])->question, "how many authors from Ireland");
}
END_TEST

START_TEST(says_how_it_read_the_question)
{
    const Plan *plan = library_plan(library_registry(), "top 3 members by number of recent loans");
    ck_assert_str_eq(
        library_reading(plan),
        "Number of loans by member in the last 30 days, top 3 by number of loans, going by lent on.");
    ck_assert_str_eq(plan->assumptions.pdata[0], "Recent means the last 30 days.");
}
END_TEST

START_TEST(suggests_what_it_answers)
{
    g_autoptr(GPtrArray) questions = planner_suggest(library_registry(), NULL, 8);
    ck_assert_uint_eq(questions->len, 8);
    for (guint i = 0; i < questions->len; i++) {
        const Plan *plan = library_plan(library_registry(), questions->pdata[i]);
        ck_assert_msg(plan->status == PLAN_READY, "%s", (char *)questions->pdata[i]);
    }
    g_autoptr(GPtrArray) near = planner_suggest(library_registry(), "which authors are any good", 2);
    ck_assert_str_eq(near->pdata[0], "Authors");
    assert_contains((char *)near->pdata[1], "author");
}
END_TEST

UNIT_CASE(answers)
{
    library_use(tests);
    unit_add_table(tests, gives_the_right_rows, answers);
    unit_add_table(tests, follow_up_changes_the_question_before, follow_ups);
    unit_add_table(tests, period_has_its_bounds, periods);
    tcase_add_test(tests, whole_question_stands_alone);
    tcase_add_test(tests, span_keeps_its_moving_end);
    tcase_add_test(tests, near_value_is_offered_and_not_taken);
    tcase_add_test(tests, says_how_it_read_the_question);
    tcase_add_test(tests, suggests_what_it_answers);
}
