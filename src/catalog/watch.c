#include "catalog/watch.h"

#include <errno.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/thread.h"
#include "catalog/digest.h"
#include "shm/counters.h"

#define MS G_TIME_SPAN_MILLISECOND
#define SECOND G_TIME_SPAN_SECOND

/* "Patience" is how long after a reading began a caller still waits for it. */
#define ROUTINE_PATIENCE (250 * MS) /* when the last outcome is probably still right */
#define CHANGE_PATIENCE (2 * SECOND)
#define FIRST_PATIENCE (10 * SECOND) /* or the source's timeout, if that is longer */
#define MAX_PATIENT_CALLERS 16
#define CLIENT_CHECK_PAUSE (50 * MS)

#define READ_SECONDS 60 /* or the source's timeout, if that is longer */
#define FIRST_RETRY_PAUSE (250 * MS)
#define RETRY_PAUSE (5 * SECOND)

/*
 * A limit on rechecks, over all processes: a burst of a few, then one per pause. Slow readings lengthen the
 * pause.
 */
#define RECHECK_BURST 4
#define RECHECK_PAUSE (250 * MS)
#define RECHECK_PAUSE_PER_READING 4
#define RECHECK_PATIENCE_SECONDS 1.0
#define RECHECK_POLL_SECONDS 0.02

struct Watch {
    const SourceSettings *source;
    DbPool *pool;
    int stop[2]; /* a socket pair, open while `busy`; shutting stop[1] down cancels the reading */

    /* Shared with other processes. Times are on the monotonic clock. */
    _Atomic gint64 *announced;    /* the schema's version: the start of the latest digest */
    _Atomic gint64 *last_read;    /* when the last finished reading began */
    _Atomic gint64 *next_recheck; /* when a full burst of rechecks will be allowed again */
    _Atomic gint64 own_counters[3];

    pthread_mutex_t lock;
    pthread_cond_t finished;
    Thread reader;
    SchemaSnapshot *snapshot;
    GError *failure; /* of the last attempt */
    gboolean busy;
    guint waiters;
    gint64 began;
    gint64 took;
    gint64 due;
    gint64 known_version;   /* the version announced when the last finished reading began */
    gint64 pending_version; /* the version announced when the running one began */
};

SchemaSnapshot *
snapshot_ref(SchemaSnapshot *snapshot)
{
    return g_atomic_rc_box_acquire(snapshot);
}

static void
snapshot_clear(gpointer data)
{
    SchemaSnapshot *snapshot = data;
    schema_free(snapshot->schema);
    g_free(snapshot->digest);
}

void
snapshot_unref(SchemaSnapshot *snapshot)
{
    g_atomic_rc_box_release_full(snapshot, snapshot_clear);
}

_Atomic gint64 *
watch_counter(const SourceSettings *source, Shm *shm, const char *purpose, _Atomic gint64 *own)
{
    if (source->upload_version != NULL)
        return own;
    g_autofree char *digest = source_digest(source);
    g_autofree char *name = g_strdup_printf("source.%.16s.%s", digest, purpose);
    return shm_counter(shm, name);
}

Watch *
watch_new(const SourceSettings *source, DbPool *pool, Shm *shm)
{
    Watch *watch = g_new0(Watch, 1);
    watch->source = source;
    watch->pool = pool;
    watch->announced = watch_counter(source, shm, "schema", &watch->own_counters[0]);
    watch->last_read = watch_counter(source, shm, "read", &watch->own_counters[1]);
    watch->next_recheck = watch_counter(source, shm, "recheck", &watch->own_counters[2]);
    pthread_mutex_init(&watch->lock, NULL);
    pthread_cond_init(&watch->finished, NULL);
    return watch;
}

void
watch_free(Watch *watch)
{
    pthread_mutex_lock(&watch->lock);
    if (watch->busy)
        shutdown(watch->stop[1], SHUT_RDWR);
    pthread_mutex_unlock(&watch->lock);
    thread_join(&watch->reader);

    pthread_cond_destroy(&watch->finished);
    pthread_mutex_destroy(&watch->lock);
    g_clear_pointer(&watch->snapshot, snapshot_unref);
    g_clear_error(&watch->failure);
    g_free(watch);
}

