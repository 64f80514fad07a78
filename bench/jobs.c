/*
 * How many jobs a second the queue takes in and runs, and how soon an idle runner ends a new one. Each job
 * runs a pinned query on a small SQLite source. Usage: bench/jobs [STORE_URL], for an empty PostgreSQL
 * database.
 */
#include <pthread.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/parallel.h"
#include "jobs/runner.h"
#include "scratch.h"
#include "store/boards/pins.h"
#include "store/queue/queue.h"

#define JOBS 2000
#define LONE_JOBS 100
#define IDLE_MICROSECONDS 30000
#define POLL_MICROSECONDS 20000

typedef struct {
    Services *services;
    NewJob job;
    int ends[2];
} Bench;

static void
add_job(guint index G_GNUC_UNUSED, gpointer data)
{
    const Bench *bench = data;
    g_autoptr(GError) error = NULL;
    g_free(queue_add(bench->services->store, &bench->job, NULL, &error));
    g_assert_no_error(error);
}

static void *
run(void *data)
{
    const Bench *bench = data;
    runner_run(bench->services, (Deadline){ .at = G_MAXINT64, .client_fd = bench->ends[0] });
    return NULL;
}

/* The tally, once `count` jobs have succeeded. */
static json_object *
await_tally(Store *store, gint64 count)
{
    for (gboolean waiting = TRUE; waiting; g_usleep(POLL_MICROSECONDS)) {
        g_autoptr(StoreRows) rows =
            store_query(store, "SELECT 1 FROM jobs WHERE due_at IS NOT NULL LIMIT 1", STORE_NO_ARGS, NULL);
        waiting = store_next(rows);
    }
    g_autoptr(json_object) tally = queue_tally(store, G_MAXINT, NULL);
    g_assert_cmpint(json_get_int(json_at(tally, 0), "succeeded"), ==, count);
    return json_object_get(json_at(tally, 0));
}

static void
measure(Bench *bench)
{
    Store *store = bench->services->store;
    puts("\n| The job queue | Result |\n|---|---|");
    gint64 began = g_get_monotonic_time();
    parallel_each(JOBS, add_job, bench);
    printf("| Jobs added, by %d threads | %.0f a second |\n", PARALLEL_THREADS,
           JOBS * 1000 / elapsed_ms(began));

    pthread_t runner;
    socketpair(AF_UNIX, SOCK_STREAM, 0, bench->ends);
    began = g_get_monotonic_time();
    pthread_create(&runner, NULL, run, bench);
    json_object_put(await_tally(store, JOBS));
    printf("| Jobs run, by %u threads | %.0f a second |\n", bench->services->settings->jobs.threads,
           JOBS * 1000 / elapsed_ms(began));

    while (queue_prune(store, 0, NULL) > 0)
        continue;
    for (guint i = 0; i < LONE_JOBS; i++) {
        g_usleep(IDLE_MICROSECONDS);
        add_job(i, bench);
    }
    g_autoptr(json_object) tally = await_tally(store, LONE_JOBS);
    printf("| A lone job, from being added to its end | median %" G_GINT64_FORMAT " ms, p95 %" G_GINT64_FORMAT
           " ms |\n",
           json_get_int(tally, "p50_ms"), json_get_int(tally, "p95_ms"));
    close(bench->ends[1]);
    pthread_join(runner, NULL);
}

int
main(int argc, char **argv)
{
    g_autoptr(Scratch) scratch = scratch_new(
        "CREATE TABLE orders (id INTEGER PRIMARY KEY); INSERT INTO orders VALUES (1), (2);", "# Shop");
    scratch->settings->server.store = argc > 1 ? g_strdup(argv[1]) : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Services) services = services_open(scratch->settings, &error);
    g_assert_no_error(error);

    const SavedQuery count = { scratch->registry->source->head.name, "How many?",
                               "SELECT COUNT(*) FROM orders" };
    g_autoptr(json_object) pin = pin_add(services->store, (User){ 0 }, &count, &(PinChange){ 0 }, &error);
    g_assert_no_error(error);
    g_autofree char *input = g_strdup_printf("{\"pin\":\"%s\"}", json_get_string(pin, "id"));
    measure(&(Bench){ services, { "askPinned", NULL, input } });
    return 0;
}
