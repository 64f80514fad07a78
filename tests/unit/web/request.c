#include "exchange.h"
#include "unit.h"
#include "web/fields.h"
#include "web/reply.h"

#define JSON "CONTENT_TYPE=application/json"
#define FORM "CONTENT_TYPE=application/x-www-form-urlencoded"

static gboolean
read_fields(Exchange *exchange, const char **question, gboolean *cache, GError **error)
{
    const Field fields[] = { { "question", .text = question, .required = TRUE },
                             { "cache", .flag = cache },
                             { NULL } };
    return request_read_body(&exchange->request, error) && fields_read(&exchange->request, fields, error);
}

static const struct {
    const char *variables, *body, *question;
    gboolean cache;
} good_bodies[] = {
    { JSON, "{\"question\": \"Caf\\u00e9?\"}", "Café?", TRUE },
    { JSON, "{\"question\": \"a\", \"cache\": false}\r\n", "a", FALSE },
    { JSON, "{\"question\": \"a\", \"cache\": null}", "a", TRUE },
    { JSON, "\xef\xbb\xbf{\"question\": \"a\"}", "a", TRUE },
    { FORM, " {\"question\": \"a & b = 100%\"}", "a & b = 100%", TRUE },
    { FORM, "question=Caf%C3%A9+%26+tea&cache=false", "Café & tea", FALSE },
    { FORM, "question=1+%2B+1=2&cache=", "1 + 1=2", TRUE },
    { "", "cache=0&question=a", "a", FALSE },
};

START_TEST(body_is_read)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, good_bodies[_i].variables, good_bodies[_i].body);
    g_autoptr(GError) error = NULL;
    const char *question = NULL;
    gboolean cache = TRUE;
    read_fields(exchange, &question, &cache, &error);
    assert_no_error(error);
    ck_assert_str_eq(question, good_bodies[_i].question);
    ck_assert_int_eq(cache, good_bodies[_i].cache);
}
END_TEST

static const struct {
    const char *variables, *body, *complaint;
} bad_bodies[] = {
    { JSON, "", "\"question\" is missing" },
    { JSON, "{\"question\": \"\"}", "\"question\" is missing" },
    { JSON, "{\"question\": \"How", "ends too early" },
    { JSON, "{\"question\": \"a\"} and more", "not valid at byte" },
    { JSON, "{\"question\": 7}", "\"question\" must be a string" },
    { JSON, "{\"question\": \"a\", \"cache\": \"perhaps\"}", "\"cache\" must be true or false" },
    { JSON, "{\"question\": \"a\\u0000b\"}", "no NUL" },
    { JSON, "{\"question\": \"caf\xe9\"}", "not valid UTF-8" },
    { JSON, "{\"question\": [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "deeper than 32" },
    { JSON, "[1]", "must be a JSON object" },
    { JSON, "question=a", "must be a JSON object" },
    { JSON, "{\"qeustion\": \"a\"}", "no field \"qeustion\"; did you mean \"question\"?" },
    { FORM, "question=a&temperature=1", "no field \"temperature\"; this route takes question and cache" },
    { FORM, "question=caf%E9", "percent-encoded UTF-8" },
    { FORM, "question=a%00b", "no NUL" },
    { FORM, "How many?", "neither a JSON object nor a form" },
    { "CONTENT_TYPE=multipart/form-data; boundary=x", "--x", "multipart" },
    { "CONTENT_LENGTH=100", "question=a", "ends before its Content-Length" },
    { "CONTENT_LENGTH=1048577", "question=a", "limit of 1 MB" },
};

START_TEST(bad_body_names_its_fault)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, bad_bodies[_i].variables, bad_bodies[_i].body);
    g_autoptr(GError) error = NULL;
    const char *question = NULL;
    gboolean cache = TRUE;
    ck_assert_msg(!read_fields(exchange, &question, &cache, &error), "took: %s", bad_bodies[_i].body);
    assert_contains(error->message, bad_bodies[_i].complaint);
}
END_TEST

START_TEST(body_limit_holds_with_no_declared_length)
{
    g_autofree char *body = g_strnfill(BODY_MAX_BYTES + _i, 'a');
    g_autoptr(Exchange) exchange = exchange_new(NULL, "", body);
    g_autoptr(GError) error = NULL;
    request_read_body(&exchange->request, &error);
    ck_assert_int_eq(error_is(error, ERROR_TOO_LARGE), _i);
}
END_TEST

static const struct {
    const char *variables, *prefix;
} prefixes[] = {
    { "", "" },
    { "SCRIPT_NAME=/", "" },
    { "SCRIPT_NAME=/data/chat/", "/data/chat" },
    { "SCRIPT_NAME=/stock\nSCRIPT_NAME=/override", "/override" },
    { "SCRIPT_NAME=//example.com/a", "/example.com/a" },
    { "SCRIPT_NAME=/\\a b\"é", "/%5Ca%20b%22%C3%A9" },
};

START_TEST(prefix_is_a_local_path)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, prefixes[_i].variables, "");
    g_autofree char *prefix = request_prefix(&exchange->request);
    ck_assert_str_eq(prefix, prefixes[_i].prefix);
}
END_TEST

static const struct {
    const char *variables, *name;
} queries[] = {
    { "QUERY_STRING=name=a+b%2F%C3%A9", "a b/é" },
    { "QUERY_STRING=bare&&other=%E9&name=a", "a" },
    { "QUERY_STRING=name=", NULL },
    { "QUERY_STRING=name=%E9", NULL },
    { "QUERY_STRING=names=a", NULL },
};

START_TEST(query_parameter_is_found)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, queries[_i].variables, "");
    g_autofree char *name = request_query(&exchange->request, "name");
    ck_assert_pstr_eq(name, queries[_i].name);
}
END_TEST

START_TEST(problem_in_a_stream_is_an_event)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, "", "");
    reply_event(&exchange->request, "stage", "{}");
    reply_problem(&exchange->request, &(ErrorKind){ 502, "model_error", "Title" }, "two\nlines");
    assert_contains(exchange->sent->str, "\r\n\r\nevent: stage\ndata: {}\n\n<flush>event: error\ndata: {");
    assert_contains(exchange->sent->str, "\"code\":\"model_error\",\"detail\":\"two\\nlines\"}\n\n<flush>");
}
END_TEST

START_TEST(head_has_a_length_but_no_body)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, "REQUEST_METHOD=HEAD", "");
    reply_send(&exchange->request, 200, "text/plain", "hello", 5);
    ck_assert(g_str_has_suffix(exchange->sent->str, "Content-Length: 5\r\n\r\n"));
}
END_TEST

UNIT_CASE(request)
{
    unit_add_table(tests, body_is_read, good_bodies);
    unit_add_table(tests, bad_body_names_its_fault, bad_bodies);
    tcase_add_loop_test(tests, body_limit_holds_with_no_declared_length, 0, 2);
    unit_add_table(tests, prefix_is_a_local_path, prefixes);
    unit_add_table(tests, query_parameter_is_found, queries);
    tcase_add_test(tests, problem_in_a_stream_is_an_event);
    tcase_add_test(tests, head_has_a_length_but_no_body);
}
