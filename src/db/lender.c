#include "db/lender.h"

#include <malloc.h>
#include <pthread.h>

#include "base/errand.h"

/*
 * Times are in microseconds. Moving a slot to another process costs a new connection. So a process waits a
 * little for its own connections before it asks, and gives its own waiters a head start before it yields.
 */
#define PATIENCE 20000
#define HEAD_START 150000
/* Nothing signals a slot that another process frees: the first in line looks, less often as time goes by. */
#define SHORTEST_NAP 500
#define LONGEST_NAP 10000
/* The others only look whether their client has left. */
#define BACK_OF_LINE_NAP 250000

typedef struct {
    Loan loan;
    gint64 since;
} Idle;

typedef struct {
    GList link;
    gint64 since;
    pthread_cond_t turn;
} Waiter;

struct Lender {
    const SourceSettings *source;
    gint64 idle_time;

    pthread_mutex_t lock; /* for all below */
    Slots *slots;
    GArray *idle;   /* Idle, the oldest first */
    GQueue waiters; /* Waiter, the oldest first */
    Errand janitor;
    gboolean has_janitor; /* one that is still at work */
    gboolean closing;
    pthread_cond_t janitor_left;
};

Lender *
lender_new(const char *state_folder, const SourceSettings *source, double idle_seconds)
{
    Lender *lender = g_new0(Lender, 1);
    lender->source = source;
    lender->idle_time = (gint64)(idle_seconds * G_USEC_PER_SEC);
    lender->slots = slots_new(state_folder, source->head.name, source->connections);
    lender->idle = g_array_new(FALSE, FALSE, sizeof(Idle));
    pthread_mutex_init(&lender->lock, NULL);
    pthread_cond_init(&lender->janitor_left, NULL);
    return lender;
}

void
lender_free(Lender *lender)
{
    pthread_mutex_lock(&lender->lock);
    lender->closing = TRUE;
    while (lender->has_janitor) {
        slots_ring_bell(lender->slots);
        pthread_cond_wait(&lender->janitor_left, &lender->lock);
    }
    pthread_mutex_unlock(&lender->lock);

    errand_join(&lender->janitor);
    pthread_cond_destroy(&lender->janitor_left);
    pthread_mutex_destroy(&lender->lock);
    g_array_unref(lender->idle);
    slots_free(lender->slots);
    g_free(lender);
}

/* After any change: the first in line looks again, and with nobody about the lock file is closed. */
static void
move_on(Lender *lender)
{
    Waiter *first = g_queue_peek_head(&lender->waiters);
    if (first != NULL)
        pthread_cond_signal(&first->turn);
    else if (!lender->has_janitor)
        slots_close_if_unused(lender->slots);
}

/* Lets go of the lock while the connection closes. */
static void
end_loan(Lender *lender, Loan loan)
{
    if (loan.conn != NULL) {
        pthread_mutex_unlock(&lender->lock);
        if (loan.conn->driver->name_session != NULL && !loan.conn->broken)
            slots_write_note(lender->slots, loan.slot, (SlotNote){ "" });
        loan.conn->driver->close(loan.conn);
        pthread_mutex_lock(&lender->lock);
    }
    slots_release(lender->slots, loan.slot);
    move_on(lender);
}

static Loan
take_idle(Lender *lender, guint index)
{
    Loan loan = g_array_index(lender->idle, Idle, index).loan;
    g_array_remove_index(lender->idle, index);
    return loan;
}

static gboolean
is_owed_elsewhere(Lender *lender)
{
    const Waiter *first = g_queue_peek_head(&lender->waiters);
    return slots_are_wanted(lender->slots,
                            first != NULL ? first->since - HEAD_START : g_get_monotonic_time());
}

/* A thread that lives while connections are idle, to close those that are old or wanted elsewhere. */
static void *
janitor_run(void *data)
{
    Lender *lender = data;
    gint64 left = G_MAXINT64;
    pthread_mutex_lock(&lender->lock);
    while (lender->idle->len > 0) {
        guint bell_count = slots_bell_count(lender->slots);
        left = g_array_index(lender->idle, Idle, 0).since + lender->idle_time - g_get_monotonic_time();
        if (left <= 0 || lender->closing || is_owed_elsewhere(lender)) {
            end_loan(lender, take_idle(lender, 0));
            continue;
        }
        pthread_mutex_unlock(&lender->lock);
        slots_await_bell(lender->slots, bell_count, left);
        pthread_mutex_lock(&lender->lock);
    }
    lender->has_janitor = FALSE;
    move_on(lender);
    pthread_cond_signal(&lender->janitor_left);
    pthread_mutex_unlock(&lender->lock);
    /* The source has gone quiet, and glibc would keep the connections' memory. */
    if (left <= 0)
        malloc_trim(0);
    return NULL;
}

