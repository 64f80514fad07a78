/* Splitting a model's streamed reply into events. */
#include "net/events.h"
#include "target.h"

static const char *const seeds[] = {
    "\xEF\xBB\xBF: hello\r\nevent: delta\r\ndata: {\"a\": 1}\r\ndata:2\r\n\r\ndata: [DONE]\r\r",
    "data: cut short",
    " {\"a\": \"}\\\"\\\\\"}\n[1, {\"b\": []}]\n{\"open\":",
    NULL,
};

static void
collect(const char *event, gsize length, gpointer events)
{
    require(length > 0 && event[length] == '\0', "an event is not empty, and ends in a NUL");
    g_string_append_printf(events, "%zu:", length);
    g_string_append_len(events, event, (gssize)length);
}

/* Each chunk has up to `longest` bytes, and perhaps none. */
static GString *
events_of(const char *body, gsize length, gsize longest)
{
    GString *events = g_string_new(NULL);
    g_autoptr(EventSplitter) splitter = event_splitter_new(collect, events);
    for (gsize at = 0, turn = longest; at < length; turn++) {
        gsize size = MIN(turn % (longest + 1), length - at);
        event_splitter_feed(splitter, body + at, size);
        at += size;
    }
    event_splitter_finish(splitter);
    return events;
}

static void
check_cuts(const char *body, gsize length)
{
    g_autoptr(GString) whole = events_of(body, length, length);
    for (gsize longest = 1; longest < 20; longest *= 4) {
        g_autoptr(GString) cut = events_of(body, length, longest);
        require(g_string_equal(whole, cut), "in chunks of up to %zu bytes", longest);
    }
}

/* Any line that is sent as data arrives as it is, whichever line end the server uses. */
static void
check_delivery(const char *text, const char *line_end)
{
    int length = (int)strcspn(text, "\r\n");
    g_autofree char *body = g_strdup_printf("data: %.*s%s%s", length, text, line_end, line_end);
    g_autofree char *expected = g_strdup_printf("%d:%.*s", length, length, text);
    g_autoptr(GString) events = events_of(body, strlen(body), 3);
    require(g_str_equal(events->str, length > 0 ? expected : ""), "got %s", events->str);
}

static void
check(const char *body, gsize length)
{
    static const char *const line_ends[] = { "\n", "\r", "\r\n" };
    check_cuts(body, length);
    check_delivery(body, line_ends[length % G_N_ELEMENTS(line_ends)]);
}

const Target target_events = { "events", seeds, .takes_any_bytes = TRUE, .check = check };
