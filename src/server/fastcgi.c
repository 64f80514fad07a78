#include "server/fastcgi.h"

#include <fcgiapp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "web/web.h"

#define LINGER_SECONDS 2.0

static gsize
read_body(gpointer request, char *bytes, gsize size)
{
    return (gsize)FCGX_GetStr(bytes, (int)size, ((FCGX_Request *)request)->in);
}

static void
write_reply(gpointer request, const char *bytes, gsize size)
{
    for (gsize part = 0; size > 0; bytes += part, size -= part) {
        part = MIN(size, G_MAXINT);
        FCGX_PutStr(bytes, (int)part, ((FCGX_Request *)request)->out);
    }
}

static void
flush_reply(gpointer request)
{
    FCGX_FFlush(((FCGX_Request *)request)->out);
}

/*
 * Reads and drops what the peer is still sending. Closing at once would reset the connection, and lose the
 * reply.
 */
static void
linger(int fd)
{
    Deadline deadline = deadline_within(DEADLINE_NONE, LINGER_SECONDS);
    char unwanted[16384];
    shutdown(fd, SHUT_WR);
    while (!deadline_passed(deadline) && deadline_wait(deadline, fd, POLLIN) == WAIT_READY &&
           read(fd, unwanted, sizeof unwanted) > 0)
        continue;
}

void
fastcgi_init(void)
{
    FCGX_Init();
}

/*
 * libfcgi is given the connection as if it had been kept alive, and no listening socket. That avoids its own
 * accept, which drops a request when a signal arrives, and its own close, which blocks until the peer has
 * closed too.
 */
void
fastcgi_serve(Services *services, int fd)
{
    FCGX_Request request;
    FCGX_InitRequest(&request, -1, FCGI_FAIL_ACCEPT_ON_INTR);
    request.ipcFd = fd;
    request.keepConnection = TRUE;
    FCGX_Detach(&request);
    if (FCGX_Accept_r(&request) != 0)
        return; /* it was not FastCGI, and libfcgi has closed it */

    web_serve(services, &(Transport){ .variables = request.envp,
                                      .client_fd = fd,
                                      .read = read_body,
                                      .write = write_reply,
                                      .flush = flush_reply,
                                      .context = &request });

    FCGX_FClose(request.err);
    FCGX_FClose(request.out);
    if (!FCGX_HasSeenEOF(request.in))
        linger(fd);
    FCGX_Free(&request, FALSE);
    close(fd);
}
