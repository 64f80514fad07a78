/* The routes /healthz and /readyz. */
#include <pthread.h>

#include "web/reply.h"
#include "web/routes.h"

#define READY_SECONDS 2.0

static const ErrorKind not_ready = { 503, "not_ready", "Rowsay cannot answer yet" };

typedef struct {
    Source *source;
    Deadline deadline;
    pthread_t thread;
    gboolean started;
    gboolean ready;
} Probe;

gboolean
health_alive(Request *request, G_GNUC_UNUSED GError **error)
{
    static const char alive[] = "{\"status\":\"alive\"}";
    reply_send(request, 200, MEDIA_JSON, alive, strlen(alive));
    return TRUE;
}

static void *
probe_source(void *data)
{
    Probe *probe = data;
    gboolean is_crowded = FALSE;
    if (!db_ping(source_pool(probe->source), probe->deadline, &is_crowded))
        return NULL;
    /* If every connection is busy, do not read the schema: that would wait behind the queries. */
    g_autoptr(GError) error = NULL;
    g_autoptr(Registry) registry =
        is_crowded ? NULL : source_registry(probe->source, probe->deadline, &error);
    probe->ready = is_crowded || registry != NULL;
    return NULL;
}

/*
 * One source that is down must not take the machine out of service: ready means that any source answers. A
 * monitor needs no role to learn that, but only the user's own sources are named.
 */
gboolean
health_ready(Request *request, G_GNUC_UNUSED GError **error)
{
    const GPtrArray *sources = catalog_sources_unrestricted(request->services->catalog);
    g_autofree Probe *probes = g_new0(Probe, sources->len);
    for (guint i = 0; i < sources->len; i++) {
        probes[i].source = g_ptr_array_index(sources, i);
        probes[i].deadline = deadline_within(request->deadline, READY_SECONDS);
        probes[i].started = pthread_create(&probes[i].thread, NULL, probe_source, &probes[i]) == 0;
    }

    g_autoptr(json_object) reply = json_object_new_object();
    json_set_string(reply, "status", "ready");
    json_object *list = json_add_array(reply, "sources");
    gboolean any_ready = FALSE;
    for (const Probe *probe = probes; probe < probes + sources->len; probe++) {
        if (probe->started)
            pthread_join(probe->thread, NULL);
        any_ready |= probe->ready;
        if (catalog_open(request->services->catalog, request->user, source_name(probe->source), NULL) == NULL)
            continue;
        json_object *entry = json_push_object(list);
        json_set_string(entry, "name", source_name(probe->source));
        json_set_bool(entry, "ready", probe->ready);
    }
    if (any_ready)
        reply_json(request, 200, reply);
    else
        reply_problem(request, &not_ready, "no source answers; rowsay check says why");
    return TRUE;
}