static gboolean
ensure_janitor(Lender *lender)
{
    if (!lender->has_janitor)
        lender->has_janitor = errand_start(&lender->janitor, janitor_run, lender) == 0;
    return lender->has_janitor;
}

void
lender_take_back(Lender *lender, Loan loan)
{
    pthread_mutex_lock(&lender->lock);
    if (loan.conn == NULL || loan.conn->broken || is_owed_elsewhere(lender) || !ensure_janitor(lender)) {
        end_loan(lender, loan);
    } else {
        Idle idle = { loan, g_get_monotonic_time() };
        g_array_append_val(lender->idle, idle);
        move_on(lender);
    }
    pthread_mutex_unlock(&lender->lock);
}

void
lender_discard(Lender *lender, Loan loan)
{
    pthread_mutex_lock(&lender->lock);
    end_loan(lender, loan);
    pthread_mutex_unlock(&lender->lock);
}

SlotNote
lender_swap_session(Lender *lender, Loan loan, SlotNote name)
{
    SlotNote before = slots_read_note(lender->slots, loan.slot);
    slots_write_note(lender->slots, loan.slot, name);
    return before;
}

gboolean
lender_borrow_orphaned(Lender *lender, Loan *loan)
{
    loan->conn = NULL;
    pthread_mutex_lock(&lender->lock);
    gboolean lent = slots_open(lender->slots, NULL) && slots_take_noted(lender->slots, &loan->slot);
    move_on(lender);
    pthread_mutex_unlock(&lender->lock);
    return lent;
}

/* For the first in line. */
static gboolean
try_to_borrow(Lender *lender, const Waiter *waiter, Loan *loan)
{
    /* The newest, so that those not needed grow old. */
    if (lender->idle->len > 0) {
        *loan = take_idle(lender, lender->idle->len - 1);
        return TRUE;
    }
    loan->conn = NULL;
    if (slots_take(lender->slots, waiter->since, &loan->slot))
        return TRUE;
    if (slots_held(lender->slots) == 0 || g_get_monotonic_time() - waiter->since > PATIENCE)
        slots_join_queue(lender->slots, waiter->since);
    return FALSE;
}

static gboolean
wait_in_line(Lender *lender, Waiter *waiter, Deadline deadline, Loan *loan, GError **error)
{
    for (;;) {
        gboolean first = lender->waiters.head == &waiter->link;
        if (first && try_to_borrow(lender, waiter, loan))
            return TRUE;
        if (deadline_cancelled(deadline))
            return fail_cancelled(error);
        if (deadline_passed(deadline))
            return fail_with(error, ERROR_BUSY,
                             "every connection to source \"%s\" stayed busy: try again, or raise its "
                             "connections from %u",
                             lender->source->head.name, lender->source->connections);

        gint64 now = g_get_monotonic_time();
        gint64 nap = first ? CLAMP((now - waiter->since) / 8, SHORTEST_NAP, LONGEST_NAP) : BACK_OF_LINE_NAP;
        gint64 until = MIN(now + nap, deadline.at);
        struct timespec alarm = { until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000 };
        pthread_cond_clockwait(&waiter->turn, &lender->lock, CLOCK_MONOTONIC, &alarm);
    }
}

gboolean
lender_borrow(Lender *lender, Deadline deadline, Loan *loan, GError **error)
{
    Waiter waiter = { .link.data = &waiter,
                      .since = g_get_monotonic_time(),
                      .turn = PTHREAD_COND_INITIALIZER };
    pthread_mutex_lock(&lender->lock);
    g_queue_push_tail_link(&lender->waiters, &waiter.link);

    gboolean lent = slots_open(lender->slots, error) && wait_in_line(lender, &waiter, deadline, loan, error);

    if (lender->waiters.head == &waiter.link)
        slots_leave_queue(lender->slots);
    g_queue_unlink(&lender->waiters, &waiter.link);
    move_on(lender);
    pthread_mutex_unlock(&lender->lock);
    pthread_cond_destroy(&waiter.turn);
    return lent;
}
