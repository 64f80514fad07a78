#include <pthread.h>
#include <unistd.h>

#include "store/fixture.h"
#include "store/queue/lease.h"
#include "store/queue/wakeup.h"
#include "unit.h"

#define LONG_LEASE 600
#define LAPSED_LEASE 0

static const Viewer ana = { "ana" };
static const Viewer ben = { "ben" };
static const Viewer admin = { "root", TRUE };

static char *
add(Store *store, const char *key)
{
    g_autoptr(GError) error = NULL;
    char *id = queue_add(store, &(NewJob){ "work", "ana", "{\"a\":1,\"b\":2}", key }, NULL, &error);
    assert_no_error(error);
    return id;
}

static Job *
claim(Store *store, double seconds)
{
    g_autoptr(GError) error = NULL;
    Job *job = lease_claim(store, NULL, seconds, &error);
    assert_no_error(error);
    return job;
}

static void
settle(Store *store, const Job *job, JobOutcome outcome)
{
    g_autoptr(GError) error = NULL;
    lease_finish(store, job, &outcome, &error);
    assert_no_error(error);
}

static char *
shown(Store *store, Viewer viewer, const char *id)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) job = queue_get(store, viewer, id, &error);
    assert_no_error(error);
    return g_strdup(json_text(job));
}

static const struct {
    NewJob job;
    gboolean repeated;
    gboolean conflicts;
} later_jobs[] = {
    { { "work", "ana", "{ \"b\": 2, \"a\": 1 }", "key" }, .repeated = TRUE },
    { { "work", "ana", "{\"a\":1,\"b\":3}", "key" }, .conflicts = TRUE },
    { { "other", "ana", "{\"a\":1,\"b\":2}", "key" }, .conflicts = TRUE },
    { { "work", "ben", "{\"a\":1,\"b\":2}", "key" } },
    { { "work", NULL, "{\"a\":1,\"b\":2}", "key" } },
    { { "work", "ana", "{\"a\":1,\"b\":2}" } },
    { { "work", "ana", "{\"a\":1,\"b\":2}", .coalesce = TRUE }, .repeated = TRUE },
    { { "work", "ana", "{}", .coalesce = TRUE } },
};

START_TEST(a_key_stands_for_one_job_of_one_owner)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *first = add(store, "key");
    g_autoptr(GError) error = NULL;
    gboolean repeated = FALSE;
    g_autofree char *second = queue_add(store, &later_jobs[_i].job, &repeated, &error);
    ck_assert_int_eq(error_is(error, ERROR_CONFLICT), later_jobs[_i].conflicts);
    ck_assert_int_eq(second == NULL, later_jobs[_i].conflicts);
    ck_assert_int_eq(second != NULL && repeated, later_jobs[_i].repeated);
    ck_assert_int_eq(g_strcmp0(first, second) == 0, later_jobs[_i].repeated);
}
END_TEST

START_TEST(a_lapsed_lease_is_fenced_off_and_its_steps_stand)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *id = add(store, NULL);
    g_autoptr(Job) stale = claim(store, LAPSED_LEASE);
    ck_assert(lease_keep_step(store, stale, "first", "1.50", NULL));
    g_autoptr(Job) fresh = claim(store, LONG_LEASE);
    ck_assert_uint_eq(fresh->attempts, 2);
    ck_assert_ptr_null(claim(store, LONG_LEASE));

    g_autoptr(GError) error = NULL;
    ck_assert(!lease_check(store, stale, &error) && error_is(error, ERROR_CANCELLED));
    ck_assert(!lease_renew(store, stale, LONG_LEASE, NULL));
    ck_assert(!lease_keep_step(store, stale, "second", "2", NULL));
    ck_assert(!lease_finish(store, stale, &(JobOutcome){ JOB_DEAD }, NULL));
    ck_assert(!lease_discard(store, stale, NULL));

    g_autofree char *step = lease_recall_step(store, fresh, "first", NULL);
    ck_assert_str_eq(step, "1.50");
    ck_assert_ptr_null(lease_recall_step(store, fresh, "second", NULL));
    settle(store, fresh, (JobOutcome){ JOB_SUCCEEDED, .result = "[1.50,1e400]" });
    g_autofree char *job = shown(store, ana, id);
    assert_contains(job, "\"result\":[1.50,1e400],\"steps\":[]");
}
END_TEST

START_TEST(renewal_and_a_pause_each_hold_off_a_claim)
{
    g_autoptr(Store) store = fixture_store();
    g_free(add(store, NULL));
    ck_assert(lease_seconds_to_wait(store, 5, NULL) == 0);
    g_autoptr(Job) job = claim(store, LAPSED_LEASE);
    ck_assert(lease_renew(store, job, LONG_LEASE, NULL));
    ck_assert_ptr_null(claim(store, LONG_LEASE));

    settle(store, job, (JobOutcome){ JOB_QUEUED, .uncounted = TRUE });
    g_autoptr(Job) again = claim(store, LONG_LEASE);
    ck_assert_uint_eq(again->attempts, 1);
    settle(store, again, (JobOutcome){ JOB_QUEUED, .pause = LONG_LEASE });
    ck_assert_ptr_null(claim(store, LONG_LEASE));
    ck_assert(lease_seconds_to_wait(store, 5, NULL) == 5);
}
END_TEST

