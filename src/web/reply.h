/* Writes the reply to a request: one whole body, a download in parts, or a stream of events. */
#pragma once

#include "web/request.h"

#define MEDIA_JSON "application/json"
#define MEDIA_EVENTS "text/event-stream"

/* Adds a header to the reply that is yet to be sent. Neither part may be users' text. */
void reply_add_header(Request *request, const char *name, const char *value);

/* Adds the headers that keep a browser from running or loading anything that is not Rowsay's own. */
void reply_add_browser_policy(Request *request);

/* It may not be cached, unless a Cache-Control header was added. For HEAD the body is left out. */
void reply_send(Request *request, int status, const char *media_type, const char *body, gsize length);

void reply_json(Request *request, int status, json_object *value);

/* Sends what a call that may fail has given, and frees it. FALSE for NULL. */
gboolean reply_result(Request *request, int status, json_object *value);

/* The same for a list, as {`name`: […]}. */
gboolean reply_list(Request *request, const char *name, json_object *items);

void reply_no_content(Request *request);

/*
 * A 303 to a path below the prefix, such as "/c/%s#end", or to the home page if that is too long.
 * Percent-encode users' text.
 */
void reply_redirect(Request *request, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts a file to be saved, of any name. From here on the handler must not fail: the status has gone out. */
void reply_begin_download(Request *request, const char *media_type, const char *file_name);

/* The next part of a download. */
void reply_write(Request *request, const char *bytes, gsize length);

/*
 * For a reply that will be a stream of events. From now on a comment is sent after each long silence, which
 * starts the stream if no event has. It is stopped after the handler returns; until then, call only
 * reply_event().
 */
void reply_start_heartbeat(Request *request);
void reply_stop_heartbeat(Request *request);

/* Sends an event at once; the first one starts the stream. `data` is JSON on one line. */
void reply_event(Request *request, const char *event, const char *data);

/* Sends an RFC 9457 problem document: as the reply, or as an `error` event once a stream has started. */
void reply_problem(Request *request, const ErrorKind *kind, const char *detail);
