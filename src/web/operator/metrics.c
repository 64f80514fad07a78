/* The route /metrics, for Prometheus. */
#include "pipeline/telemetry/metrics.h"

#include "base/array.h"
#include "config.h"
#include "store/health.h"
#include "store/queue/queue.h"
#include "web/operator/handlers.h"
#include "web/reply.h"

#define JOBS_SECONDS 86400

static void
append_breakers(const Services *services, GString *out)
{
    metrics_append_head(out, "model_breaker_open", "gauge", "Whether calls to a model are being held back.");
    FOR_EACH (const ModelSettings, model, services->settings->models)
        g_string_append_printf(out, "rowsay_model_breaker_open{model=\"%s\"} %d\n", model->head.name,
                               model_breaker_state(services->models, model) != BREAKER_CLOSED);
}

/* A store that is down is reported as a metric, and does not fail the scrape. */
static void
append_store(Store *store, GString *out)
{
    g_autoptr(json_object) tally = queue_tally(store, JOBS_SECONDS, NULL);
    metrics_append_head(out, "store_up", "gauge", "Whether the store can be read and written.");
    g_string_append_printf(out, "rowsay_store_up %d\n", tally != NULL && store_probe(store, NULL));

    metrics_append_head(out, "jobs", "gauge",
                        "Jobs of all machines that wait, run, or ended in the last day.");
    for (gsize i = 0; i < json_length(tally); i++) {
        json_object *entry = json_at(tally, i);
        for (const char *const *state = job_state_names; *state != NULL; state++)
            g_string_append_printf(out, "rowsay_jobs{workflow=\"%s\",state=\"%s\"} %" G_GINT64_FORMAT "\n",
                                   json_get_string(entry, "workflow"), *state, json_get_int(entry, *state));
    }
}

gboolean
operator_metrics(Request *request, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    metrics_append_head(out, "build_info", "gauge", "Always 1; its label is the version.");
    g_string_append(out, "rowsay_build_info{version=\"" PACKAGE_VERSION "\"} 1\n");
    metrics_append(request->services->shm, out);
    append_breakers(request->services, out);
    append_store(request->services->store, out);
    reply_send(request, 200, "text/plain; version=0.0.4; charset=utf-8", out->str, out->len);
    return TRUE;
}