/*
 * Tells other processes the new version. If one announced another meanwhile, that stays: it may be a later
 * change.
 */
static void
announce(Watch *watch)
{
    g_autofree char *start = g_strndup(watch->snapshot->digest, 15);
    gint64 found = g_ascii_strtoll(start, NULL, 16);
    gint64 standing = watch->known_version;
    if (atomic_compare_exchange_strong(watch->announced, &standing, found) || standing == found)
        watch->known_version = found;
}

static void
note_reading(Watch *watch, SchemaSnapshot *snapshot)
{
    if (watch->snapshot == NULL || !g_str_equal(snapshot->digest, watch->snapshot->digest)) {
        g_clear_pointer(&watch->snapshot, snapshot_unref);
        watch->snapshot = snapshot_ref(snapshot);
        announce(watch);
    }
    g_clear_error(&watch->failure);
    atomic_store(watch->last_read, watch->began);
    watch->took = g_get_monotonic_time() - watch->began;
    watch->due = g_get_monotonic_time() + (gint64)(watch->source->refresh * SECOND);
}

static void
note_failure(Watch *watch, GError *failure)
{
    if (watch->snapshot != NULL && watch->failure == NULL && !error_is(failure, ERROR_CANCELLED))
        log_warning("source %s keeps the schema that was last read: %s", watch->source->head.name,
                    failure->message);
    g_clear_error(&watch->failure);
    watch->failure = failure;
    gint64 pause = watch->snapshot != NULL ? RETRY_PAUSE : FIRST_RETRY_PAUSE;
    watch->due = g_get_monotonic_time() + MIN(pause, (gint64)(watch->source->refresh * SECOND));
}

static SchemaSnapshot *
read_catalog(const Watch *watch, GError **error)
{
    Deadline until_stopped = { .at = G_MAXINT64, .client_fd = watch->stop[0] };
    Deadline deadline = deadline_within(until_stopped, MAX(watch->source->timeout, READ_SECONDS));
    Schema *schema = db_describe(watch->pool, deadline, error);
    if (schema == NULL)
        return NULL;
    SchemaSnapshot *snapshot = g_atomic_rc_box_new(SchemaSnapshot);
    *snapshot = (SchemaSnapshot){ schema, schema_digest(schema), watch->began };
    return snapshot;
}

static void
close_stop(const Watch *watch)
{
    close(watch->stop[0]);
    close(watch->stop[1]);
}

static void *
run_reader(void *data)
{
    Watch *watch = data;
    GError *failure = NULL;
    SchemaSnapshot *snapshot = read_catalog(watch, &failure);

    pthread_mutex_lock(&watch->lock);
    watch->known_version = watch->pending_version;
    if (snapshot != NULL)
        note_reading(watch, snapshot);
    else
        note_failure(watch, failure);
    g_clear_pointer(&snapshot, snapshot_unref);
    close_stop(watch);
    watch->busy = FALSE;
    pthread_cond_broadcast(&watch->finished);
    pthread_mutex_unlock(&watch->lock);
    return NULL;
}

/* Returns 0, or an errno value. */
static int
start_reader(Watch *watch)
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, watch->stop) != 0)
        return errno;
    int problem = thread_start(&watch->reader, run_reader, watch);
    if (problem != 0)
        close_stop(watch);
    return problem;
}

static void
begin_reading(Watch *watch)
{
    watch->began = g_get_monotonic_time();
    watch->pending_version = atomic_load(watch->announced);
    int problem = start_reader(watch);
    watch->busy = problem == 0;
    if (!watch->busy)
        note_failure(watch, g_error_new(ROWSAY_ERROR, ERROR_BUSY, "cannot start reading the schema: %s",
                                        g_strerror(problem)));
}

