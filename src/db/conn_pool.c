#include "db/conn_pool.h"

#include <malloc.h>
#include <pthread.h>

#include "base/thread.h"

/*
 * Times are in microseconds. Moving a slot to another process costs a new connection. So a process waits
 * PATIENCE for its own connections before it asks for another's, and its own waiters get a HEAD_START over
 * those of others.
 */
#define PATIENCE 20000
#define HEAD_START 150000
/*
 * Nothing signals that another process has freed a slot, so the first in line polls, less often as time goes
 * by.
 */
#define SHORTEST_POLL 500
#define LONGEST_POLL 10000
/* The others in line only check whether their client has hung up. */
#define BACK_OF_LINE_POLL 250000

typedef struct {
    Loan loan;
    gint64 since;
} Idle;

typedef struct {
    GList link;
    gint64 since;
    pthread_cond_t turn;
} Waiter;

struct ConnPool {
    const SourceSettings *source;
    gint64 idle_time;

    pthread_mutex_t lock; /* for all below */
    ConnLimit *limit;
    GArray *idle;   /* Idle, the oldest first */
    GQueue waiters; /* Waiter, the oldest first */
    Thread janitor;
    gboolean has_janitor; /* the thread is still running */
    gboolean closing;
    pthread_cond_t janitor_left;
};

ConnPool *
conn_pool_new(const char *state_folder, const SourceSettings *source, double idle_seconds)
{
    ConnPool *connections = g_new0(ConnPool, 1);
    connections->source = source;
    connections->idle_time = (gint64)(idle_seconds * G_USEC_PER_SEC);
    connections->limit = conn_limit_new(state_folder, source->head.name, source->connections);
    connections->idle = g_array_new(FALSE, FALSE, sizeof(Idle));
    pthread_mutex_init(&connections->lock, NULL);
    pthread_cond_init(&connections->janitor_left, NULL);
    return connections;
}

void
conn_pool_free(ConnPool *connections)
{
    pthread_mutex_lock(&connections->lock);
    connections->closing = TRUE;
    while (connections->has_janitor) {
        conn_limit_wake(connections->limit);
        pthread_cond_wait(&connections->janitor_left, &connections->lock);
    }
    pthread_mutex_unlock(&connections->lock);

    thread_join(&connections->janitor);
    pthread_cond_destroy(&connections->janitor_left);
    pthread_mutex_destroy(&connections->lock);
    g_array_unref(connections->idle);
    conn_limit_free(connections->limit);
    g_free(connections);
}

/*
 * Call it after any change. It wakes the first in line or, if nobody needs the lock file any more, closes
 * that.
 */
static void
after_change(ConnPool *connections)
{
    Waiter *first = g_queue_peek_head(&connections->waiters);
    if (first != NULL)
        pthread_cond_signal(&first->turn);
    else if (!connections->has_janitor)
        conn_limit_close_if_unused(connections->limit);
}

/* Lets go of the lock while the connection closes. */
static void
end_loan(ConnPool *connections, Loan loan)
{
    if (loan.conn != NULL) {
        pthread_mutex_unlock(&connections->lock);
        if (loan.conn->driver->name_session != NULL && !loan.conn->broken)
            conn_limit_write_note(connections->limit, loan.slot, (SlotNote){ "" });
        loan.conn->driver->close(loan.conn);
        pthread_mutex_lock(&connections->lock);
    }
    conn_limit_release(connections->limit, loan.slot);
    after_change(connections);
}

static Loan
take_idle(ConnPool *connections, guint index)
{
    Loan loan = g_array_index(connections->idle, Idle, index).loan;
    g_array_remove_index(connections->idle, index);
    return loan;
}

static gboolean
is_owed_elsewhere(ConnPool *connections)
{
    const Waiter *first = g_queue_peek_head(&connections->waiters);
    return conn_limit_is_wanted(connections->limit,
                                first != NULL ? first->since - HEAD_START : g_get_monotonic_time());
}

/*
 * A thread that runs while any connection is idle, and closes those that are old or that another process
 * needs.
 */
static void *
janitor_run(void *data)
{
    ConnPool *connections = data;
    gint64 left = G_MAXINT64;
    pthread_mutex_lock(&connections->lock);
    while (connections->idle->len > 0) {
        guint wakeup_count = conn_limit_wakeups(connections->limit);
        left =
            g_array_index(connections->idle, Idle, 0).since + connections->idle_time - g_get_monotonic_time();
        if (left <= 0 || connections->closing || is_owed_elsewhere(connections)) {
            end_loan(connections, take_idle(connections, 0));
            continue;
        }
        pthread_mutex_unlock(&connections->lock);
        conn_limit_await_wakeup(connections->limit, wakeup_count, left);
        pthread_mutex_lock(&connections->lock);
    }
    connections->has_janitor = FALSE;
    after_change(connections);
    pthread_cond_signal(&connections->janitor_left);
    pthread_mutex_unlock(&connections->lock);
    /* The source is no longer in use, so return the connections' memory, which glibc would keep. */
    if (left <= 0)
        malloc_trim(0);
    return NULL;
}

