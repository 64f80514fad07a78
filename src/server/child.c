#include "server/child.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "jobs/runner.h"
#include "server/pool.h"
#include "web/web.h"

#define STACK_BYTES (8 << 20) /* SQL is parsed by recursion; only the pages in use cost memory */
#define MALLOC_ARENAS 2       /* glibc would make eight for each core, and each keeps what it once held */
#define TRIM_SECONDS 5
#define QUICK_SHARE 16 /* one thread in this many is kept for cached answers and health checks */

static void
set_limits(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    mallopt(M_ARENA_MAX, MALLOC_ARENAS);
    mallopt(M_MXFAST, 0); /* gathering up its "fast" free lists costs more than they save */

    pthread_attr_t threads;
    pthread_attr_init(&threads);
    pthread_attr_setstacksize(&threads, STACK_BYTES);
    pthread_setattr_default_np(&threads);
    pthread_attr_destroy(&threads);
}

/* Waits for TERM or INT. Meanwhile, it now and then returns freed memory to the system. */
static void
wait_for_stop(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    while (sigtimedwait(&stops, NULL, &(struct timespec){ .tv_sec = TRIM_SECONDS }) < 0)
        malloc_trim(0);
}

static gboolean
be_worker(Services *services, int listener, GError **error)
{
    const ServerSettings *server = &services->settings->server;
    services->max_slow = MAX(1, server->threads - MAX(1, server->threads / QUICK_SHARE));
    ThreadPool *pool = pool_start(services, listener, server->threads, error);
    if (pool == NULL)
        return FALSE;
    wait_for_stop();
    if (!pool_stop(pool, server->drain))
        _exit(EXIT_FAILURE);
    return TRUE;
}

typedef struct {
    int fd;
    double drain;
} Hangup;

static void *
hang_up_on_stop(void *data)
{
    const Hangup *hangup = data;
    wait_for_stop();
    alarm((guint)hangup->drain + 1 + STOP_GRACE_SECONDS);
    close(hangup->fd);
    return NULL;
}

/* The runner's work is cancelled as a request's is: by the other end of a socket closing. */
static gboolean
be_runner(Services *services, int listener, GError **error)
{
    close(listener);
    int ends[2];
    pthread_t watcher;
    gboolean paired = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
    Hangup hangup = { paired ? ends[1] : -1, services->settings->server.drain };
    if (!paired || pthread_create(&watcher, NULL, hang_up_on_stop, &hangup) != 0)
        return fail_with(error, ERROR_INTERNAL, "cannot start the runner: %s", g_strerror(errno));
    runner_run(services, (Deadline){ .at = G_MAXINT64, .client_fd = ends[0] });
    pthread_join(watcher, NULL);
    alarm(0);
    return TRUE;
}

static int
child_main(ChildKind kind, const Settings *settings, int listener)
{
    prctl(PR_SET_NAME, kind == CHILD_WORKER ? "rowsay-worker" : "rowsay-runner");
    set_limits();
    g_autoptr(GError) error = NULL;
    g_autoptr(Services) services = web_open_services(settings, &error);
    if (services != NULL && (kind == CHILD_WORKER ? be_worker : be_runner)(services, listener, &error))
        return EXIT_SUCCESS;
    log_error("%s", error->message);
    return EXIT_FAILURE;
}

pid_t
child_start(ChildKind kind, const Settings *settings, int listener)
{
    pid_t supervisor = getpid();
    pid_t child = fork();
    if (child != 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    exit(getppid() == supervisor ? child_main(kind, settings, listener) : EXIT_FAILURE);
}

double
child_stop_seconds(const Settings *settings)
{
    return settings->server.drain + 3 * STOP_GRACE_SECONDS;
}