START_TEST(a_cancelled_job_stays_so_until_it_is_retried)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *id = add(store, NULL);
    g_autoptr(Job) job = claim(store, LAPSED_LEASE);
    ck_assert(!queue_retry(store, ana, id, NULL));
    ck_assert(queue_cancel(store, ana, id, NULL) && queue_cancel(store, ana, id, NULL));
    ck_assert_ptr_null(claim(store, LONG_LEASE));

    ck_assert(queue_retry(store, ana, id, NULL));
    g_autoptr(Job) again = claim(store, LONG_LEASE);
    ck_assert_uint_eq(again->attempts, 1);
    ck_assert(!lease_check(store, job, NULL));
    settle(store, again, (JobOutcome){ JOB_SUCCEEDED });
    g_autoptr(GError) error = NULL;
    ck_assert(!queue_cancel(store, ana, id, &error) && error_is(error, ERROR_CONFLICT));
}
END_TEST

START_TEST(a_job_is_its_owners_and_so_is_its_result)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *id = add(store, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert(!queue_cancel(store, ben, id, &error) && error_is(error, ERROR_NOT_FOUND));
    ck_assert_ptr_null(queue_get(store, ben, id, NULL));
    g_autoptr(json_object) none = queue_list(store, ben, NULL, NULL, 10, NULL);
    ck_assert_str_eq(json_text(none), "[]");

    g_autoptr(Job) job = claim(store, LONG_LEASE);
    ck_assert(lease_keep_step(store, job, "step", "\"private\"", NULL));
    settle(store, job, (JobOutcome){ JOB_DEAD, .result = "\"private\"" });
    ck_assert(!queue_retry(store, ben, id, NULL));
    g_autofree char *seen = shown(store, admin, id);
    assert_contains(seen, "\"result\":null,\"steps\":[{\"name\":\"step\",\"result\":null}]");
    ck_assert(queue_retry(store, admin, id, NULL));
}
END_TEST

START_TEST(pages_list_each_job_once)
{
    g_autoptr(Store) store = fixture_store();
    for (int i = 0; i < 5; i++)
        g_free(add(store, NULL));
    ck_assert(store_execute(store, "UPDATE jobs SET created_at = 1", STORE_NO_ARGS, NULL));
    g_autoptr(json_object) all = queue_list_all(store, JOB_QUEUED, 10, NULL);
    g_autoptr(json_object) page =
        queue_list(store, ana, "queued", json_get_string(json_at(all, 1), "id"), 2, NULL);
    ck_assert_uint_eq(json_length(all), 5);
    ck_assert_uint_eq(json_length(page), 2);
    ck_assert(json_object_equal(json_at(page, 0), json_at(all, 2)));
    ck_assert_str_eq(json_get_string(json_at(page, 0), "created_at"), "1970-01-01T00:00:00.001Z");
}
END_TEST

START_TEST(ended_jobs_are_tallied_and_in_time_pruned)
{
    g_autoptr(Store) store = fixture_store();
    for (int ms = 10; ms <= 40; ms += 10) {
        g_autofree char *id = add(store, NULL);
        g_autoptr(Job) job = claim(store, LONG_LEASE);
        settle(store, job, (JobOutcome){ ms < 40 ? JOB_SUCCEEDED : JOB_DEAD });
        ck_assert(store_execute(store, "UPDATE jobs SET finished_at = $2, created_at = $2 - $3 WHERE id = $1",
                                STORE_ARGS(id, store_now() - 100000, ms), NULL));
    }
    g_free(add(store, NULL));
    g_autoptr(json_object) tally = queue_tally(store, 1000, NULL);
    ck_assert_str_eq(json_text(tally),
                     "[{\"workflow\":\"work\",\"queued\":1,\"running\":0,\"succeeded\":3,"
                     "\"dead\":1,\"cancelled\":0,\"p50_ms\":20,\"p95_ms\":30,\"p99_ms\":30}]");
    ck_assert_int_eq(queue_prune(store, 1000, NULL), 0);
    ck_assert_int_eq(queue_prune(store, 10, NULL), 4);
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM jobs"), 1);
}
END_TEST

static void *
claim_all(void *store)
{
    for (Job *job; (job = lease_claim(store, NULL, LONG_LEASE, NULL)) != NULL;)
        job_free(job);
    return NULL;
}

START_TEST(rival_machines_claim_each_job_once)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(Store) rival = fixture_store_again();
    for (int i = 0; i < 40; i++)
        g_free(add(store, NULL));
    pthread_t threads[4];
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
        pthread_create(&threads[i], NULL, claim_all, i % 2 == 0 ? store : rival);
    for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
        pthread_join(threads[i], NULL);
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM jobs WHERE lease = 1"), 40);
}
END_TEST

START_TEST(a_new_job_rings_the_bell)
{
    g_autoptr(Store) store = fixture_store();
    int wakeup = wakeup_listen(store, NULL);
    Deadline now = deadline_within(DEADLINE_NONE, 0);
    g_free(add(store, NULL));
    ck_assert_int_eq(wakeup_wait(wakeup, now), WAIT_READY);
    ck_assert_int_eq(wakeup_wait(wakeup, now), WAIT_TIMED_OUT);
    close(wakeup);
}
END_TEST

UNIT_CASE(queue)
{
    unit_add_table(tests, a_key_stands_for_one_job_of_one_owner, later_jobs);
    tcase_add_test(tests, a_lapsed_lease_is_fenced_off_and_its_steps_stand);
    tcase_add_test(tests, renewal_and_a_pause_each_hold_off_a_claim);
    tcase_add_test(tests, a_cancelled_job_stays_so_until_it_is_retried);
    tcase_add_test(tests, a_job_is_its_owners_and_so_is_its_result);
    tcase_add_test(tests, pages_list_each_job_once);
    tcase_add_test(tests, ended_jobs_are_tallied_and_in_time_pruned);
    tcase_add_test(tests, rival_machines_claim_each_job_once);
    tcase_add_test(tests, a_new_job_rings_the_bell);
}