static void
await_snapshot(Watch *watch, gint64 patience, Deadline deadline)
{
    gint64 began = watch->began;
    gint64 end = MIN(began + patience, deadline.at);
    watch->waiters++;
    while (watch->busy && watch->began == began && g_get_monotonic_time() < end &&
           !deadline_cancelled(deadline)) {
        gint64 wake = MIN(end, g_get_monotonic_time() + CLIENT_CHECK_PAUSE);
        struct timespec until = { .tv_sec = wake / SECOND, .tv_nsec = wake % SECOND * 1000 };
        pthread_cond_clockwait(&watch->finished, &watch->lock, CLOCK_MONOTONIC, &until);
    }
    watch->waiters--;
}

static gint64
full_patience(const Watch *watch)
{
    return MAX((gint64)(watch->source->timeout * SECOND), FIRST_PATIENCE);
}

static gboolean
change_is_announced(const Watch *watch)
{
    return atomic_load(watch->announced) != watch->known_version;
}

static void
catch_up(Watch *watch, Deadline deadline)
{
    gboolean changed = change_is_announced(watch);
    gboolean begins = !watch->busy && (changed || g_get_monotonic_time() >= watch->due);
    if (begins)
        begin_reading(watch);
    if (!watch->busy)
        return;

    if (watch->snapshot == NULL &&
        (begins || (watch->failure == NULL && watch->waiters < MAX_PATIENT_CALLERS)))
        await_snapshot(watch, full_patience(watch), deadline);
    else if (watch->failure == NULL && (changed || watch->snapshot == NULL))
        await_snapshot(watch, CHANGE_PATIENCE, deadline);
    else if (begins || watch->snapshot == NULL)
        await_snapshot(watch, ROUTINE_PATIENCE, deadline);
}

SchemaSnapshot *
watch_snapshot(Watch *watch, Deadline deadline, GError **error)
{
    pthread_mutex_lock(&watch->lock);
    gboolean older_than_change = watch->busy && atomic_load(watch->announced) != watch->pending_version;
    catch_up(watch, deadline);
    if (older_than_change && !watch->busy)
        catch_up(watch, deadline);

    SchemaSnapshot *snapshot = watch->snapshot != NULL ? snapshot_ref(watch->snapshot) : NULL;
    if (snapshot == NULL && watch->failure != NULL)
        g_propagate_error(error, g_error_copy(watch->failure));
    else if (snapshot == NULL && deadline_cancelled(deadline))
        fail_cancelled(error);
    else if (snapshot == NULL)
        g_set_error(error, ROWSAY_ERROR, ERROR_SOURCE,
                    "source %s has not yet listed its tables; try again shortly", watch->source->head.name);
    pthread_mutex_unlock(&watch->lock);
    return snapshot;
}

static gboolean
claim_recheck(const Watch *watch)
{
    gint64 now = g_get_monotonic_time();
    gint64 pause = MAX(RECHECK_PAUSE, RECHECK_PAUSE_PER_READING * watch->took);
    gint64 whole_at = atomic_load(watch->next_recheck);
    return whole_at - now <= (RECHECK_BURST - 1) * pause &&
           atomic_compare_exchange_strong(watch->next_recheck, &whole_at, MAX(whole_at, now) + pause);
}

void
watch_recheck(Watch *watch, Deadline deadline)
{
    /*
     * Wait for a turn rather than skip the recheck. Otherwise queries with wrong names could use up the
     * turns, and a real change would go unnoticed.
     */
    gint64 asked = g_get_monotonic_time();
    Deadline patience = deadline_within(deadline, RECHECK_PATIENCE_SECONDS);
    while (atomic_load(watch->last_read) < asked) {
        pthread_mutex_lock(&watch->lock);
        gboolean begins = !watch->busy && claim_recheck(watch);
        gboolean down = watch->failure != NULL;
        if (begins) {
            begin_reading(watch);
            await_snapshot(watch, down ? CHANGE_PATIENCE : full_patience(watch), deadline);
        }
        pthread_mutex_unlock(&watch->lock);
        if (begins || down || deadline_sleep(patience, RECHECK_POLL_SECONDS) != WAIT_READY)
            return;
    }
}
