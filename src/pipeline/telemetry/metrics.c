#include "pipeline/telemetry/metrics.h"

#include "shm/counters.h"

/*
 * A counter's name is PREFIX, a letter for its family, and then its labels' values with a space between them.
 */
#define PREFIX "metric "
#define NAME_BYTES 108
#define MICRO 1e6
#define NANO 1e9

typedef enum {
    RUNS,
    CACHE_HITS,
    LATE_RUNS,
    UNRECORDED,
    STAGE_TIME,
    MODEL_CALLS,
    MODEL_TOKENS,
    MODEL_TIME,
    MODEL_COST,
    RUN_TIME,    /* this and the next make up the histogram */
    RUN_BUCKETS, /* not cumulative: they are added up when listed */
} Family;

static const struct {
    const char *name;
    const char *labels[2];
    double units; /* how many of the counter's units make one of the metric's */
    const char *help;
} families[RUN_TIME] = {
    [RUNS] = { "runs_total", { "kind", "status" }, 1, "Questions and hand-typed queries that have ended." },
    [CACHE_HITS] = { "cache_hits_total", { "kind" }, 1, "Runs that were answered from the cache." },
    [LATE_RUNS] = { "late_runs_total", { "kind" }, 1, "Runs that took longer than the objective." },
    [UNRECORDED] = { "unrecorded_runs_total", { NULL }, 1, "Runs whose record the store could not take." },
    [STAGE_TIME] = { "stage_seconds_total", { "stage" }, MICRO, "Time spent in each stage." },
    [MODEL_CALLS] = { "model_calls_total", { "model", "outcome" }, 1, "Calls to models." },
    [MODEL_TOKENS] = { "model_tokens_total", { "model", "direction" }, 1, "Tokens sent and received." },
    [MODEL_TIME] = { "model_seconds_total", { "model" }, MICRO, "Time spent waiting for models." },
    [MODEL_COST] = { "model_cost_total", { "model" }, NANO, "What the tokens cost, at the set prices." },
};

static const struct {
    double most_ms;
    const char *label;
} buckets[] = { { 1, "0.001" }, { 5, "0.005" }, { 25, "0.025" },        { 100, "0.1" }, { 250, "0.25" },
                { 500, "0.5" }, { 1e3, "1" },   { 2500, "2.5" },        { 5e3, "5" },   { 1e4, "10" },
                { 3e4, "30" },  { 6e4, "60" },  { G_MAXDOUBLE, "+Inf" } };

static _Atomic gint64 *
counter(Shm *shm, Family family, const char *first, const char *second)
{
    char name[NAME_BYTES] = PREFIX;
    name[strlen(PREFIX)] = (char)('a' + family);
    g_strlcat(name, first, sizeof name);
    g_strlcat(name, " ", sizeof name);
    g_strlcat(name, second, sizeof name);
    return shm_counter(shm, name);
}

void
metrics_count_run(Shm *shm, const RunRecord *record, double objective)
{
    gsize bucket = 0;
    while (record->ms > buckets[bucket].most_ms)
        bucket++;
    *counter(shm, RUNS, record->kind, record->status) += 1;
    *counter(shm, RUN_BUCKETS, record->kind, buckets[bucket].label) += 1;
    *counter(shm, RUN_TIME, record->kind, "") += (gint64)(record->ms * 1000);
    *counter(shm, CACHE_HITS, record->kind, "") += record->cached;
    *counter(shm, LATE_RUNS, record->kind, "") += record->ms > objective * 1000;
}

void
metrics_count_unrecorded(Shm *shm)
{
    *counter(shm, UNRECORDED, "", "") += 1;
}

void
metrics_count_stage(Shm *shm, const char *stage, double ms)
{
    *counter(shm, STAGE_TIME, stage, "") += (gint64)(ms * 1000);
}

void
metrics_count_call(Shm *shm, const ModelCall *call, double cost)
{
    const char *model = call->model->head.name;
    *counter(shm, MODEL_CALLS, model, call->error == NULL ? "ok" : error_kind(call->error)->code) += 1;
    *counter(shm, MODEL_TOKENS, model, "in") += call->tokens_in;
    *counter(shm, MODEL_TOKENS, model, "out") += call->tokens_out;
    *counter(shm, MODEL_TIME, model, "") += (gint64)(call->ms * 1000);
    *counter(shm, MODEL_COST, model, "") += (gint64)(cost * NANO + 0.5);
}

void
metrics_append_head(GString *out, const char *name, const char *type, const char *help)
{
    g_string_append_printf(out, "# HELP rowsay_%s %s\n# TYPE rowsay_%s %s\n", name, help, name, type);
}

typedef struct {
    Shm *shm;
    Family family;
    GString *out;
} Listing;

/* Names from the settings and the code are plain, so a label's value needs no escaping. */
static void
append_counter(const char *name, gint64 value, gpointer data)
{
    const Listing *listing = data;
    const char *const *labels = families[listing->family].labels;
    g_auto(GStrv) values = g_strsplit(name + strlen(PREFIX) + 1, " ", 2);
    g_string_append_printf(listing->out, "rowsay_%s", families[listing->family].name);
    for (gsize i = 0; i < 2 && labels[i] != NULL; i++)
        g_string_append_printf(listing->out, "%c%s=\"%s\"", i == 0 ? '{' : ',', labels[i], values[i]);
    g_string_append_printf(listing->out, "%s %.15g\n", labels[0] != NULL ? "}" : "",
                           (double)value / families[listing->family].units);
}

static void
append_histogram(const char *name, gint64 microseconds, gpointer data)
{
    const Listing *listing = data;
    g_autofree char *kind = g_strchomp(g_strdup(name + strlen(PREFIX) + 1));
    gint64 count = 0;
    for (gsize i = 0; i < G_N_ELEMENTS(buckets); i++) {
        count += *counter(listing->shm, RUN_BUCKETS, kind, buckets[i].label);
        g_string_append_printf(
            listing->out, "rowsay_run_duration_seconds_bucket{kind=\"%s\",le=\"%s\"} %" G_GINT64_FORMAT "\n",
            kind, buckets[i].label, count);
    }
    g_string_append_printf(listing->out,
                           "rowsay_run_duration_seconds_sum{kind=\"%s\"} %.15g\n"
                           "rowsay_run_duration_seconds_count{kind=\"%s\"} %" G_GINT64_FORMAT "\n",
                           kind, (double)microseconds / MICRO, kind, count);
}

static void
list_family(Shm *shm, Family family, CounterVisitor append, GString *out)
{
    g_autofree char *prefix = g_strdup_printf(PREFIX "%c", 'a' + family);
    shm_counters_list(shm, prefix, append, &(Listing){ shm, family, out });
}

void
metrics_append(Shm *shm, GString *out)
{
    counter(shm, UNRECORDED, "", ""); /* create it, since an alert needs to see it at 0 */
    for (Family family = RUNS; family < RUN_TIME; family++) {
        metrics_append_head(out, families[family].name, "counter", families[family].help);
        list_family(shm, family, append_counter, out);
    }
    metrics_append_head(out, "run_duration_seconds", "histogram",
                        "How long runs took, cached ones included.");
    list_family(shm, RUN_TIME, append_histogram, out);
}
