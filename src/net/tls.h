/* The rule for databases, be they sources or the store: one on another machine is verified, or refused. */
#pragma once

#include <glib.h>

/* Only "localhost" and loopback addresses. What any other name resolves to is up to the network. */
gboolean tls_host_is_loopback(const char *host);

/* The file of the authorities that this machine trusts, or NULL. */
const char *tls_system_authorities(void);

/* Whether connecting failed over TLS or a certificate. Client libraries tell that only in their message. */
gboolean tls_caused(const GError *failure);

/* For a connection that was verified because its URL names no mode: adds what to write, if TLS was the cause.
 */
void tls_advise(GError *failure);
