/*
 * PQcancel() has no time limit, and waits for ever for a server that hangs. So it runs on a thread of its
 * own.
 */
#include <time.h>

#include "base/thread.h"
#include "db/postgresql/postgresql.h"

#define PATIENCE_MICROSECONDS 250000

static void *
send_cancel(void *cancel)
{
    char ignored[256];
    PQcancel(cancel, ignored, sizeof ignored);
    PQfreeCancel(cancel);
    return NULL;
}

void
postgresql_cancel(PGconn *server)
{
    PGcancel *cancel = PQgetCancel(server);
    Thread thread = { 0 };
    if (thread_start(&thread, send_cancel, cancel) != 0) {
        PQfreeCancel(cancel);
        return;
    }
    gint64 until = g_get_real_time() + PATIENCE_MICROSECONDS;
    struct timespec limit = { until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000 };
    /*
     * The thread keeps no state in any library, so it may be left to end by itself. Such threads cannot pile
     * up, as a server that hangs accepts no new sessions.
     */
    if (pthread_timedjoin_np(thread.thread, NULL, &limit) != 0)
        pthread_detach(thread.thread);
}
