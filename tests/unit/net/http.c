#include "net/http.h"

#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "server.h"
#include "unit.h"

static GPtrArray no_headers;

static HttpExchange
exchange_to(const char *url)
{
    return (HttpExchange){ url, &no_headers, "{}", .max_bytes = 10, .ends_at = G_MAXINT64 };
}

static void
run_alone(HttpClient *client, HttpExchange *exchange, Deadline deadline)
{
    g_autoptr(HttpBatch) batch = http_batch_open(client, deadline);
    http_batch_add(batch, exchange, 0);
    ck_assert_ptr_eq(http_batch_next(batch), exchange);
    ck_assert_ptr_null(http_batch_next(batch));
}

static const struct {
    const char *response;
    HttpOutcome outcome;
    int status;
} responses[] = {
    { OK "0123456789", HTTP_ANSWERED, 200 },
    { OK "0123456789a", HTTP_REJECTED, 200 },
    { "307 Moved\r\nLocation: /elsewhere\r\n\r\n", HTTP_ANSWERED, 307 },
    { "200 OK\r\nContent-Length: 9\r\n\r\nshort", HTTP_UNREACHABLE, 200 },
    { "", HTTP_UNREACHABLE, 0 },
};

START_TEST(a_response_has_its_outcome)
{
    Server *server = server_start(SCRIPT(responses[_i].response));
    g_autoptr(HttpClient) client = http_client_new();
    g_auto(HttpExchange) exchange = exchange_to(server->url);
    run_alone(client, &exchange, DEADLINE_NONE);
    ck_assert_int_eq(exchange.outcome, responses[_i].outcome);
    ck_assert_int_eq(exchange.status, responses[_i].status);
    ck_assert_uint_eq(server->requests, 1);
}
END_TEST

START_TEST(other_schemes_and_forged_headers_are_not_sent)
{
    g_autofree char *file = unit_file("private", "words");
    g_autofree char *file_url = g_strconcat("file://", file, NULL);
    g_autoptr(HttpClient) client = http_client_new();
    g_auto(HttpExchange) exchange = exchange_to(file_url);
    run_alone(client, &exchange, DEADLINE_NONE);
    ck_assert(exchange.outcome == HTTP_REJECTED && exchange.response->len == 0);

    Server *server = server_start(SCRIPT(OK));
    g_autoptr(GPtrArray) headers = g_ptr_array_new();
    g_ptr_array_add(headers, "A: b\r\nC: d");
    exchange.url = server->url;
    exchange.headers = headers;
    run_alone(client, &exchange, DEADLINE_NONE);
    ck_assert(exchange.outcome == HTTP_REJECTED && server->connections == 0);
}
END_TEST

START_TEST(a_connection_serves_batch_after_batch)
{
    Server *server = server_start(SCRIPT("200 OK\r\nX-Note: here\r\n\r\nhello"));
    g_autoptr(HttpClient) client = http_client_new();
    g_autofree char *large = g_strnfill(3 << 20, 'x');
    for (int i = 0; i < 3; i++) {
        g_auto(HttpExchange) exchange = exchange_to(server->url);
        exchange.body = large;
        run_alone(client, &exchange, DEADLINE_NONE);
        ck_assert_str_eq(exchange.response->str, "hello");
        ck_assert_str_eq(http_exchange_header(&exchange, "x-note"), "here");
    }
    ck_assert_uint_eq(server->connections, 1);
}
END_TEST

START_TEST(one_that_hangs_holds_up_no_other)
{
    g_autoptr(HttpClient) client = http_client_new();
    g_auto(HttpExchange) slow = exchange_to(server_start(SCRIPT("hang"))->url);
    g_auto(HttpExchange) quick = exchange_to(server_start(SCRIPT(OK))->url);
    g_autoptr(HttpBatch) batch = http_batch_open(client, DEADLINE_NONE);
    http_batch_add(batch, &slow, 0);
    http_batch_add(batch, &quick, 0.01);
    ck_assert_ptr_eq(http_batch_next(batch), &quick);
    slow.ends_at = deadline_within(DEADLINE_NONE, 0.01).at;
    ck_assert_ptr_eq(http_batch_next(batch), &slow);
    ck_assert_int_eq(slow.outcome, HTTP_TIMED_OUT);
}
END_TEST

typedef struct {
    Server *server;
    int fd;
} Leaver;

static void *
leave_once_asked(void *data)
{
    Leaver *leaver = data;
    while (leaver->server->requests == 0)
        g_usleep(100);
    shutdown(leaver->fd, SHUT_WR);
    return NULL;
}

START_TEST(the_client_cancels_by_leaving_and_not_by_writing)
{
    int ends[2];
    ck_assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && write(ends[1], "unread", 6) == 6);
    Leaver leaver = { server_start(SCRIPT("hang")), ends[1] };
    pthread_t thread;
    pthread_create(&thread, NULL, leave_once_asked, &leaver);
    g_autoptr(HttpClient) client = http_client_new();
    g_auto(HttpExchange) exchange = exchange_to(leaver.server->url);
    run_alone(client, &exchange, (Deadline){ G_MAXINT64, ends[0] });
    ck_assert(exchange.outcome == HTTP_CANCELLED && leaver.server->requests == 1);
    pthread_join(thread, NULL);
}
END_TEST

START_TEST(retry_after_is_seconds_or_a_date)
{
    ck_assert_double_eq(http_parse_retry_after("2"), 2);
    ck_assert_double_eq(http_parse_retry_after("0.25"), 0.25);
    ck_assert_double_eq(http_parse_retry_after("Sun, 06 Nov 1994 08:49:37 GMT"), 0);
    ck_assert_double_gt(http_parse_retry_after("Fri, 01 Jan 2100 00:00:00 GMT"), 1e6);
    for (const char *const *bad = SCRIPT("", "soon", "-1", "nan"); *bad != NULL; bad++)
        ck_assert_double_eq(http_parse_retry_after(*bad), -1);
}
END_TEST

UNIT_CASE(http)
{
    unit_add_table(tests, a_response_has_its_outcome, responses);
    tcase_add_test(tests, other_schemes_and_forged_headers_are_not_sent);
    tcase_add_test(tests, a_connection_serves_batch_after_batch);
    tcase_add_test(tests, one_that_hangs_holds_up_no_other);
    tcase_add_test(tests, the_client_cancels_by_leaving_and_not_by_writing);
    tcase_add_test(tests, retry_after_is_seconds_or_a_date);
}
