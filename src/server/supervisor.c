/*
 * The supervisor: holds the socket, starts the workers and the runner, replaces any that die, and handles
 * signals.
 */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "base/array.h"
#include "server/child.h"
#include "server/server.h"
#include "server/socket.h"
#include "web/web.h"

#define STEADY_SECONDS 5.0 /* a child that dies younger than this is replaced after a growing pause */
#define FIRST_PAUSE_SECONDS 0.05
#define LONGEST_PAUSE_SECONDS 5.0

typedef enum { SLOT_EMPTY, SLOT_RUNNING, SLOT_STOPPING } SlotState;

/* One child that should be running. When its process dies, another is started in the same slot. */
typedef struct {
    ChildKind kind;
    SlotState state;
    pid_t pid;
    Deadline due;    /* when to start a child in an empty slot, or to kill one that is stopping */
    Deadline steady; /* a death before this counts as early */
    guint early_deaths;
} ChildSlot;

typedef struct {
    Settings *settings;
    int listener;
    GPtrArray *slots; /* ChildSlot */
    gboolean stopping;
} Supervisor;

static void
add_slots(Supervisor *supervisor)
{
    for (guint i = 0; i <= supervisor->settings->server.workers; i++) {
        ChildSlot *slot = g_new0(ChildSlot, 1);
        slot->kind = i < supervisor->settings->server.workers ? CHILD_WORKER : CHILD_RUNNER;
        g_ptr_array_add(supervisor->slots, slot);
    }
}

static void
stop_children(Supervisor *supervisor)
{
    for (guint i = supervisor->slots->len; i-- > 0;) {
        ChildSlot *slot = g_ptr_array_index(supervisor->slots, i);
        if (slot->state == SLOT_EMPTY) {
            g_ptr_array_remove_index(supervisor->slots, i);
        } else if (slot->state == SLOT_RUNNING) {
            kill(slot->pid, SIGTERM);
            slot->state = SLOT_STOPPING;
            slot->due = deadline_within(DEADLINE_NONE, child_stop_seconds(supervisor->settings));
        }
    }
}

static void
schedule_restart(ChildSlot *slot)
{
    slot->early_deaths = deadline_passed(slot->steady) ? 0 : slot->early_deaths + 1;
    slot->state = SLOT_EMPTY;
    slot->due = deadline_within(
        DEADLINE_NONE, backoff_seconds(slot->early_deaths + 1, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS));
}

static void
start_child(const Supervisor *supervisor, ChildSlot *slot)
{
    slot->state = SLOT_RUNNING;
    slot->due = DEADLINE_NONE;
    slot->steady = deadline_within(DEADLINE_NONE, STEADY_SECONDS);
    slot->pid = child_start(slot->kind, supervisor->settings, supervisor->listener);
    if (slot->pid < 0) {
        log_error("cannot start a process: %s", g_strerror(errno));
        schedule_restart(slot);
    }
}

/* Starts and kills the children whose time has come, and returns the next such time. */
static Deadline
start_and_kill_due(const Supervisor *supervisor)
{
    Deadline next = DEADLINE_NONE;
    FOR_EACH (ChildSlot, slot, supervisor->slots) {
        if (slot->state == SLOT_EMPTY && deadline_passed(slot->due)) {
            start_child(supervisor, slot);
        } else if (slot->state == SLOT_STOPPING && deadline_passed(slot->due)) {
            kill(slot->pid, SIGKILL);
            slot->due = DEADLINE_NONE;
        }
        next.at = MIN(next.at, slot->due.at);
    }
    return next;
}

static void
log_death(const ChildSlot *slot, int status)
{
    const char *kind = slot->kind == CHILD_WORKER ? "worker" : "runner";
    if (WIFSIGNALED(status))
        log_error("%s %d was ended by signal %d (%s)", kind, slot->pid, WTERMSIG(status),
                  g_strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != EXIT_SUCCESS)
        log_error("%s %d exited with status %d", kind, slot->pid, WEXITSTATUS(status));
}

static void
reap(Supervisor *supervisor)
{
    for (guint i = supervisor->slots->len; i-- > 0;) {
        ChildSlot *slot = g_ptr_array_index(supervisor->slots, i);
        int status = 0;
        if (slot->state == SLOT_EMPTY || waitpid(slot->pid, &status, WNOHANG) <= 0)
            continue;
        log_death(slot, status);
        if (slot->state == SLOT_STOPPING)
            g_ptr_array_remove_index(supervisor->slots, i);
        else
            schedule_restart(slot);
    }
}

