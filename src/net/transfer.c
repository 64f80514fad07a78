#include "net/transfer.h"

#include <math.h>

#include "base/array.h"
#include "config.h"

#define CONNECT_SECONDS 5L
#define MAX_ERROR_BODY_BYTES 65536
#define SMALLEST_UPLOAD_BUFFER 16384L
#define STREAM_BUFFER 2048L /* a model's reply comes a few words at a time */

static int
response_status(const HttpTransfer *transfer)
{
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    return (int)status;
}

static size_t
take_bytes(char *bytes, G_GNUC_UNUSED size_t one, size_t length, void *data)
{
    HttpExchange *exchange = data;
    exchange->transfer->received += length;
    if (exchange->transfer->received > exchange->max_bytes)
        return CURL_WRITEFUNC_ERROR;

    gboolean success = response_status(exchange->transfer) / 100 == 2;
    if (success && exchange->receive != NULL)
        exchange->receive(exchange, bytes, length);
    else if (success || exchange->response->len < MAX_ERROR_BODY_BYTES)
        g_string_append_len(exchange->response, bytes, (gssize)length);
    return length;
}

/* The system's bundle would be parsed whole for each connection; its folder is read as needed. */
void
transfer_choose_certificates(CURL *curl)
{
    const char *own_bundle = g_getenv("SSL_CERT_FILE");
    char *folder = NULL;
    curl_easy_getinfo(curl, CURLINFO_CAPATH, &folder);
    if (own_bundle != NULL || folder != NULL)
        curl_easy_setopt(curl, CURLOPT_CAINFO, own_bundle);
}

static void
follow_server_settings(CURL *curl, const HttpServer *server)
{
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 0L); /* its caller has a limit of its own */
    if (server->authority != NULL) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, server->authority);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    curl_easy_setopt(curl, CURLOPT_SSLCERT, server->certificate);
    curl_easy_setopt(curl, CURLOPT_SSLKEY, server->key);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, (long)server->checks_authority);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, server->checks_name ? 2L : 0L);
}

void
transfer_prepare(HttpExchange *exchange)
{
    http_exchange_clear(exchange);
    HttpTransfer *transfer = exchange->transfer = g_new0(HttpTransfer, 1);
    CURL *curl = transfer->curl = curl_easy_init();
    exchange->response = g_string_new(NULL);
    exchange->status = 0;

    /* Otherwise libcurl waits a second for "100 Continue" before it sends a large body. */
    transfer->headers = curl_slist_append(NULL, "Expect:");
    FOR_EACH (const char, header, exchange->headers) {
        if (strpbrk(header, "\r\n") != NULL)
            transfer_end(exchange, HTTP_REJECTED, "a header holds a line break");
        transfer->headers = curl_slist_append(transfer->headers, header);
    }
    curl_easy_setopt(curl, CURLOPT_URL, exchange->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Rowsay/" PACKAGE_VERSION);
    if (exchange->body != NULL)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, exchange->body);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, exchange->method);
    curl_easy_setopt(curl, CURLOPT_UPLOAD_BUFFERSIZE, SMALLEST_UPLOAD_BUFFER);
    if (exchange->receive != NULL)
        curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, STREAM_BUFFER);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, exchange);
    curl_easy_setopt(curl, CURLOPT_PRIVATE, exchange);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise giving up waits for a name lookup that hangs. */
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    transfer_choose_certificates(curl);
    if (exchange->server != NULL)
        follow_server_settings(curl, exchange->server);
}

void
transfer_end(HttpExchange *exchange, HttpOutcome outcome, const char *problem)
{
    exchange->transfer->state = TRANSFER_ENDED;
    exchange->status = response_status(exchange->transfer);
    exchange->outcome = outcome;
    exchange->problem = problem;
}

void
transfer_end_with(HttpExchange *exchange, CURLcode result)
{
    switch (result) {
    case CURLE_OK:
        transfer_end(exchange, HTTP_ANSWERED, NULL);
        break;
    case CURLE_WRITE_ERROR:
        transfer_end(exchange, HTTP_REJECTED, "the response is too large");
        break;
    case CURLE_PEER_FAILED_VERIFICATION:
        transfer_end(exchange, HTTP_REJECTED, UNTRUSTED_CERTIFICATE);
        break;
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_URL_MALFORMAT:
    case CURLE_SSL_CACERT_BADFILE:
        transfer_end(exchange, HTTP_REJECTED, curl_easy_strerror(result));
        break;
    default:
        transfer_end(exchange, HTTP_UNREACHABLE, curl_easy_strerror(result));
    }
}

const char *
http_exchange_header(const HttpExchange *exchange, const char *name)
{
    struct curl_header *header = NULL;
    CURLHcode result = curl_easy_header(exchange->transfer->curl, name, 0, CURLH_HEADER, -1, &header);
    return result == CURLHE_OK ? header->value : NULL;
}

void
http_exchange_clear(HttpExchange *exchange)
{
    if (exchange->transfer == NULL)
        return;
    curl_easy_cleanup(exchange->transfer->curl);
    curl_slist_free_all(exchange->transfer->headers);
    g_clear_pointer(&exchange->transfer, g_free);
    g_string_free(g_steal_pointer(&exchange->response), TRUE);
}

double
http_parse_retry_after(const char *value)
{
    if (value == NULL)
        return -1;
    char *end = NULL;
    double seconds = g_ascii_strtod(value, &end);
    if (end != value && *end == '\0')
        return seconds >= 0 ? seconds : -1;
    time_t date = curl_getdate(value, NULL);
    return date < 0 ? -1 : fmax(0, (double)date - (double)g_get_real_time() / G_USEC_PER_SEC);
}
