#include "store/queue/wakeup.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

/* With both ends open, a write never raises SIGPIPE and a read never gets end-of-file. */
#define OPEN_FLAGS (O_RDWR | O_NONBLOCK | O_CLOEXEC)

static char *
wakeup_path(const Store *store)
{
    return g_build_filename(store_folder(store), "jobs.bell", NULL);
}

void
wakeup_send(const Store *store)
{
    g_autofree char *path = wakeup_path(store);
    int wakeup = open(path, OPEN_FLAGS);
    if (wakeup < 0)
        return;
    G_GNUC_UNUSED ssize_t written = write(wakeup, "", 1); /* if it is full, a wakeup is pending anyway */
    close(wakeup);
}

int
wakeup_listen(const Store *store, GError **error)
{
    g_autofree char *path = wakeup_path(store);
    int wakeup = mkfifo(path, 0600) == 0 || errno == EEXIST ? open(path, OPEN_FLAGS) : -1;
    if (wakeup < 0)
        g_set_error(error, ROWSAY_ERROR, ERROR_SETTINGS, "cannot use %s: %s", path, g_strerror(errno));
    return wakeup;
}

WaitResult
wakeup_wait(int wakeup, Deadline deadline)
{
    char pending[PIPE_BUF];
    WaitResult result = deadline_wait(deadline, wakeup, POLLIN);
    return result != WAIT_READY || read(wakeup, pending, sizeof pending) > 0 ? result : WAIT_TIMED_OUT;
}
