#include "net/tls.h"

#include <arpa/inet.h>
#include <curl/curl.h>

gboolean
tls_host_is_loopback(const char *host)
{
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, host, &four) == 1)
        return ntohl(four.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (inet_pton(AF_INET6, host, &six) == 1)
        return IN6_IS_ADDR_LOOPBACK(&six) ||
               (IN6_IS_ADDR_V4MAPPED(&six) && six.s6_addr[12] == IN_LOOPBACKNET);
    return g_ascii_strcasecmp(host, "localhost") == 0;
}

static gpointer
find_bundle(gpointer unused G_GNUC_UNUSED)
{
    return (gpointer)curl_version_info(CURLVERSION_NOW)->cainfo;
}

/* The variable is OpenSSL's own. libcurl knows where the system keeps the file. */
const char *
tls_system_authorities(void)
{
    static GOnce bundle = G_ONCE_INIT;
    const char *named = g_getenv("SSL_CERT_FILE");
    return named != NULL && *named != '\0' ? named : g_once(&bundle, find_bundle, NULL);
}

gboolean
tls_caused(const GError *failure)
{
    return strstr(failure->message, "SSL") != NULL || strstr(failure->message, "TLS") != NULL ||
           strstr(failure->message, "certificate") != NULL;
}

void
tls_advise(GError *failure)
{
    if (failure == NULL || !tls_caused(failure))
        return;
    g_autofree char *cause = failure->message;
    failure->message = g_strconcat(
        cause,
        ". A database on another machine must prove who it is. Add to its URL sslrootcert=FILE, with the "
        "authority that signed its certificate; or, if you trust the network, sslmode=require (encrypted, "
        "but "
        "not verified) or sslmode=disable (neither)",
        NULL);
}
