#include "web/heartbeat.h"

#include "base/deadline.h"
#include "base/log.h"
#include "base/thread.h"

struct Heartbeat {
    double seconds;
    void (*beat)(gpointer data);
    gpointer data;
    Thread thread;

    pthread_mutex_t lock;
    pthread_cond_t stopped;
    Deadline due;
    gboolean stopping;
};

static void
postpone(Heartbeat *heartbeat)
{
    heartbeat->due = deadline_within(DEADLINE_NONE, heartbeat->seconds);
}

static void *
keep_beating(void *data)
{
    Heartbeat *heartbeat = data;
    pthread_mutex_lock(&heartbeat->lock);
    while (!heartbeat->stopping) {
        if (deadline_passed(heartbeat->due)) {
            heartbeat->beat(heartbeat->data);
            postpone(heartbeat);
        }
        gint64 at = heartbeat->due.at;
        struct timespec limit = { at / G_USEC_PER_SEC, at % G_USEC_PER_SEC * 1000 };
        pthread_cond_clockwait(&heartbeat->stopped, &heartbeat->lock, CLOCK_MONOTONIC, &limit);
    }
    pthread_mutex_unlock(&heartbeat->lock);
    return NULL;
}

Heartbeat *
heartbeat_start(double seconds, void (*beat)(gpointer data), gpointer data)
{
    Heartbeat *heartbeat = g_new(Heartbeat, 1);
    *heartbeat = (Heartbeat){ seconds, beat, data, .lock = PTHREAD_MUTEX_INITIALIZER,
                              .stopped = PTHREAD_COND_INITIALIZER };
    postpone(heartbeat);
    int failure = thread_start(&heartbeat->thread, keep_beating, heartbeat);
    if (failure == 0)
        return heartbeat;
    log_warning("an event stream gets no heartbeats: cannot start a thread: %s", g_strerror(failure));
    g_free(heartbeat);
    return NULL;
}

void
heartbeat_lock(Heartbeat *heartbeat)
{
    if (heartbeat != NULL)
        pthread_mutex_lock(&heartbeat->lock);
}

void
heartbeat_unlock(Heartbeat *heartbeat)
{
    if (heartbeat == NULL)
        return;
    postpone(heartbeat);
    pthread_mutex_unlock(&heartbeat->lock);
}

void
heartbeat_stop(Heartbeat *heartbeat)
{
    pthread_mutex_lock(&heartbeat->lock);
    heartbeat->stopping = TRUE;
    pthread_cond_signal(&heartbeat->stopped);
    pthread_mutex_unlock(&heartbeat->lock);
    thread_join(&heartbeat->thread);
    g_free(heartbeat);
}
