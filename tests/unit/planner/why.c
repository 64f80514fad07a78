/* What is left of a question that asks why a figure changed. */
#include "english/why.h"

#include "english/periods.h"
#include "unit.h"

static const struct {
    const char *question;
    const char *reading; /* direction, figure, baseline and suspect; NULL if it asks something else */
} cases[] = {
    { "Why did revenue drop last month?", "down|revenue last month||" },
    { "why are refunds up so much this week", "up|refunds this week||" },
    { "how come we had so few sign ups in May", "down|sign ups in may||" },
    { "what's behind the dip in web orders in March vs January 2024",
      "down|web orders in march|January 2024|" },
    { "Fees for last week look way down on the week before. What is driving that?",
      "down|fees for last week||" },
    { "explain the 20% increase in costs from March to April", "up|costs april|March|" },
    { "why is margin lower this month than last month", "down|margin this month|last month|" },
    { "why are sales down on last year", "down|sales|last year|" },
    { "why did visits fall on Monday", "down|visits on monday||" },
    { "why did high priority tickets rise by 30% in June? was it one team?",
      "up|high priority tickets in june||one team" },
    { "why did Growth plan revenue shrink", "down|growth plan revenue||" },
    { "which products drove the growth in sales last quarter", "up|sales last quarter||products" },
    { "where did the drop in bookings come from?", "down|bookings||" },
    { "what happened to revenue in March", "any|revenue in march||" },
    { "can you tell me why churn got worse in 2024", "any|churn in 2024||" },
    { "WHY DID FEES DROP LAST MONTH", "down|fees last month||" },
    { "help me understand the decline in fees in May", "down|fees in may||" },
    { "reason for low sales in May", "down|sales in may||" },
    { "what is hurting sales this quarter", "down|sales this quarter||" },
    { "why was last week so slow for visits", "down|last week visits||" },
    { "why did fees go from 9k to 6k in May", "down|fees in may||" },
    { "why were May's fees below April", "down|may 's fees|April|" },
    { "what drove fees in May vs April", "any|fees in may|April|" },
    { "why did fees not increase in Q2", "any|fees in q2||" },
    { "why didn't fees grow in May", "any|fees in may||" },
    { "I don't get why fees fell in May", "down|fees in may||" },
    { "why did orders that are not paid rise in May", "up|orders that are not paid in may||" },
    { "why are fees lower this quarter than last?", "down|fees this quarter||" },
    { "analyse the growth in sales by month" },
    { "reasons for returns in May" },
    { "which faults caused more than 2 returns" },
    { "why?", "any|||" },
    { "why do customers cancel" },
    { "change in returns by reason" },
    { "what happened to order 1042" },
    { "which customers made more than 5 orders last month" },
    { "why did orders rise but revenue fall" },
};

static char *
words_of(const Utterance *utterance)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; utterance != NULL && i < utterance->count; i++) {
        if (utterance->words[i].kind != WORD_SYMBOL)
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", utterance->words[i].folded);
    }
    return g_string_free(text, FALSE);
}

START_TEST(the_figure_is_told_from_the_rest)
{
    static const char *const directions[] = { "down", "any", "up" };
    g_autoptr(Arena) arena = arena_new();
    const Clock clock = { day_of(2025, 7, 16) };
    const WhyWording *why = why_wording_read(utterance_read(arena, cases[_i].question), &clock);
    const char *reading = why == NULL ? NULL
                                      : arena_printf(arena, "%s|%s|%s|%s", directions[why->direction + 1],
                                                     arena_take(arena, words_of(why->figure)),
                                                     why->baseline.kind != PERIOD_NONE
                                                         ? arena_take(arena, period_in_words(&why->baseline))
                                                         : "",
                                                     arena_take(arena, words_of(why->suspect)));
    ck_assert_pstr_eq(reading, cases[_i].reading);
}
END_TEST

UNIT_CASE(why)
{
    unit_add_table(tests, the_figure_is_told_from_the_rest, cases);
}
