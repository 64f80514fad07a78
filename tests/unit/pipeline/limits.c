#include "pipeline/limits/limits.h"

#include "base/error.h"
#include "unit.h"

#define NOON G_GINT64_CONSTANT(1800000000)

static const char *const analysts[] = { "analysts", NULL };

static const struct {
    const char *auth;
    User user;
    Limits expected;
} cases[] = {
    { "proxy", { "cy" }, { 10, 500, 0 } },
    { "proxy", { "ana" }, { 20, 500, 0 } },
    { "proxy", { "ben", analysts }, { 10, 9000, 3 } },
    { "proxy", { "ana", analysts }, { 20, 500, 0 } },
    { "proxy", { NULL }, { 0, 0, 0 } },
    { "none", { NULL }, { 10, 500, 0 } },
};

START_TEST(the_first_section_that_fits_overrides_what_it_sets)
{
    g_autofree char *text = g_strconcat("[source shop]\nurl = sqlite:/shop.db\n"
                                        "[limits]\nquestions_per_minute = 10\ntokens_per_day = 500\n"
                                        "[limits quick]\nusers = ana\nquestions_per_minute = 20\n"
                                        "[limits heavy]\ngroups = analysts\ntokens_per_day = 9000\njobs = 3\n"
                                        "[server]\nstate = /state\nauth = ",
                                        cases[_i].auth, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_parse(text, "/rowsay.conf", &error);
    assert_no_error(error);
    Limits limits = limits_of(settings, cases[_i].user);
    ck_assert_mem_eq(&limits, &cases[_i].expected, sizeof limits);
}
END_TEST

/* With a limit of 2. */
static const struct {
    const char *user;
    gint64 second;
    guint retry_after; /* 0 if it is admitted */
} steps[] = {
    { "ana", 0, 0 },  { "ana", 20, 0 }, { "ana", 20, 40 }, { "ben", 20, 0 },  { "ana", 59, 1 },
    { "ana", 60, 0 }, { "ana", 59, 0 }, { "ana", 59, 60 }, { "ana", 61, 59 }, { "ana", -3600, 0 },
};

START_TEST(a_minute_starts_with_a_question_and_ends_when_the_refusal_says)
{
    g_autofree char *folder = unit_folder();
    Shm *shm = shm_attach(folder, 1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autoptr(GError) error = NULL;
        gboolean admitted = limits_count_question(shm, steps[i].user, 2, NOON + steps[i].second, &error);
        g_autoptr(GError) copy = admitted ? NULL : g_error_copy(error);
        ck_assert_msg((admitted ? 0 : error_retry_after(copy)) == steps[i].retry_after, "step %zu", i);
    }
    ck_assert_uint_eq(limits_questions_asked(shm, "ben", NOON + 79), 1);
    ck_assert_uint_eq(limits_questions_asked(shm, "ben", NOON + 80), 0);
    shm_remove(shm);
    shm_detach(shm);
}
END_TEST

START_TEST(users_whose_minute_has_ended_make_room_for_others)
{
    g_autofree char *folder = unit_folder();
    Shm *shm = shm_attach(folder, 1, NULL);
    guint admitted = 0;
    for (guint number = 0; number < 30000; number++) {
        g_autofree char *user = g_strdup_printf("user %u", number);
        for (int attempt = 0; attempt < 2; attempt++)
            admitted += limits_count_question(shm, user, 1, NOON + number / 50, NULL);
    }
    ck_assert_uint_eq(admitted, 30000);
    shm_remove(shm);
    shm_detach(shm);
}
END_TEST

UNIT_CASE(limits)
{
    unit_add_table(tests, the_first_section_that_fits_overrides_what_it_sets, cases);
    tcase_add_test(tests, users_whose_minute_has_ended_make_room_for_others);
    tcase_add_test(tests, a_minute_starts_with_a_question_and_ends_when_the_refusal_says);
}
