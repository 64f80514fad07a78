#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "fixture.h"
#include "shm/counters.h"
#include "shm/segment.h"
#include "unit.h"

#define CROWD 1000

typedef struct {
    Shm *shm;
    CacheKey key;
    pthread_t thread;
    FlightResult result;
    GString *got;
} Waiter;

static void *
wait_or_lead(void *data)
{
    Waiter *waiter = data;
    waiter->result = flight_join(waiter->shm, waiter->key, DEADLINE_NONE, waiter->got);
    if (waiter->result == FLIGHT_LEAD)
        flight_land(waiter->shm, waiter->key, NULL, 0);
    return NULL;
}

static gboolean
is_awaited(Shm *shm, CacheKey key)
{
    FlightGroup *group = &shm->segment->flight_groups[cache_key_number(key) % FLIGHT_GROUPS];
    gboolean awaited = FALSE;
    segment_lock(&group->lock);
    for (gsize i = 0; i < FLIGHTS_PER_GROUP; i++)
        awaited |= cache_key_equal(group->flights[i].key, key) && group->flights[i].awaited;
    pthread_mutex_unlock(&group->lock);
    return awaited;
}

static void
start_waiter(Waiter *waiter, Shm *shm, guint number)
{
    *waiter = (Waiter){ shm, fixture_key(shm, number), .got = g_string_new(NULL) };
    ck_assert_int_eq(pthread_create(&waiter->thread, NULL, wait_or_lead, waiter), 0);
}

static void
until_awaited(Shm *shm, guint number)
{
    while (!is_awaited(shm, fixture_key(shm, number)))
        g_usleep(100);
}

static void
expect_of_waiter(Waiter *waiter, FlightResult result, const char *got)
{
    pthread_join(waiter->thread, NULL);
    ck_assert_int_eq(waiter->result, result);
    ck_assert_str_eq(waiter->got->str, got);
    g_string_free(waiter->got, TRUE);
}

static void
lead(Shm *shm, guint number)
{
    ck_assert_int_eq(flight_join(shm, fixture_key(shm, number), DEADLINE_NONE, NULL), FLIGHT_LEAD);
}

START_TEST(a_thousand_flights_each_reach_their_own_waiter)
{
    g_autoptr(Shm) shm = fixture_shm(64);
    g_autofree Waiter *waiters = g_new(Waiter, CROWD);
    for (guint i = 0; i < CROWD; i++) {
        lead(shm, i);
        start_waiter(&waiters[i], shm, i);
    }
    for (guint i = 0; i < CROWD; i++) {
        g_autofree char *result = g_strdup_printf("result %u", i);
        until_awaited(shm, i);
        flight_land(shm, waiters[i].key, result, strlen(result));
    }
    for (guint i = 0; i < CROWD; i++) {
        g_autofree char *result = g_strdup_printf("result %u", i);
        expect_of_waiter(&waiters[i], FLIGHT_SHARED, result);
    }

    ck_assert(!cache_get(shm, fixture_key(shm, 0), NULL));
    lead(shm, 0);
    flight_land(shm, fixture_key(shm, 0), NULL, 0);
}
END_TEST

START_TEST(a_waiter_leads_if_the_result_is_missing_or_too_large)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    gsize length = cache_max_length(shm) + 1;
    g_autofree char *result = _i == 0 ? NULL : g_strnfill(length, 'x');
    Waiter waiter;
    lead(shm, 1);
    start_waiter(&waiter, shm, 1);
    until_awaited(shm, 1);
    flight_land(shm, waiter.key, result, length);
    expect_of_waiter(&waiter, FLIGHT_LEAD, "");
}
END_TEST

START_TEST(a_waiter_leads_if_the_leader_is_killed)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    _Atomic gint64 *leading = shm_counter(shm, "leading");
    pid_t leader = fork();
    if (leader == 0) {
        *leading = flight_join(shm, fixture_key(shm, 1), DEADLINE_NONE, NULL) == FLIGHT_LEAD;
        pause();
    }
    while (!*leading)
        g_usleep(100);

    Waiter waiter;
    start_waiter(&waiter, shm, 1);
    until_awaited(shm, 1);
    flight_land(shm, waiter.key, "not the leader's", strlen("not the leader's"));
    fixture_kill(leader);
    expect_of_waiter(&waiter, FLIGHT_LEAD, "");
}
END_TEST

START_TEST(a_waiter_minds_its_deadline_and_its_client)
{
    g_autoptr(Shm) shm = fixture_shm(1);
    CacheKey key = fixture_key(shm, 1);
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    Deadline patient = { G_MAXINT64, ends[0] };
    lead(shm, 1);
    ck_assert_int_eq(flight_join(shm, key, deadline_within(patient, 0.01), NULL), FLIGHT_TIMED_OUT);
    close(ends[1]);
    ck_assert_int_eq(flight_join(shm, key, patient, NULL), FLIGHT_CANCELLED);
    flight_land(shm, key, NULL, 0);
}
END_TEST

UNIT_CASE(flight)
{
    tcase_add_test(tests, a_thousand_flights_each_reach_their_own_waiter);
    tcase_add_loop_test(tests, a_waiter_leads_if_the_result_is_missing_or_too_large, 0, 2);
    tcase_add_test(tests, a_waiter_leads_if_the_leader_is_killed);
    tcase_add_test(tests, a_waiter_minds_its_deadline_and_its_client);
}
