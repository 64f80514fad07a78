/*
 * TLS for databases, both sources and the store: a server on another machine must pass verification by
 * default.
 */
#pragma once

#include <glib.h>

/* Only "localhost" and loopback addresses count: what any other name resolves to could change. */
gboolean tls_host_is_loopback(const char *host);

/* The file of the authorities that this machine trusts, or NULL. */
const char *tls_system_authorities(void);

/* Whether connecting failed over TLS or a certificate. Client libraries tell that only in their message. */
gboolean tls_caused(const GError *failure);

/*
 * For a connection that was verified by default: if TLS caused the failure, adds advice on what to put in the
 * URL.
 */
void tls_advise(GError *failure);
