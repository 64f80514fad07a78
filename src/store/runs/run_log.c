/* The thread that writes the records of runs, and deletes them when they expire. */
#include <pthread.h>

#include "base/deadline.h"
#include "base/thread.h"
#include "shm/counters.h"
#include "store/runs/run_table.h"

#define BATCH_SECONDS 0.1
#define RETRY_SECONDS 2.0
#define EXPIRY_SECONDS 60.0
/*
 * Limits on the records that wait to be written. Above the first, new ones lose their details; above the
 * second, they are dropped.
 */
#define BYTES_WITH_DETAILS (8 << 20)
#define MOST_BYTES (16 << 20)

struct RunLog {
    Store *store;
    Shm *shm;
    const ServerSettings *settings;
    const SqlRedactor *redactor;
    Thread writer;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    GPtrArray *waiting; /* RunRecord */
    gsize bytes;        /* of those, and of the batch being written */
    guint dropped;      /* since that was last logged */
    gboolean closing;
};

gboolean
runs_add(RunLog *log, const RunRecord *record)
{
    RunRecord brief = *record;
    brief.details = NULL;
    g_autoptr(RunRecord) copy = run_record_copy(record);

    pthread_mutex_lock(&log->lock);
    if (log->bytes > BYTES_WITH_DETAILS && copy->details != NULL) {
        g_free(copy);
        copy = run_record_copy(&brief);
    }
    gboolean fits = log->bytes <= MOST_BYTES;
    log->dropped += !fits;
    if (fits) {
        log->bytes += run_record_size(copy);
        g_ptr_array_add(log->waiting, g_steal_pointer(&copy));
        if (log->waiting->len == 1)
            pthread_cond_signal(&log->changed);
    }
    pthread_mutex_unlock(&log->lock);
    return fits;
}

/*
 * Sleeps for `seconds`, or until the log is closing or, if `for_work`, a record is waiting. FALSE if it is
 * closing.
 */
static gboolean
wait_for_records(RunLog *log, double seconds, gboolean for_work)
{
    gint64 at = deadline_within(DEADLINE_NONE, seconds).at;
    struct timespec limit = { at / G_USEC_PER_SEC, at % G_USEC_PER_SEC * 1000 };
    pthread_mutex_lock(&log->lock);
    while (!log->closing && !(for_work && log->waiting->len > 0) &&
           pthread_cond_clockwait(&log->changed, &log->lock, CLOCK_MONOTONIC, &limit) == 0)
        continue;
    gboolean open = !log->closing;
    pthread_mutex_unlock(&log->lock);
    return open;
}

/*
 * Adds the waiting records to `batch` and writes it. If the store fails, they stay in `batch` for the next
 * try.
 */
static void
write_batch(RunLog *log, GPtrArray *batch)
{
    pthread_mutex_lock(&log->lock);
    g_ptr_array_extend_and_steal(batch, log->waiting);
    log->waiting = g_ptr_array_new();
    gsize bytes = log->bytes;
    guint dropped = log->dropped;
    log->dropped = 0;
    pthread_mutex_unlock(&log->lock);

    if (dropped > 0)
        log_error("%u runs were left unrecorded, for the store is too far behind", dropped);
    g_autoptr(GError) error = NULL;
    if (batch->len > 0 && !runs_insert(log->store, batch, log->settings->objective, log->redactor, &error)) {
        log_error("cannot record %u runs: %s", batch->len, error->message);
        return;
    }
    g_ptr_array_set_size(batch, 0);
    pthread_mutex_lock(&log->lock);
    log->bytes -= bytes;
    pthread_mutex_unlock(&log->lock);
}

/* Deletes some expired records, and says whether more may be left. One process does this for all. */
static gboolean
expire(const RunLog *log, gboolean unfinished)
{
    if (!unfinished && !shm_at_most_every(log->shm, "runs expire", EXPIRY_SECONDS))
        return FALSE;
    g_autoptr(GError) error = NULL;
    gint64 deleted = runs_expire(log->store, log->settings, &error);
    if (deleted < 0)
        log_warning("cannot delete old runs: %s", error->message);
    return deleted >= RUNS_SLICE;
}

static void *
keep_writing(void *data)
{
    RunLog *log = data;
    g_autoptr(GPtrArray) batch = g_ptr_array_new_with_free_func(g_free);
    gboolean expiring = FALSE;
    for (gboolean open = TRUE; open;) {
        gboolean failed = batch->len > 0;
        open = (failed || expiring || wait_for_records(log, EXPIRY_SECONDS, TRUE)) &&
               wait_for_records(log, failed ? RETRY_SECONDS : BATCH_SECONDS, FALSE);
        /* A command that recorded no run must not open the store at all. */
        if (!open && !failed && log->waiting->len == 0)
            break;
        write_batch(log, batch);
        expiring = batch->len == 0 && expire(log, expiring);
    }
    return NULL;
}

RunLog *
runs_open(Store *store, Shm *shm, const ServerSettings *settings, const SqlRedactor *redactor, GError **error)
{
    RunLog *log = g_new(RunLog, 1);
    *log = (RunLog){ store,
                     shm,
                     settings,
                     redactor,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER,
                     .waiting = g_ptr_array_new() };
    int failure = thread_start(&log->writer, keep_writing, log);
    if (failure == 0)
        return log;
    g_ptr_array_unref(log->waiting);
    g_free(log);
    return fail_null(error, ERROR_INTERNAL, "cannot start a thread: %s", g_strerror(failure));
}

void
runs_close(RunLog *log)
{
    pthread_mutex_lock(&log->lock);
    log->closing = TRUE;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);
    thread_join(&log->writer);
    g_ptr_array_unref(log->waiting);
    g_free(log);
}
