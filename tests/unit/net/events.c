#include "net/events.h"

#include "unit.h"

static const struct {
    const char *body;
    const char *events; /* each followed by | */
} streams[] = {
    { "data: a\n\ndata: b\n\n", "a|b|" },
    { "data: a\r\n\r\ndata:b\r\rdata:  c\n\n", "a|b| c|" },
    { "data: a\r\ndata: b\r\n\r\n", "a\nb|" },
    { ": ping\n\nevent: x\nid: 1\ndata: a\n\n\n\n", "a|" },
    { "\xEF\xBB\xBF"
      "data: é\n\n",
      "é|" },
    { "data: a\n\ndata: [DONE]", "a|[DONE]|" },
    { "{\"a\":1}\n{\"b\":[2]}\r\n", "{\"a\":1}|{\"b\":[2]}|" },
    { "\n {\n \"a\": \"}\\\"\\\\\"\n}\n", "{\n \"a\": \"}\\\"\\\\\"\n}|" },
    { "{\"a\":1}\n{\"cut", "{\"a\":1}|{\"cut|" },
    { "<html>\n\n<p>data: no</p>", "" },
    { "", "" },
};

static void
collect(const char *event, gsize length, gpointer seen)
{
    g_string_append_c(g_string_append_len(seen, event, (gssize)length), '|');
}

START_TEST(events_are_the_same_in_pieces_of_any_size)
{
    const char *body = streams[_i].body;
    for (gsize size = 1; size <= strlen(body) + 1; size++) {
        g_autoptr(GString) seen = g_string_new(NULL);
        g_autoptr(EventSplitter) splitter = event_splitter_new(collect, seen);
        for (gsize at = 0; at < strlen(body); at += size)
            event_splitter_feed(splitter, body + at, MIN(size, strlen(body) - at));
        event_splitter_finish(splitter);
        ck_assert_str_eq(seen->str, streams[_i].events);
    }
}
END_TEST

UNIT_CASE(events)
{
    unit_add_table(tests, events_are_the_same_in_pieces_of_any_size, streams);
}
