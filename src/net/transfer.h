/* One exchange as libcurl sees it. Private to this folder. */
#pragma once

#include <curl/curl.h>

#include "net/http.h"

#define UNTRUSTED_CERTIFICATE                                                                                \
    "its certificate is not trusted, or is for another name (SSL_CERT_FILE names an authority of your own)"

typedef enum { TRANSFER_WAITING, TRANSFER_RUNNING, TRANSFER_ENDED } TransferState;

typedef struct HttpTransfer {
    CURL *curl;
    struct curl_slist *headers;
    TransferState state;
    gint64 starts_at;
    gsize received;
} HttpTransfer;

/* Gives the exchange a new transfer, which has ended already if the exchange cannot be sent. */
void transfer_prepare(HttpExchange *exchange);

void transfer_end(HttpExchange *exchange, HttpOutcome outcome, const char *problem);

/* Ends it as libcurl's `result` says. */
void transfer_end_with(HttpExchange *exchange, CURLcode result);

/* Has `curl` trust the authorities in SSL_CERT_FILE, or else the system's. */
void transfer_choose_certificates(CURL *curl);
