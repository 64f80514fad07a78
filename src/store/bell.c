#include "store/bell.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

/* With both ends open, a write never raises SIGPIPE and a read never meets the end. */
#define OPEN_FLAGS (O_RDWR | O_NONBLOCK | O_CLOEXEC)

static char *
bell_path(const Store *store)
{
    return g_build_filename(store_folder(store), "jobs.bell", NULL);
}

void
bell_ring(const Store *store)
{
    g_autofree char *path = bell_path(store);
    int bell = open(path, OPEN_FLAGS);
    if (bell < 0)
        return;
    G_GNUC_UNUSED ssize_t written = write(bell, "", 1); /* if it is full, it is ringing already */
    close(bell);
}

int
bell_listen(const Store *store, GError **error)
{
    g_autofree char *path = bell_path(store);
    int bell = mkfifo(path, 0600) == 0 || errno == EEXIST ? open(path, OPEN_FLAGS) : -1;
    if (bell < 0)
        g_set_error(error, ROWSAY_ERROR, ERROR_SETTINGS, "cannot use %s: %s", path, g_strerror(errno));
    return bell;
}

WaitResult
bell_wait(int bell, Deadline deadline)
{
    char rings[PIPE_BUF];
    WaitResult result = deadline_wait(deadline, bell, POLLIN);
    return result != WAIT_READY || read(bell, rings, sizeof rings) > 0 ? result : WAIT_TIMED_OUT;
}
