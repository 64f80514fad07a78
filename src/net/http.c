/*
 * The pool of batches, and the loop that runs one. It calls poll() itself, because libcurl's loop cannot also
 * watch for the client's hanging up.
 */
#include "net/http.h"

#include <poll.h>
#include <pthread.h>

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
    CURLM *multi;    /* owns the connections */
    GArray *sockets; /* struct pollfd, as libcurl asks */
    gint64 timer_at; /* when libcurl asked to be called again */
    GPtrArray *exchanges;
    Deadline deadline;
};

static int
watch_socket(G_GNUC_UNUSED CURL *curl, curl_socket_t fd, int what, void *data, G_GNUC_UNUSED void *unused)
{
    GArray *sockets = ((HttpBatch *)data)->sockets;
    for (guint i = sockets->len; i-- > 0;) {
        if (g_array_index(sockets, struct pollfd, i).fd == fd)
            g_array_remove_index_fast(sockets, i);
    }
    struct pollfd watched = { fd, (what & CURL_POLL_IN ? POLLIN : 0) | (what & CURL_POLL_OUT ? POLLOUT : 0) };
    if (what != CURL_POLL_REMOVE)
        g_array_append_val(sockets, watched);
    return 0;
}

static int
set_timer(G_GNUC_UNUSED CURLM *multi, long ms, void *data)
{
    ((HttpBatch *)data)->timer_at = ms < 0 ? G_MAXINT64 : g_get_monotonic_time() + ms * 1000;
    return 0;
}

static HttpBatch *
batch_new(HttpClient *client)
{
    HttpBatch *batch = g_new(HttpBatch, 1);
    *batch = (HttpBatch){ .client = client,
                          .multi = curl_multi_init(),
                          .sockets = g_array_new(FALSE, FALSE, sizeof(struct pollfd)),
                          .timer_at = G_MAXINT64,
                          .exchanges = g_ptr_array_new() };
    curl_multi_setopt(batch->multi, CURLMOPT_MAXCONNECTS, MAX_IDLE_CONNECTIONS_PER_BATCH);
    curl_multi_setopt(batch->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(batch->multi, CURLMOPT_SOCKETDATA, batch);
    curl_multi_setopt(batch->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(batch->multi, CURLMOPT_TIMERDATA, batch);
    return batch;
}

static void
batch_free(gpointer data)
{
    HttpBatch *batch = data;
    curl_multi_cleanup(batch->multi);
    g_array_unref(batch->sockets);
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
    return batch;
}

void
http_batch_close(HttpBatch *batch)
{
    FOR_EACH (HttpExchange, exchange, batch->exchanges)
        curl_multi_remove_handle(batch->multi, exchange->transfer->curl);
    g_ptr_array_set_size(batch->exchanges, 0);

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

/* Sleeps until `wake_at` at the latest, then lets libcurl act on what has happened. */
static void
wait_and_act(HttpBatch *batch, gint64 wake_at)
{
    /* A copy, since acting changes the list. */
    g_autoptr(GArray) polled = g_array_copy(batch->sockets);
    struct pollfd client = { .fd = batch->deadline.client_fd, .events = POLLRDHUP };
    g_array_prepend_val(polled, client);
    struct pollfd *fds = &g_array_index(polled, struct pollfd, 0);
    poll(fds, polled->len, deadline_ms_left((Deadline){ .at = MIN(wake_at, batch->timer_at) }));
    if (fds[0].revents != 0) {
        cancel_all(batch);
        return;
    }

    int running = 0;
    for (guint i = 1; i < polled->len; i++) {
        if (fds[i].revents != 0)
            curl_multi_socket_action(batch->multi, fds[i].fd, 0, &running);
    }
    if (g_get_monotonic_time() >= batch->timer_at) {
        batch->timer_at = G_MAXINT64;
        curl_multi_socket_action(batch->multi, CURL_SOCKET_TIMEOUT, 0, &running);
    }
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
