#include "db/remote.h"

#include <poll.h>
#include <unistd.h>

#define GRACE_MICROSECONDS 500000
#define DRAIN_SECONDS 0.1
#define HANGUP_SECONDS 0.1
#define DEFAULT_CONNECT_SECONDS 5

Deadline
remote_with_grace(Deadline deadline)
{
    deadline.at += GRACE_MICROSECONDS;
    return deadline;
}

Deadline
remote_drain_deadline(Deadline deadline)
{
    return deadline_within(deadline, DRAIN_SECONDS);
}

Deadline
remote_connect_deadline(const DbUrl *url, Deadline deadline)
{
    const char *given = db_url_option(url, "connect_timeout");
    double seconds = given != NULL ? g_ascii_strtod(given, NULL) : DEFAULT_CONNECT_SECONDS;
    return seconds > 0 && seconds < deadline_seconds_left(deadline) ? deadline_within(deadline, seconds)
                                                                    : deadline;
}

gboolean
remote_fail_silent(GError **error)
{
    return fail_with(error, ERROR_SOURCE, "the server did not answer in time: check the URL's host and port");
}

gboolean
remote_is_quiet(int socket)
{
    struct pollfd server = { .fd = socket, .events = POLLIN };
    return poll(&server, 1, 0) == 0;
}

void
remote_await_hangup(int socket)
{
    if (socket < 0)
        return;
    deadline_wait(deadline_within(DEADLINE_NONE, HANGUP_SECONDS), socket, POLLRDHUP);
    close(socket);
}

gboolean
remote_fail_lost(DbConn *conn, const char *message, GError **error)
{
    conn->broken = TRUE;
    g_autofree char *explained = g_strconcat("the connection to the database was lost: ", message, NULL);
    return fail_engine(error, ERROR_SOURCE, explained);
}
