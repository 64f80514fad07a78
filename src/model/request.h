/* One request to a model, through all its attempts. Chats and embeddings share this. */
#pragma once

#include "model/client.h"
#include "model/endpoint.h"
#include "model/reply.h"
#include "model/sizes.h"

typedef struct ModelRequest ModelRequest;
struct ModelRequest {
    /* The caller sets these. */
    const ModelSettings *model;
    Task task;
    const char *run_id;
    const char *step;
    void (*write)(const ModelRequest *request, json_object *body); /* anew for each attempt */
    gconstpointer subject;                                         /* for `write` */
    ReplyReader read;
    const char *traceparent; /* or NULL */
    guint quirks;            /* beside those that are known of the model; attempts add to them */

    /* The result. With no error, the reply has arrived. */
    Reply *reply;
    GError *error;
    guint attempts;
    double ms;

    Endpoint endpoint;
    ModelRecord record;
    ModelSizes sizes;
    HttpExchange exchange;
    char *body;
    guint retries;
    gint64 started_at;
    Deadline own_deadline; /* from the model's timeout alone */
};

/* Runs the requests side by side until all have ended. */
void requests_run(ModelClient *client, ModelRequest *requests, gsize count, Deadline deadline);

/* For one that has run. */
void request_clear(ModelRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelRequest, request_clear)

/* Starts the message of `*error`, if there is one, with the model's name. */
void model_name_in_error(const ModelSettings *model, GError **error);
