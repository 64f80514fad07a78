#include "server/pool.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/thread.h"
#include "server/fastcgi.h"

#define MAX_IDLE_THREADS 8
#define WAKE_SIGNAL SIGUSR2

typedef struct {
    ThreadPool *pool;
    GList link;
    pthread_t id;
    int client; /* -1 while it is idle */
} PoolThread;

struct ThreadPool {
    Services *services;
    int listener;
    int epoll; /* see take_connection() */
    guint max_threads;
    pthread_mutex_t lock; /* guards all below, and the members of each PoolThread */
    GQueue threads;       /* PoolThread */
    guint idle;
    const PoolThread *first; /* the idle one that goes ahead of the others, or NULL */
    gboolean stopping;
    Thread last_ended; /* each thread that ends joins the one before it */
};

static void *thread_main(void *data);

/* The caller holds the lock. */
static gboolean
add_thread(ThreadPool *pool, GError **error)
{
    PoolThread *thread = g_new(PoolThread, 1);
    *thread = (PoolThread){ .pool = pool, .link.data = thread, .client = -1 };
    int failure = pthread_create(&thread->id, NULL, thread_main, thread);
    if (failure != 0) {
        g_free(thread);
        return fail_with(error, ERROR_INTERNAL, "cannot start a thread: %s", g_strerror(failure));
    }
    g_queue_push_tail_link(&pool->threads, &thread->link);
    pool->idle++;
    return TRUE;
}

/* The last idle thread starts another before it gets busy, so that a slow request holds up no other. */
static void
become_busy(PoolThread *thread, int client)
{
    ThreadPool *pool = thread->pool;
    g_autoptr(GError) error = NULL;
    pthread_mutex_lock(&pool->lock);
    thread->client = client;
    if (pool->first == thread)
        pool->first = NULL;
    pool->idle--;
    if (pool->idle == 0 && pool->threads.length < pool->max_threads && !pool->stopping)
        add_thread(pool, &error);
    pthread_mutex_unlock(&pool->lock);
    if (error != NULL)
        log_warning("%s", error->message);
}

/* FALSE if the thread is not needed any more: it has then left the pool. */
static gboolean
become_idle(PoolThread *thread, gboolean *goes_first)
{
    ThreadPool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    pool->idle += thread->client >= 0;
    thread->client = -1;
    gboolean needed = !pool->stopping && (pool->idle <= MAX_IDLE_THREADS || pool->first == thread);
    if (needed && pool->first == NULL && pool->idle == pool->threads.length)
        pool->first = thread;
    *goes_first = pool->first == thread;
    Thread ended_before = { 0 };
    if (!needed) {
        pool->idle--;
        g_queue_unlink(&pool->threads, &thread->link);
        ended_before = pool->last_ended;
        pool->last_ended = (Thread){ thread->id, .joinable = TRUE };
    }
    pthread_mutex_unlock(&pool->lock);
    thread_join(&ended_before);
    return needed;
}

/*
 * Linux gives a connection to the first of the listener's epolls that a thread waits on, and otherwise to the
 * thread that has waited longest in accept(). Only a worker with nothing to do waits on its epoll. So a load
 * is spread over all workers, but lone requests go to the same one, whose connections to databases and models
 * are still open.
 */
static int
take_connection(const ThreadPool *pool, gboolean goes_first)
{
    if (goes_first && epoll_wait(pool->epoll, &(struct epoll_event){ 0 }, 1, -1) < 0)
        return -1;
    return accept4(pool->listener, NULL, NULL, SOCK_CLOEXEC);
}

static void *
thread_main(void *data)
{
    g_autofree PoolThread *thread = data;
    for (gboolean goes_first = FALSE; become_idle(thread, &goes_first);) {
        int client = take_connection(thread->pool, goes_first);
        if (client >= 0) {
            become_busy(thread, client);
            fastcgi_serve(thread->pool->services, client);
        } else if (errno != EINTR && errno != ECONNABORTED) {
            log_warning("cannot accept a connection: %s", g_strerror(errno));
            deadline_sleep(DEADLINE_NONE, 0.5);
        }
    }
    return NULL;
}

static void
interrupt_accept(G_GNUC_UNUSED int signal_number)
{
}

ThreadPool *
pool_start(Services *services, int listener, guint threads, GError **error)
{
    fastcgi_init();
    sigaction(WAKE_SIGNAL, &(struct sigaction){ .sa_handler = interrupt_accept }, NULL);

    int epoll = epoll_create1(EPOLL_CLOEXEC);
    if (epoll < 0 ||
        epoll_ctl(epoll, EPOLL_CTL_ADD, listener, &(struct epoll_event){ EPOLLIN | EPOLLEXCLUSIVE }) != 0)
        return fail_null(error, ERROR_INTERNAL, "cannot wait for connections: %s", g_strerror(errno));

    g_autofree ThreadPool *pool = g_new(ThreadPool, 1);
    *pool = (ThreadPool){ .services = services,
                          .listener = listener,
                          .epoll = epoll,
                          .max_threads = threads,
                          .lock = PTHREAD_MUTEX_INITIALIZER };
    pthread_mutex_lock(&pool->lock);
    gboolean started = add_thread(pool, error);
    pthread_mutex_unlock(&pool->lock);
    return started ? g_steal_pointer(&pool) : NULL;
}

/* One way of asking a thread to end. It returns whether to wait for that thread. */
typedef gboolean (*StopMethod)(const PoolThread *thread);

/* Interrupts accept() with a signal. Shutting the listener down would do that too, but in every worker. */
static gboolean
wake_if_idle(const PoolThread *thread)
{
    if (thread->client < 0)
        pthread_kill(thread->id, WAKE_SIGNAL);
    return thread->client < 0;
}

static gboolean
let_finish(G_GNUC_UNUSED const PoolThread *thread)
{
    return TRUE;
}

/* To the request this looks like its client hanging up, but the reply can still be sent. */
static gboolean
cancel_work(const PoolThread *thread)
{
    shutdown(thread->client, SHUT_RD);
    return TRUE;
}

static gboolean
wait_for_threads(ThreadPool *pool, StopMethod stop, double seconds)
{
    Deadline deadline = deadline_within(DEADLINE_NONE, seconds);
    gboolean waiting = FALSE;
    do {
        waiting = FALSE;
        pthread_mutex_lock(&pool->lock);
        pool->stopping = TRUE;
        for (const GList *link = pool->threads.head; link != NULL; link = link->next)
            waiting |= stop(link->data);
        pthread_mutex_unlock(&pool->lock);
    } while (waiting && deadline_sleep(deadline, 0.01) == WAIT_READY);
    return !waiting;
}

gboolean
pool_stop(ThreadPool *pool, double drain)
{
    wait_for_threads(pool, wake_if_idle, STOP_GRACE_SECONDS);
    close(pool->epoll);
    close(pool->listener);
    if (!wait_for_threads(pool, let_finish, drain)) {
        log_warning("cancelling the requests that outlasted drain");
        if (!wait_for_threads(pool, cancel_work, STOP_GRACE_SECONDS))
            return FALSE;
    }
    thread_join(&pool->last_ended);
    g_free(pool);
    return TRUE;
}
