#include "pipeline/intent/follow.h"
#include "fixture.h"
#include "unit.h"

START_TEST(a_follow_up_is_told_from_a_complete_question)
{
    static const char *const follow_ups[] = {
        "And in the south?",
        "only north",
        "how many bikes does it have?",
        "how many are north?",
        "how many?",
        "not south",
        "How many bikes did they buy?",
        "How far did those bikes go?",
        "Show the km too",
        "What was the deposit on it?",
        "Change it to south",
        "by depot instead",
        "top 5",
        "south",
        "What about 2024?",
        "How many of those are new?",
        "Sort them by km",
        "What is their average km?",
        "¿Y en el sur?",
    };
    static const char *const complete[] = {
        "How many bikes are there?",
        "bikes by depot",
        "Which bikes are new, and where are they?",
        "Change in km of bikes by depot",
        "top 5 bikes by km",
        "Which bikes are in the south?",
        "List the bikes and their depots",
        "Which of those who ride most are in the north?",
        "average km",
        "Only bikes in the south: how many are there?",
    };
    g_autoptr(Fixture) fixture =
        fixture_new("CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT, km INT); INSERT INTO bikes "
                    "VALUES (1, 'south', 1), (2, 'north', 2);",
                    NULL, NULL);
    g_autoptr(QueryContext) context = query_context_new(fixture->registry, (Clock){ day_of(2025, 6, 15) });
    for (gsize i = 0; i < G_N_ELEMENTS(follow_ups); i++)
        ck_assert_msg(follows_up(context, utterance_read(context->arena, follow_ups[i]), NULL), "%s",
                      follow_ups[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(complete); i++)
        ck_assert_msg(!follows_up(context, utterance_read(context->arena, complete[i]), NULL), "%s",
                      complete[i]);
}
END_TEST

UNIT_CASE(follow)
{
    tcase_add_test(tests, a_follow_up_is_told_from_a_complete_question);
}
