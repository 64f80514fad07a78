#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/conn_limit.h"
#include "db/conn_pool.h"
#include "db/fixture.h"
#include "db/pool.h"

#define CONNECTIONS 2
#define POOLS 3
#define THREADS 12
#define TASKS_EACH 25

static ConnPool *
new_conn_pool(const Fixture *fixture, double idle_seconds)
{
    return conn_pool_new(fixture->settings->server.state, fixture->settings->sources->pdata[0], idle_seconds);
}

static guint
count_descriptors(void)
{
    g_autoptr(GDir) folder = g_dir_open("/proc/self/fd", 0, NULL);
    guint count = 0;
    while (g_dir_read_name(folder) != NULL)
        count++;
    return count;
}

typedef struct {
    DbPool *pool;
    int *running;
} Crowd;

static gboolean
stay_within_limit(DbConn *conn G_GNUC_UNUSED, Deadline deadline G_GNUC_UNUSED, gpointer data,
                  GError **error G_GNUC_UNUSED)
{
    int *running = data;
    ck_assert_int_lt(g_atomic_int_add(running, 1), CONNECTIONS);
    g_usleep(200);
    g_atomic_int_add(running, -1);
    return TRUE;
}

static void *
run_tasks(void *data)
{
    Crowd *crowd = data;
    for (int i = 0; i < TASKS_EACH; i++)
        ck_assert(
            pool_run(crowd->pool, &(PoolTask){ stay_within_limit, crowd->running, 30 }, DEADLINE_NONE, NULL));
    return NULL;
}

START_TEST(pools_share_one_limit_and_all_are_served)
{
    g_autoptr(Fixture) fixture = fixture_new("", "connections = " G_STRINGIFY(CONNECTIONS));
    int running = 0;
    Crowd crowds[POOLS];
    pthread_t threads[THREADS];
    for (int i = 0; i < POOLS; i++)
        crowds[i] = (Crowd){ fixture_new_pool(fixture), &running };
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, run_tasks, &crowds[i % POOLS]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < POOLS; i++)
        db_pool_free(crowds[i].pool);
}
END_TEST

START_TEST(idle_connection_gives_way_to_another_pool)
{
    g_autoptr(Fixture) fixture = fixture_new("", "connections = 1\ntimeout = 5");
    g_autoptr(DbPool) other = fixture_new_pool(fixture);
    for (int i = 0; i < 4; i++)
        assert_rows(i % 2 == 0 ? fixture->pool : other, "SELECT 1", "[[1]]");
}
END_TEST

START_TEST(killed_process_frees_its_slot)
{
    g_autoptr(Fixture) fixture = fixture_new("", "connections = 1");
    pid_t child = fork();
    if (child == 0) {
        Loan loan;
        conn_pool_borrow(new_conn_pool(fixture, 1), DEADLINE_NONE, &loan, NULL);
        raise(SIGSTOP);
    }
    waitpid(child, NULL, WUNTRACED);
    g_autoptr(GError) error = NULL;
    g_autoptr(Rows) rows =
        run_unguarded(fixture->pool, "SELECT 1", (DbLimits){ 1, 100, 0.02 }, DEADLINE_NONE, &error);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);

    ck_assert(error_is(error, ERROR_BUSY));
    assert_rows(fixture->pool, "SELECT 1", "[[1]]");
}
END_TEST

START_TEST(last_free_slot_is_left_for_whoever_came_first)
{
    g_autofree char *folder = unit_folder();
    ConnLimit *early = conn_limit_new(folder, "a/b", 2);
    ConnLimit *late = conn_limit_new(folder, "a/b", 2);
    ck_assert(conn_limit_open(early, NULL) && conn_limit_open(late, NULL));
    guint first = 0;
    guint last = 0;

    conn_limit_join_queue(early, 100);
    ck_assert(conn_limit_take(late, 200, &first));
    ck_assert(!conn_limit_take(late, 200, &last));
    ck_assert(!conn_limit_is_wanted(late, 200));
    ck_assert(conn_limit_take(late, 50, &last));
    ck_assert(conn_limit_is_wanted(late, 200));
    conn_limit_leave_queue(early);
    ck_assert(!conn_limit_is_wanted(late, 200));

    conn_limit_release(late, first);
    conn_limit_release(late, last);
    conn_limit_free(early);
    conn_limit_free(late);
}
END_TEST

static void
close_nothing(DbConn *conn G_GNUC_UNUSED)
{
}

START_TEST(source_left_alone_holds_no_descriptor)
{
    g_autoptr(Fixture) fixture = fixture_new("", "");
    guint before = count_descriptors();
    g_autoptr(Schema) schema = db_describe(fixture->pool, DEADLINE_NONE, NULL);
    ck_assert_uint_eq(count_descriptors(), before);

    ConnPool *connections = new_conn_pool(fixture, 0.01);
    DbConn conn = { &(DbDriver){ .close = close_nothing } };
    Loan loan;
    ck_assert(conn_pool_borrow(connections, DEADLINE_NONE, &loan, NULL));
    ck_assert_uint_gt(count_descriptors(), before);
    conn_pool_return(connections, (Loan){ loan.slot, &conn });
    while (count_descriptors() > before) /* Check's own time limit fails it */
        g_usleep(2000);
    conn_pool_free(connections);
}
END_TEST

static gboolean
lose_connection(DbConn *conn, Deadline deadline G_GNUC_UNUSED, gpointer data, GError **error)
{
    ck_assert(!conn->broken);
    conn->broken = TRUE;
    ++*(int *)data;
    return fail_with(error, ERROR_SOURCE, "lost");
}

START_TEST(lost_connection_is_replaced_once_unless_rows_went_out)
{
    g_autoptr(Fixture) fixture = fixture_new("", "connections = 1");
    int attempts = 0;
    gboolean past_retrying = _i;
    ck_assert(!pool_run(fixture->pool, &(PoolTask){ lose_connection, &attempts, 30, &past_retrying },
                        DEADLINE_NONE, NULL));
    ck_assert_int_eq(attempts, past_retrying ? 1 : 2);
    assert_rows(fixture->pool, "SELECT 1", "[[1]]");
}
END_TEST

START_TEST(unusable_state_folder_is_named)
{
    g_autoptr(Fixture) fixture = fixture_new("", "");
    ck_assert(g_file_set_contents(fixture->settings->server.state, "", 0, NULL));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(db_describe(fixture->pool, DEADLINE_NONE, &error));
    assert_contains(error->message, "state/connections: Not a directory");
}
END_TEST

UNIT_CASE(pool)
{
    tcase_add_test(tests, pools_share_one_limit_and_all_are_served);
    tcase_add_test(tests, idle_connection_gives_way_to_another_pool);
    tcase_add_test(tests, killed_process_frees_its_slot);
    tcase_add_test(tests, last_free_slot_is_left_for_whoever_came_first);
    tcase_add_test(tests, source_left_alone_holds_no_descriptor);
    tcase_add_loop_test(tests, lost_connection_is_replaced_once_unless_rows_went_out, FALSE, TRUE + 1);
    tcase_add_test(tests, unusable_state_folder_is_named);
}
