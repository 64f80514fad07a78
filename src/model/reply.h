/* A model's reply, put together from the bytes of a successful response. */
#pragma once

#include "model/protocol.h"
#include "net/events.h"

typedef enum { FLAW_NONE, FLAW_CUT, FLAW_FILTERED, FLAW_REFUSED, FLAW_ABORTED, FLAW_UNREADABLE } Flaw;

typedef void (*ReplyReader)(Reply *reply, json_object *event);

struct Reply {
    ReplyReader read;
    EventSplitter *splitter;
    guint events;
    gboolean understood; /* some event was of the protocol that `read` knows */
    GString *text;
    guint tokens_in; /* 0 unless the server told */
    guint tokens_out;
    guint tokens_cached;
    guint tokens_reasoning;
    GString *reasoning;    /* what the server shows of it, apart from `text` */
    gboolean stopped;      /* a reason for stopping came, so the reply is whole if the body ends well */
    gboolean whole;        /* nothing is missing */
    Flaw flaw;             /* the first one seen */
    json_object *error;    /* an event that reported one */
    json_object *document; /* for a reader that keeps the event itself */
};

Reply *reply_new(ReplyReader read);
void reply_free(Reply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reply, reply_free)

void reply_feed(Reply *reply, const char *bytes, gsize length);

/* Only for a body that came to its proper end. */
void reply_finish(Reply *reply);

/* Whether all came through as the model wrote it. It may still have been cut, filtered or refused. */
gboolean reply_arrived(const Reply *reply);

/* For readers. Each ignores NULL, or a count that is not above 0. `content` is text or an array of parts. */
void reply_append(Reply *reply, json_object *content);
void reply_stop(Reply *reply, const char *reason);
void reply_count(Reply *reply, double tokens_in, double tokens_out);
void reply_count_parts(Reply *reply, double tokens_cached, double tokens_reasoning);
void reply_reason(Reply *reply, const char *reasoning);

/* An estimate of the tokens of the reasoning that it shows, in a field of its own or between tags. */
guint reply_estimate_reasoning(const Reply *reply);

/* Whether it has any text but reasoning. */
gboolean reply_has_words(const Reply *reply);

/* The trimmed text without reasoning, for the caller to free; or ERROR_MODEL_REPLY if it is unfit. */
char *reply_text(const Reply *reply, GError **error);