/* Finds faults that would make every child fail, so that they are reported once, before any is started. */
static gboolean
try_settings(const Settings *settings, GError **error)
{
    g_autoptr(Services) services = web_open_services(settings, error);
    if (services == NULL)
        return FALSE;
    /* A store that is only down may come back, and plain questions are answered without it. */
    g_autoptr(GError) failure = NULL;
    if (store_check(services->store, &failure))
        return TRUE;
    if (error_is(failure, ERROR_SETTINGS))
        return fail_with(error, ERROR_SETTINGS, "%s", failure->message);
    log_error("%s", failure->message);
    return TRUE;
}

static Settings *
load_again(const Settings *current, GError **error)
{
    g_autoptr(Settings) fresh = settings_load(current->path, error);
    if (fresh == NULL)
        return NULL;
    const ServerSettings *before = &current->server;
    const ServerSettings *after = &fresh->server;
    if (g_strcmp0(before->listen, after->listen) != 0 || !g_str_equal(before->state, after->state) ||
        g_strcmp0(before->socket_group, after->socket_group) != 0 || before->cache_mb != after->cache_mb)
        return fail_null(error, ERROR_SETTINGS,
                         "a change to listen, socket_group, state or cache_mb needs a restart");
    return try_settings(fresh, error) ? g_steal_pointer(&fresh) : NULL;
}

/* The socket stays open throughout, so connections wait in its queue for the new workers. */
static void
reload(Supervisor *supervisor)
{
    g_autoptr(GError) error = NULL;
    Settings *fresh = load_again(supervisor->settings, &error);
    if (fresh == NULL) {
        log_error("not reloaded: %s", error->message);
        return;
    }
    stop_children(supervisor);
    settings_free(supervisor->settings);
    supervisor->settings = fresh;
    log_set_level(fresh->server.log_level);
    add_slots(supervisor);
    log_info("reloaded %s", fresh->path);
}

static void
stop(Supervisor *supervisor)
{
    log_info("stopping");
    supervisor->stopping = TRUE;
    socket_close(supervisor->listener, &supervisor->settings->server);
    stop_children(supervisor);
}

static void
supervise(Supervisor *supervisor, const sigset_t *signals)
{
    add_slots(supervisor);
    while (supervisor->slots->len > 0) {
        int ms = deadline_ms_left(start_and_kill_due(supervisor));
        struct timespec timeout = { .tv_sec = ms / 1000, .tv_nsec = ms % 1000 * 1000000L };
        int received = sigtimedwait(signals, NULL, &timeout);
        if (received == SIGHUP && !supervisor->stopping)
            reload(supervisor);
        else if ((received == SIGTERM || received == SIGINT) && !supervisor->stopping)
            stop(supervisor);
        reap(supervisor);
    }
}

static sigset_t
block_signals(void)
{
    static const int awaited[] = { SIGTERM, SIGINT, SIGHUP, SIGCHLD };
    sigset_t signals;
    sigemptyset(&signals);
    for (gsize i = 0; i < G_N_ELEMENTS(awaited); i++)
        sigaddset(&signals, awaited[i]);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    return signals;
}

static gboolean
serve(Supervisor *supervisor, GError **error)
{
    sigset_t signals = block_signals();
    const ServerSettings *server = &supervisor->settings->server;
    if (!try_settings(supervisor->settings, error))
        return FALSE;
    g_autoptr(Shm) shm = shm_attach(server->state, server->cache_mb, error);
    supervisor->listener = shm == NULL ? -1 : socket_open(server, error);
    if (supervisor->listener < 0)
        return FALSE;

    log_info("serving on %s", server->listen != NULL ? server->listen : "the inherited socket");
    supervise(supervisor, &signals);
    shm_remove(shm);
    return TRUE;
}

int
server_run(Settings *settings)
{
    log_set_level(settings->server.log_level);
    g_autoptr(GPtrArray) slots = g_ptr_array_new_with_free_func(g_free);
    Supervisor supervisor = { .settings = settings, .slots = slots };
    g_autoptr(GError) error = NULL;
    if (!serve(&supervisor, &error))
        log_error("%s", error->message);
    settings_free(supervisor.settings);
    return error == NULL ? EXIT_SUCCESS : EXIT_FAILURE;
}
