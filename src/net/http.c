/* The pool of batches, and the loop that runs one. */
#include "net/http.h"

#include <pthread.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "base/array.h"
#include "net/transfer.h"

#define MAX_IDLE_BATCHES 16
#define MAX_IDLE_CONNECTIONS_PER_BATCH 8L

struct HttpClient {
    pthread_mutex_t lock;
    GPtrArray *idle; /* HttpBatch; the last was used most recently */
};

struct HttpBatch {
    HttpClient *client;
    CURLM *multi; /* owns the connections */
    int hangup;   /* libcurl can wait only for input, so this epoll turns the client's hanging up into that */
    GPtrArray *exchanges;
    Deadline deadline;
};

static HttpBatch *
batch_new(HttpClient *client)
{
    HttpBatch *batch = g_new(HttpBatch, 1);
    *batch = (HttpBatch){ .client = client,
                          .multi = curl_multi_init(),
                          .hangup = epoll_create1(EPOLL_CLOEXEC),
                          .exchanges = g_ptr_array_new() };
    curl_multi_setopt(batch->multi, CURLMOPT_MAXCONNECTS, MAX_IDLE_CONNECTIONS_PER_BATCH);
    return batch;
}

static void
batch_free(gpointer data)
{
    HttpBatch *batch = data;
    curl_multi_cleanup(batch->multi);
    close(batch->hangup);
    g_ptr_array_unref(batch->exchanges);
    g_free(batch);
}

HttpClient *
http_client_new(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    HttpClient *client = g_new(HttpClient, 1);
    pthread_mutex_init(&client->lock, NULL);
    client->idle = g_ptr_array_new_with_free_func(batch_free);
    return client;
}

void
http_client_free(HttpClient *client)
{
    if (client == NULL)
        return;
    g_ptr_array_unref(client->idle);
    pthread_mutex_destroy(&client->lock);
    g_free(client);
    curl_global_cleanup();
}

HttpBatch *
http_batch_open(HttpClient *client, Deadline deadline)
{
    pthread_mutex_lock(&client->lock);
    guint count = client->idle->len;
    HttpBatch *batch = count > 0 ? g_ptr_array_steal_index(client->idle, count - 1) : NULL;
    pthread_mutex_unlock(&client->lock);

    if (batch == NULL)
        batch = batch_new(client);
    batch->deadline = deadline;
    epoll_ctl(batch->hangup, EPOLL_CTL_ADD, deadline.client_fd, &(struct epoll_event){ EPOLLRDHUP });
    return batch;
}

void
http_batch_close(HttpBatch *batch)
{
    FOR_EACH (HttpExchange, exchange, batch->exchanges)
        curl_multi_remove_handle(batch->multi, exchange->transfer->curl);
    g_ptr_array_set_size(batch->exchanges, 0);
    epoll_ctl(batch->hangup, EPOLL_CTL_DEL, batch->deadline.client_fd, NULL);

    HttpClient *client = batch->client;
    pthread_mutex_lock(&client->lock);
    g_ptr_array_add(client->idle, batch);
    HttpBatch *coldest =
        client->idle->len > MAX_IDLE_BATCHES ? g_ptr_array_steal_index(client->idle, 0) : NULL;
    pthread_mutex_unlock(&client->lock);
    g_clear_pointer(&coldest, batch_free);
}

void
http_batch_add(HttpBatch *batch, HttpExchange *exchange, double delay)
{
    transfer_prepare(exchange);
    exchange->transfer->starts_at = deadline_within(DEADLINE_NONE, delay).at;
    g_ptr_array_add(batch->exchanges, exchange);
}

static void
cancel_all(HttpBatch *batch)
{
    FOR_EACH (HttpExchange, exchange, batch->exchanges) {
        if (exchange->transfer->state != TRANSFER_ENDED)
            transfer_end(exchange, HTTP_CANCELLED, "whoever asked has left");
    }
}

/* Starts the exchange or times it out if that is due, and returns when to check it again. */
static gint64
start_or_time_out(HttpBatch *batch, HttpExchange *exchange)
{
    HttpTransfer *transfer = exchange->transfer;
    gint64 now = g_get_monotonic_time();
    gint64 ends_at = MIN(exchange->ends_at, batch->deadline.at);
    if (transfer->state == TRANSFER_ENDED)
        return now;

    if (now >= ends_at)
        transfer_end(exchange, HTTP_TIMED_OUT, "the time ran out");
    else if (transfer->state == TRANSFER_RUNNING)
        return ends_at;
    else if (now < transfer->starts_at)
        return MIN(transfer->starts_at, ends_at);
    else if (curl_multi_add_handle(batch->multi, transfer->curl) != CURLM_OK)
        transfer_end_with(exchange, CURLE_FAILED_INIT);
    else
        transfer->state = TRANSFER_RUNNING;
    return now;
}

/*
 * Sleeps until `wake_at` at the latest, then lets libcurl act on what has happened. Its interface of socket
 * callbacks would cost each waiting question a table of 29 KB.
 */
static void
wait_and_act(HttpBatch *batch, gint64 wake_at)
{
    struct curl_waitfd hangup = { batch->hangup, CURL_WAIT_POLLIN };
    curl_multi_poll(batch->multi, &hangup, 1, deadline_ms_left((Deadline){ .at = wake_at }), NULL);
    if (hangup.revents != 0)
        cancel_all(batch);
    else
        curl_multi_perform(batch->multi, &(int){ 0 });
}

static void
note_finished(HttpBatch *batch)
{
    int queued = 0;
    for (CURLMsg *done = NULL; (done = curl_multi_info_read(batch->multi, &queued)) != NULL;) {
        char *exchange = NULL;
        curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &exchange);
        transfer_end_with((HttpExchange *)exchange, done->data.result);
    }
}

HttpExchange *
http_batch_next(HttpBatch *batch)
{
    while (batch->exchanges->len > 0) {
        gint64 wake_at = G_MAXINT64;
        FOR_EACH (HttpExchange, exchange, batch->exchanges) {
            gint64 due = start_or_time_out(batch, exchange);
            wake_at = MIN(wake_at, due);
            if (exchange->transfer->state == TRANSFER_ENDED) {
                curl_multi_remove_handle(batch->multi, exchange->transfer->curl);
                g_ptr_array_remove(batch->exchanges, exchange);
                return exchange;
            }
        }
        wait_and_act(batch, wake_at);
        note_finished(batch);
    }
    return NULL;
}
