#include "store/queue/schedules.h"

#include "store/boards/pins.h"
#include "store/fixture.h"
#include "unit.h"

#define PERIOD 1000

static Store *rival;

static gint64
next_period(const char *cron, const char *time_zone G_GNUC_UNUSED, gint64 now, GError **error)
{
    if (g_str_equal(cron, "broken"))
        g_set_error(error, ROWSAY_ERROR, ERROR_BAD_REQUEST, "it cannot be read");
    return g_str_equal(cron, "broken") ? -1 : (now / PERIOD + 1) * PERIOD;
}

/* The rival fires between this machine's look and its write. */
static gint64
next_period_too_late(const char *cron, const char *time_zone, gint64 now, GError **error)
{
    ck_assert(schedules_fire(rival, now, next_period, NULL));
    return next_period(cron, time_zone, now, error);
}

static gboolean
add(Store *store, const char *cron, const char *pin, GError **error)
{
    g_autoptr(json_object) added =
        schedule_add(store, &(NewSchedule){ "ana", cron, "UTC", "work", "{}", pin }, PERIOD, error);
    return added != NULL;
}

static gint64
jobs_after_firing(Store *store, gint64 now, NextTime *next_time)
{
    g_autoptr(GError) error = NULL;
    schedules_fire(store, now, next_time, &error);
    assert_no_error(error);
    return fixture_store_number(store,
                                "SELECT count(*) FROM jobs WHERE owner = 'ana' AND schedule IS NOT NULL");
}

START_TEST(each_due_time_fires_once_and_missed_ones_count_as_one)
{
    g_autoptr(Store) store = fixture_store();
    ck_assert(add(store, "broken", NULL, NULL) && add(store, "sound", NULL, NULL));
    ck_assert_int_eq(jobs_after_firing(store, 999, next_period), 0);
    ck_assert_int_eq(jobs_after_firing(store, 1000, next_period), 1);
    ck_assert_int_eq(jobs_after_firing(store, 1999, next_period), 1);
    ck_assert_int_eq(jobs_after_firing(store, 9000, next_period), 2);
    ck_assert_int_eq(jobs_after_firing(store, 9000, next_period), 2);
}
END_TEST

START_TEST(of_two_machines_one_fires)
{
    g_autoptr(Store) store = fixture_store();
    rival = fixture_store_again();
    ck_assert(add(store, "sound", NULL, NULL));
    ck_assert_int_eq(jobs_after_firing(store, PERIOD, next_period_too_late), 1);
    store_free(rival);
}
END_TEST

START_TEST(a_pin_takes_its_schedules_with_it)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(json_object) pin =
        pin_add(store, (User){ "ana" }, &(SavedQuery){ "shop", "One?", "SELECT 1" }, &(PinChange){ 0 }, NULL);
    const char *id = json_get_string(pin, "id");
    ck_assert(add(store, "sound", id, NULL));
    ck_assert(!pin_delete(store, "ben", id, NULL));
    ck_assert(pin_delete(store, "ana", id, NULL));
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM schedules"), 0);
}
END_TEST

START_TEST(pins_and_schedules_have_their_limits)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(StoreTransaction) one_sync = store_begin(store, NULL);
    for (int i = 0; i < SCHEDULES_MAX; i++)
        ck_assert(add(store, "sound", NULL, NULL));
    g_autoptr(GError) error = NULL;
    ck_assert(!add(store, "sound", NULL, &error) && error_is(error, ERROR_CONFLICT));

    for (int i = 0; i <= PINS_MAX; i++) {
        g_autofree char *sql = g_strdup_printf("SELECT %d", i);
        g_autoptr(json_object) pin =
            pin_add(store, (User){ 0 }, &(SavedQuery){ "shop", "Which?", sql }, &(PinChange){ 0 }, NULL);
        ck_assert_int_eq(pin != NULL, i < PINS_MAX);
    }
}
END_TEST

UNIT_CASE(schedules)
{
    tcase_add_test(tests, each_due_time_fires_once_and_missed_ones_count_as_one);
    tcase_add_test(tests, of_two_machines_one_fires);
    tcase_add_test(tests, a_pin_takes_its_schedules_with_it);
    tcase_add_test(tests, pins_and_schedules_have_their_limits);
}
