#include "server/pool.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/thread.h"
#include "server/fastcgi.h"

#define MAX_IDLE_THREADS 8
#define WAKE_SIGNAL SIGUSR2

struct ThreadPool {
    Services *services;
    int listener;
    guint max_threads;
    pthread_mutex_t lock; /* guards all below, and the members of each PoolThread */
    GQueue threads;       /* PoolThread */
    guint idle;
    gboolean stopping;
    Thread last_ended; /* each thread that ends joins the one before it */
};

typedef struct {
    ThreadPool *pool;
    GList link;
    pthread_t id;
    int client; /* -1 while it is idle */
} PoolThread;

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
    pool->idle--;
    if (pool->idle == 0 && pool->threads.length < pool->max_threads && !pool->stopping)
        add_thread(pool, &error);
    pthread_mutex_unlock(&pool->lock);
    if (error != NULL)
        log_warning("%s", error->message);
}

/* FALSE if the thread is not needed any more: it has then left the pool. */
static gboolean
become_idle(PoolThread *thread)
{
    ThreadPool *pool = thread->pool;
    pthread_mutex_lock(&pool->lock);
    pool->idle += thread->client >= 0;
    thread->client = -1;
    gboolean needed = !pool->stopping && pool->idle <= MAX_IDLE_THREADS;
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

static void *
thread_main(void *data)
{
    g_autofree PoolThread *thread = data;
    while (become_idle(thread)) {
        int client = accept4(thread->pool->listener, NULL, NULL, SOCK_CLOEXEC);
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

    g_autofree ThreadPool *pool = g_new(ThreadPool, 1);
    *pool = (ThreadPool){
        .services = services, .listener = listener, .max_threads = threads, .lock = PTHREAD_MUTEX_INITIALIZER
    };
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