static gboolean
ensure_janitor(ConnPool *connections)
{
    if (!connections->has_janitor)
        connections->has_janitor = thread_start(&connections->janitor, janitor_run, connections) == 0;
    return connections->has_janitor;
}

void
conn_pool_return(ConnPool *connections, Loan loan)
{
    pthread_mutex_lock(&connections->lock);
    if (loan.conn == NULL || loan.conn->broken || is_owed_elsewhere(connections) ||
        !ensure_janitor(connections)) {
        end_loan(connections, loan);
    } else {
        Idle idle = { loan, g_get_monotonic_time() };
        g_array_append_val(connections->idle, idle);
        after_change(connections);
    }
    pthread_mutex_unlock(&connections->lock);
}

void
conn_pool_discard(ConnPool *connections, Loan loan)
{
    pthread_mutex_lock(&connections->lock);
    end_loan(connections, loan);
    pthread_mutex_unlock(&connections->lock);
}

SlotNote
conn_pool_swap_session(ConnPool *connections, Loan loan, SlotNote name)
{
    SlotNote before = conn_limit_read_note(connections->limit, loan.slot);
    conn_limit_write_note(connections->limit, loan.slot, name);
    return before;
}

gboolean
conn_pool_borrow_orphaned(ConnPool *connections, Loan *loan)
{
    loan->conn = NULL;
    pthread_mutex_lock(&connections->lock);
    gboolean lent =
        conn_limit_open(connections->limit, NULL) && conn_limit_take_noted(connections->limit, &loan->slot);
    after_change(connections);
    pthread_mutex_unlock(&connections->lock);
    return lent;
}

/* Only the first waiter in line calls this. */
static gboolean
try_to_borrow(ConnPool *connections, const Waiter *waiter, Loan *loan)
{
    /* Take the most recently used, so that surplus connections stay idle and get closed. */
    if (connections->idle->len > 0) {
        *loan = take_idle(connections, connections->idle->len - 1);
        return TRUE;
    }
    loan->conn = NULL;
    if (conn_limit_take(connections->limit, waiter->since, &loan->slot))
        return TRUE;
    if (conn_limit_held(connections->limit) == 0 || g_get_monotonic_time() - waiter->since > PATIENCE)
        conn_limit_join_queue(connections->limit, waiter->since);
    return FALSE;
}

static gboolean
wait_in_line(ConnPool *connections, Waiter *waiter, Deadline deadline, Loan *loan, GError **error)
{
    for (;;) {
        gboolean first = connections->waiters.head == &waiter->link;
        if (first && try_to_borrow(connections, waiter, loan))
            return TRUE;
        if (deadline_cancelled(deadline))
            return fail_cancelled(error);
        if (deadline_passed(deadline))
            return fail_with(error, ERROR_BUSY,
                             "every connection to source \"%s\" stayed busy: try again, or raise its "
                             "connections from %u",
                             connections->source->head.name, connections->source->connections);

        gint64 now = g_get_monotonic_time();
        gint64 interval =
            first ? CLAMP((now - waiter->since) / 8, SHORTEST_POLL, LONGEST_POLL) : BACK_OF_LINE_POLL;
        gint64 until = MIN(now + interval, deadline.at);
        struct timespec alarm = { until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000 };
        pthread_cond_clockwait(&waiter->turn, &connections->lock, CLOCK_MONOTONIC, &alarm);
    }
}

gboolean
conn_pool_borrow(ConnPool *connections, Deadline deadline, Loan *loan, GError **error)
{
    Waiter waiter = { .link.data = &waiter,
                      .since = g_get_monotonic_time(),
                      .turn = PTHREAD_COND_INITIALIZER };
    pthread_mutex_lock(&connections->lock);
    g_queue_push_tail_link(&connections->waiters, &waiter.link);

    gboolean lent = conn_limit_open(connections->limit, error) &&
                    wait_in_line(connections, &waiter, deadline, loan, error);

    if (connections->waiters.head == &waiter.link)
        conn_limit_leave_queue(connections->limit);
    g_queue_unlink(&connections->waiters, &waiter.link);
    after_change(connections);
    pthread_mutex_unlock(&connections->lock);
    pthread_cond_destroy(&waiter.turn);
    return lent;
}
