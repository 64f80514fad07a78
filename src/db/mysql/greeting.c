/*
 * Finds out whether a server offers TLS before the library logs in. If TLS is asked for and the server has
 * none, the library goes on unencrypted, yet believes that the line is safe, and so caching_sha2_password
 * sends the password itself.
 */
#include <poll.h>
#include <sys/socket.h>

#include "db/mysql/connection.h"

#define HEADER_BYTES 4
#define ERROR_PACKET 0xff
/* From the end of the server's version to its capabilities: a NUL, a connection id, a challenge and a NUL. */
#define CAPABILITIES_OFFSET (1 + 4 + 8 + 1)

static Greeting
parse_greeting(const guchar *packet, gsize received)
{
    if (received <= HEADER_BYTES)
        return GREETING_PLAIN;
    const guchar *body = packet + HEADER_BYTES;
    gsize length = MIN(received - HEADER_BYTES, (gsize)(packet[0] | packet[1] << 8 | packet[2] << 16));
    if (length > 0 && body[0] == ERROR_PACKET)
        return GREETING_NONE;
    gsize at = length > 0 ? 1 + strnlen((const char *)body + 1, length - 1) + CAPABILITIES_OFFSET : 0;
    return at + 2 <= length && (body[at] | body[at + 1] << 8) & CLIENT_SSL ? GREETING_TLS : GREETING_PLAIN;
}

Greeting
my_peek_at_greeting(const MyConn *conn)
{
    int socket = mysql_get_socket(conn->server);
    struct sockaddr_storage peer;
    /*
     * Reading from a socket that did not connect would consume the error that the library is about to look
     * for.
     */
    if (getpeername(socket, (struct sockaddr *)&peer, &(socklen_t){ sizeof peer }) != 0)
        return GREETING_NONE;
    if (deadline_wait(conn->deadline, socket, POLLIN) != WAIT_READY)
        return GREETING_LATE;
    guchar packet[512];
    ssize_t received = recv(socket, packet, sizeof packet, MSG_PEEK | MSG_DONTWAIT);
    return received > 0 ? parse_greeting(packet, received) : GREETING_NONE;
}
