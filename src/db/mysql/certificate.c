/*
 * From 3.4, Connector/C picks its checks of a certificate by the server's address: none or few on loopback,
 * and always the host's name elsewhere. These callbacks check what the URL asks for instead.
 */
#include "db/mysql/connection.h"

#ifdef MARIADB_TLS_VERIFY_HOST

#include <errmsg.h>
#include <ma_pvio.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

/* The start of MARIADB_TLS. Its header, ma_tls.h, includes one that is not installed. */
typedef struct {
    void *data;
    MARIADB_PVIO *pvio;
    SSL *ssl;
} Tls;

/*
 * Reports the outcome of the check to the library. `fault` is NULL for a good certificate. With any milder
 * status than ERROR, the library would go on to log in.
 */
static int
report_check(const Tls *tls, const char *fault)
{
    MYSQL *server = tls->pvio->mysql;
    server->net.tls_verify_status = fault != NULL ? MARIADB_TLS_VERIFY_ERROR : MARIADB_TLS_VERIFY_OK;
    if (fault != NULL)
        tls->pvio->set_error(server, CR_SSL_CONNECTION_ERROR, "HY000", "TLS/SSL error: %s", fault);
    return fault != NULL;
}

static const char *
fault_of_authority(const Tls *tls)
{
    const char *library = NULL;
    mariadb_get_infov(NULL, MARIADB_TLS_LIBRARY, &library);
    if (library == NULL || !g_str_has_prefix(library, "OpenSSL"))
        return "checking a certificate takes a Connector/C that was built with OpenSSL";
    if (SSL_get0_peer_certificate(tls->ssl) == NULL)
        return "the server sent no certificate";
    long result = SSL_get_verify_result(tls->ssl);
    return result != X509_V_OK ? X509_verify_cert_error_string(result) : NULL;
}

static const char *
fault_of_name(const Tls *tls)
{
    X509 *certificate = SSL_get0_peer_certificate(tls->ssl);
    const char *host = tls->pvio->mysql->host;
    gboolean named =
        X509_check_host(certificate, host, 0, 0, NULL) == 1 || X509_check_ip_asc(certificate, host, 0) == 1;
    return named ? NULL : "the server's certificate is for another host";
}

static int
check_authority(Tls *tls, unsigned flags G_GNUC_UNUSED)
{
    return report_check(tls, fault_of_authority(tls));
}

static int
check_authority_and_name(Tls *tls, unsigned flags G_GNUC_UNUSED)
{
    const char *fault = fault_of_authority(tls);
    return report_check(tls, fault != NULL ? fault : fault_of_name(tls));
}

void
my_check_certificate(MYSQL *server, gboolean with_name)
{
    mysql_optionsv(server, MARIADB_OPT_TLS_VERIFICATION_CALLBACK,
                   with_name ? check_authority_and_name : check_authority);
}

#else

/* Before 3.4, the library's own options are enough. */
void
my_check_certificate(MYSQL *server G_GNUC_UNUSED, gboolean with_name G_GNUC_UNUSED)
{
}

#endif
