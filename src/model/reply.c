#include "model/reply.h"

#define MAX_JSON_DEPTH 32
#define OPEN_TAG "<think>"
#define CLOSE_TAG "</think>"

/* Any other reason is an ordinary end: servers have many names for that. */
static const struct {
    const char *reason;
    Flaw flaw;
} bad_endings[] = {
    { "length", FLAW_CUT },
    { "max_tokens", FLAW_CUT },
    { "model_length", FLAW_CUT },
    { "model_context_window_exceeded", FLAW_CUT },
    { "content_filter", FLAW_FILTERED },
    { "safety", FLAW_FILTERED },
    { "recitation", FLAW_FILTERED },
    { "refusal", FLAW_REFUSED },
    { "error", FLAW_ABORTED },
    { "abort", FLAW_ABORTED },
    { "pause_turn", FLAW_ABORTED },
    { "insufficient_system_resource", FLAW_ABORTED },
};

static void
note_flaw(Reply *reply, Flaw flaw)
{
    if (reply->flaw == FLAW_NONE)
        reply->flaw = flaw;
}

static void
take_event(const char *text, gsize length, gpointer data)
{
    Reply *reply = data;
    if (reply->whole || reply->error != NULL)
        return;
    if (g_str_has_prefix(text, "[DONE]")) {
        reply->whole = reply->understood;
        return;
    }

    g_autoptr(json_object) event = json_parse(text, length, MAX_JSON_DEPTH, NULL);
    reply->events++;
    if (event == NULL)
        note_flaw(reply, FLAW_UNREADABLE);
    else if (json_get(event, "error") != NULL || g_strcmp0(json_get_string(event, "object"), "error") == 0)
        reply->error = g_steal_pointer(&event);
    else
        reply->read(reply, event);
}

Reply *
reply_new(ReplyReader read)
{
    Reply *reply = g_new(Reply, 1);
    *reply = (Reply){ read, event_splitter_new(take_event, reply), .text = g_string_new(NULL),
                      .reasoning = g_string_new(NULL) };
    return reply;
}

void
reply_free(Reply *reply)
{
    event_splitter_free(reply->splitter);
    g_string_free(reply->text, TRUE);
    g_string_free(reply->reasoning, TRUE);
    json_object_put(reply->error);
    json_object_put(reply->document);
    g_free(reply);
}

void
reply_feed(Reply *reply, const char *bytes, gsize length)
{
    event_splitter_feed(reply->splitter, bytes, length);
}

void
reply_finish(Reply *reply)
{
    event_splitter_finish(reply->splitter);
    if (reply->stopped)
        reply->whole = TRUE;
}

gboolean
reply_arrived(const Reply *reply)
{
    return reply->whole && reply->error == NULL && reply->flaw != FLAW_ABORTED &&
           reply->flaw != FLAW_UNREADABLE;
}

static void
append_string(Reply *reply, json_object *string)
{
    if (json_object_is_type(string, json_type_string))
        g_string_append_len(reply->text, json_object_get_string(string), json_object_get_string_len(string));
}

void
reply_append(Reply *reply, json_object *content)
{
    append_string(reply, content);
    for (gsize i = 0; i < json_length(content); i++) {
        json_object *part = json_at(content, i);
        if (g_strcmp0(json_get_string(part, "type"), "text") == 0)
            append_string(reply, json_get(part, "text"));
    }
}

void
reply_stop(Reply *reply, const char *reason)
{
    if (reason == NULL || *reason == '\0')
        return;
    reply->stopped = TRUE;
    for (gsize i = 0; i < G_N_ELEMENTS(bad_endings); i++) {
        if (g_ascii_strcasecmp(reason, bad_endings[i].reason) == 0)
            note_flaw(reply, bad_endings[i].flaw);
    }
}

void
reply_count(Reply *reply, double tokens_in, double tokens_out)
{
    /* Counts in a stream are running totals. */
    reply->tokens_in = (guint)CLAMP(tokens_in, reply->tokens_in, G_MAXINT);
    reply->tokens_out = (guint)CLAMP(tokens_out, reply->tokens_out, G_MAXINT);
}

void
reply_count_parts(Reply *reply, double tokens_cached, double tokens_reasoning)
{
    reply->tokens_cached = (guint)CLAMP(tokens_cached, reply->tokens_cached, G_MAXINT);
    reply->tokens_reasoning = (guint)CLAMP(tokens_reasoning, reply->tokens_reasoning, G_MAXINT);
}

void
reply_reason(Reply *reply, const char *reasoning)
{
    if (reasoning != NULL)
        g_string_append(reply->reasoning, reasoning);
}

/*
 * The first `tag` that is not inside a quoted SQL string. A string is taken to open and close on the same
 * line.
 */
static const char *
find_tag(const char *text, const char *tag)
{
    const char *found = NULL;
    gboolean quoted = FALSE;
    for (const char *at = text;; at++) {
        gboolean line_ends = *at == '\n' || *at == '\0';
        /* A line that leaves a quote open had an apostrophe, not a string. */
        if (*at == '\0' || (line_ends && quoted && found != NULL))
            return quoted ? found : NULL;
        if (line_ends) {
            quoted = FALSE;
            found = NULL;
        } else if (*at == '\'') {
            quoted = !quoted;
        } else if (found == NULL && *at == '<' && strncmp(at, tag, strlen(tag)) == 0) {
            if (!quoted)
                return at;
            found = at;
        }
    }
}

static char *
without_reasoning(const char *text)
{
    GString *kept = g_string_new(NULL);
    const char *open = find_tag(text, OPEN_TAG);
    /* Some chat templates put the opening tag in the prompt. */
    const char *lone = find_tag(text, CLOSE_TAG);
    if (lone != NULL && (open == NULL || lone < open))
        text = lone + strlen(CLOSE_TAG);

    while ((open = find_tag(text, OPEN_TAG)) != NULL) {
        g_string_append_len(kept, text, open - text);
        const char *close = strstr(open, CLOSE_TAG);
        text = close != NULL ? close + strlen(CLOSE_TAG) : "";
    }
    g_string_append(kept, text);
    return g_strstrip(g_string_free(kept, FALSE));
}

guint
reply_estimate_reasoning(const Reply *reply)
{
    g_autofree char *all = g_strstrip(g_strdup(reply->text->str));
    g_autofree char *words = without_reasoning(all);
    return model_estimate_tokens(reply->reasoning->str) + model_estimate_tokens(all) -
           model_estimate_tokens(words);
}

gboolean
reply_has_words(const Reply *reply)
{
    g_autofree char *words = without_reasoning(reply->text->str);
    return *words != '\0';
}

char *
reply_text(const Reply *reply, GError **error)
{
    if (reply->flaw == FLAW_CUT)
        return fail_null(error, ERROR_MODEL_REPLY,
                         "its reply was cut off at the token limit; raise reply_tokens, which also has to "
                         "cover any reasoning, or lower reasoning_effort");
    if (reply->flaw == FLAW_FILTERED)
        return fail_null(error, ERROR_MODEL_REPLY,
                         "the provider's content filter withheld the reply; reword the question");
    if (reply->flaw == FLAW_REFUSED)
        return fail_null(error, ERROR_MODEL_REPLY, "it refused to reply; reword the question");
    if (!g_utf8_validate_len(reply->text->str, reply->text->len, NULL))
        return fail_null(error, ERROR_MODEL_REPLY, "its reply is not valid text; ask again");
    return without_reasoning(reply->text->str);
}
