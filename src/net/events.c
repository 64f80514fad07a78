#include "net/events.h"

#include "base/text.h"

typedef enum { BODY_UNKNOWN, BODY_EVENTS, BODY_JSON } BodyKind;

struct EventSplitter {
    EventHandler handle;
    gpointer data;
    BodyKind format;
    GString *event;

    /* For server-sent events. */
    GString *line;
    gboolean after_return;

    /* For JSON. */
    gssize depth;
    gboolean in_string;
    gboolean escaped;
};

EventSplitter *
event_splitter_new(EventHandler handle, gpointer data)
{
    EventSplitter *splitter = g_new(EventSplitter, 1);
    *splitter = (EventSplitter){ handle, data, .event = g_string_new(NULL), .line = g_string_new(NULL) };
    return splitter;
}

void
event_splitter_free(EventSplitter *splitter)
{
    g_string_free(splitter->event, TRUE);
    g_string_free(splitter->line, TRUE);
    g_free(splitter);
}

static void
hand_over(EventSplitter *splitter)
{
    if (splitter->event->len > 0)
        splitter->handle(splitter->event->str, splitter->event->len, splitter->data);
    g_string_truncate(splitter->event, 0);
}

static void
end_line(EventSplitter *splitter)
{
    GString *line = splitter->line;
    if (line->len == 0) {
        hand_over(splitter);
    } else if (g_str_has_prefix(line->str, "data:")) {
        gsize start = strlen("data:") + g_str_has_prefix(line->str, "data: ");
        if (splitter->event->len > 0)
            g_string_append_c(splitter->event, '\n');
        g_string_append_len(splitter->event, line->str + start, (gssize)(line->len - start));
    }
    g_string_truncate(line, 0);
}

static void
take_event_byte(EventSplitter *splitter, char c)
{
    if (c == '\r' || (c == '\n' && !splitter->after_return))
        end_line(splitter);
    else if (c != '\n')
        g_string_append_c(splitter->line, c);
    splitter->after_return = c == '\r';
}

static void
take_json_byte(EventSplitter *splitter, char c)
{
    if (splitter->event->len == 0 && g_ascii_isspace(c))
        return;
    g_string_append_c(splitter->event, c);
    if (splitter->escaped)
        splitter->escaped = FALSE;
    else if (c == '"')
        splitter->in_string = !splitter->in_string;
    else if (splitter->in_string)
        splitter->escaped = c == '\\';
    else if (c == '{' || c == '[')
        splitter->depth++;
    else if ((c == '}' || c == ']') && --splitter->depth == 0)
        hand_over(splitter);
}

static BodyKind
format_starting_with(char c)
{
    if (g_ascii_isspace(c) || strchr(BYTE_ORDER_MARK, c) != NULL)
        return BODY_UNKNOWN;
    return c == '{' || c == '[' ? BODY_JSON : BODY_EVENTS;
}

void
event_splitter_feed(EventSplitter *splitter, const char *bytes, gsize length)
{
    for (gsize i = 0; i < length; i++) {
        if (splitter->format == BODY_UNKNOWN)
            splitter->format = format_starting_with(bytes[i]);
        if (splitter->format == BODY_EVENTS)
            take_event_byte(splitter, bytes[i]);
        else if (splitter->format == BODY_JSON)
            take_json_byte(splitter, bytes[i]);
    }
}

void
event_splitter_finish(EventSplitter *splitter)
{
    end_line(splitter);
    hand_over(splitter);
}
