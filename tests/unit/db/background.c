#include "db/background.h"

#include "db/fixture.h"

/* Takes a turn for `user` if one is free now. */
static gboolean
take_turn(const Fixture *fixture, const char *user, BackgroundTurn *turn)
{
    g_autoptr(GError) error = NULL;
    Deadline now = deadline_in_background(deadline_within(DEADLINE_NONE, 0), user);
    if (background_await_turn(turn, fixture->settings->server.state, fixture->settings->sources->pdata[0], 0,
                              now, &error))
        return TRUE;
    ck_assert(error_is(error, ERROR_BUSY));
    assert_contains(error->message, "exports and jobs may use");
    background_turn_clear(turn);
    return FALSE;
}

static const struct {
    guint connections, for_one, for_all;
} shares[] = { { 1, 1, 1 }, { 2, 1, 1 }, { 3, 1, 2 }, { 4, 1, 2 }, { 16, 4, 8 } };

START_TEST(background_work_keeps_to_its_share)
{
    g_autofree char *settings = g_strdup_printf("connections = %u", shares[_i].connections);
    g_autoptr(Fixture) fixture = fixture_new("", settings);
    BackgroundTurn turns[17] = { 0 };
    guint taken = 0;
    while (take_turn(fixture, "ana", &turns[taken]))
        taken++;
    ck_assert_uint_eq(taken, shares[_i].for_one);
    ck_assert(!take_turn(fixture, "ANA", &turns[taken]));

    for (char other[] = "a"; take_turn(fixture, other, &turns[taken]); other[0]++)
        taken++;
    ck_assert_uint_eq(taken, shares[_i].for_all);

    background_turn_clear(&turns[0]);
    ck_assert(take_turn(fixture, "ben", &turns[0]));
    while (taken > 0)
        background_turn_clear(&turns[--taken]);
}
END_TEST

START_TEST(line_of_one_user_is_bounded)
{
    g_autoptr(Fixture) fixture = fixture_new("", "");
    const char *state = fixture->settings->server.state;
    const SourceSettings *source = fixture->settings->sources->pdata[0];
    g_auto(BackgroundTurn) first = { 0 };
    g_auto(BackgroundTurn) second = { 0 };
    g_auto(BackgroundTurn) other = { 0 };
    Deadline ana = deadline_in_background(DEADLINE_NONE, "ana");
    g_autoptr(GError) error = NULL;
    ck_assert(background_await_turn(&first, state, source, 1, ana, NULL));
    ck_assert(!background_await_turn(&second, state, source, 1, ana, &error));
    assert_contains(error->message, "under way");
    ck_assert(background_await_turn(&other, state, source, 1, deadline_in_background(ana, "ben"), NULL));
}
END_TEST

UNIT_CASE(background)
{
    tcase_add_loop_test(tests, background_work_keeps_to_its_share, 0, G_N_ELEMENTS(shares));
    tcase_add_test(tests, line_of_one_user_is_bounded);
}
