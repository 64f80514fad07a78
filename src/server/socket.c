#include "server/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/deadline.h"

#define UNIX_SCHEME "unix:"
#define SYSTEMD_FD 3
#define BACKLOG 65535        /* the kernel lowers it to net.core.somaxconn */
#define HANDOVER_SECONDS 1.0 /* how long a killed server's workers may still hold the address */

typedef struct addrinfo Address;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Address, freeaddrinfo)

static const char *
unix_path(const ServerSettings *settings)
{
    gboolean is_unix = settings->listen != NULL && g_str_has_prefix(settings->listen, UNIX_SCHEME);
    return is_unix ? settings->listen + strlen(UNIX_SCHEME) : NULL;
}

static gboolean
fail_with_errno(GError **error)
{
    return fail_with(error, ERROR_SETTINGS, "%s",
                     errno == EADDRINUSE ? "it is in use; stop what uses it, or change listen"
                                         : g_strerror(errno));
}

static void
remove_if_stale(const struct sockaddr *address, socklen_t length)
{
    const char *path = ((const struct sockaddr_un *)address)->sun_path;
    struct stat file;
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (probe < 0)
        return;
    if (connect(probe, address, length) != 0 && errno == ECONNREFUSED && lstat(path, &file) == 0 &&
        S_ISSOCK(file.st_mode))
        unlink(path);
    close(probe);
}

static gboolean
bind_and_listen(int fd, const struct sockaddr *address, socklen_t length, GError **error)
{
    Deadline handover = deadline_within(DEADLINE_NONE, HANDOVER_SECONDS);
    while (TRUE) {
        if (address->sa_family == AF_UNIX)
            remove_if_stale(address, length);
        if (bind(fd, address, length) == 0)
            return listen(fd, BACKLOG) == 0 || fail_with_errno(error);
        if (errno != EADDRINUSE || deadline_passed(handover))
            return fail_with_errno(error);
        deadline_sleep(handover, 0.05);
    }
}

static gboolean
listen_unix(int *fd, const char *path, const char *group_name, GError **error)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    if (*path != '/' || g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path)
        return fail_with(error, ERROR_SETTINGS, "the path must be absolute and shorter than %zu bytes",
                         sizeof address.sun_path);
    const struct group *group = group_name == NULL ? NULL : getgrnam(group_name);
    if (group_name != NULL && group == NULL)
        return fail_with(error, ERROR_SETTINGS, "socket_group: there is no group \"%s\"", group_name);

    *fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (*fd < 0)
        return fail_with_errno(error);
    /* Whoever can connect can claim to be any user, so the file is 0660 from its first moment. */
    mode_t mask = umask(0117);
    gboolean listening = bind_and_listen(*fd, (struct sockaddr *)&address, sizeof address, error);
    umask(mask);
    if (listening && group != NULL && chown(path, (uid_t)-1, group->gr_gid) != 0)
        return fail_with(error, ERROR_SETTINGS, "cannot give it to the group \"%s\": %s", group_name,
                         g_strerror(errno));
    return listening;
}

static gboolean
listen_tcp(int *fd, const char *host_and_port, GError **error)
{
    g_autofree char *url = g_strconcat("tcp://", host_and_port, NULL);
    g_autofree char *host = NULL;
    int port = -1;
    if (!g_uri_split_network(url, G_URI_FLAGS_NONE, NULL, &host, &port, NULL) || port <= 0 || *host == '\0')
        return fail_with(error, ERROR_SETTINGS, "write unix:/PATH or HOST:PORT, such as 127.0.0.1:9000");

    g_autofree char *service = g_strdup_printf("%d", port);
    g_autoptr(Address) address = NULL;
    int failure = getaddrinfo(host, service, &(Address){ .ai_socktype = SOCK_STREAM }, &address);
    if (failure != 0)
        return fail_with(error, ERROR_SETTINGS, "%s", gai_strerror(failure));

    *fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (*fd < 0)
        return fail_with_errno(error);
    setsockopt(*fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
    setsockopt(*fd, IPPROTO_TCP, TCP_NODELAY, &(int){ 1 }, sizeof(int)); /* connections inherit it */
    return bind_and_listen(*fd, address->ai_addr, address->ai_addrlen, error);
}

static gboolean
inherit(int *fd, GError **error)
{
    g_autofree char *self = g_strdup_printf("%d", getpid());
    int given = g_strcmp0(g_getenv("LISTEN_PID"), self) == 0 ? SYSTEMD_FD : STDIN_FILENO;
    int listening = 0;
    if (getsockopt(given, SOL_SOCKET, SO_ACCEPTCONN, &listening, &(socklen_t){ sizeof listening }) != 0 ||
        !listening)
        return fail_with(error, ERROR_SETTINGS,
                         "there is no socket to serve: set listen in [server], such as "
                         "unix:/run/rowsay/rowsay.sock, or start from spawn-fcgi or a systemd socket unit");
    fcntl(given, F_SETFL, 0);
    *fd = given;
    return TRUE;
}

int
socket_open(const ServerSettings *settings, GError **error)
{
    int fd = -1;
    if (settings->listen == NULL)
        return inherit(&fd, error) ? fd : -1;

    const char *path = unix_path(settings);
    if (path != NULL ? listen_unix(&fd, path, settings->socket_group, error)
                     : listen_tcp(&fd, settings->listen, error))
        return fd;
    g_prefix_error(error, "cannot listen on %s: ", settings->listen);
    if (fd >= 0)
        close(fd);
    return -1;
}

void
socket_close(int fd, const ServerSettings *settings)
{
    if (unix_path(settings) != NULL)
        unlink(unix_path(settings));
    close(fd);
}
