/* The operator's page, and the same as JSON. */
#include "base/array.h"
#include "english/words.h"
#include "present/chart/chart.h"
#include "present/display.h"
#include "store/queue/queue.h"
#include "store/runs/user_totals.h"
#include "web/operator/figures.h"
#include "web/operator/handlers.h"
#include "web/page.h"
#include "web/reply.h"

#define DEAD_LETTERS 20
#define MOST_USERS 1000

typedef struct {
    const char *name;
    guint periods;
    guint hours; /* of one period */
} TimeRange;

static const TimeRange spans[] = { { "day", 24, 1 }, { "week", 28, 6 }, { "month", 30, 24 } };

static const TimeRange *
span_asked(const Request *request, GError **error)
{
    g_autofree char *name = request_query(request, "span");
    for (const TimeRange *span = spans; span < spans + G_N_ELEMENTS(spans); span++) {
        if (name == NULL || g_ascii_strcasecmp(name, span->name) == 0)
            return span;
    }
    return fail_null(error, ERROR_BAD_REQUEST, "\"span\" must be day, week or month");
}

/* Takes `found`, and returns all of the span's periods, the idle ones too. */
static json_object *
every_period(json_object *found, const TimeRange *span, gint64 since)
{
    if (found == NULL)
        return NULL;
    json_object *periods = json_object_new_array();
    for (gsize number = 0, next = 0; number < span->periods; number++) {
        json_object *period = json_at(found, next);
        gboolean had_runs = period != NULL && json_get_int(period, "period") == (gint64)number;
        period = had_runs ? json_object_get(json_at(found, next++)) : json_object_new_object();
        json_object_array_add(periods, period);
        json_object_object_del(period, "period");
        json_set_int(period, "runs", json_get_int(period, "runs"));

        g_autoptr(GDateTime) start =
            g_date_time_new_from_unix_utc((since + (gint64)number * span->hours * HOUR_MS) / 1000);
        g_autofree char *stamp = g_date_time_format_iso8601(start);
        json_set_string(period, "start", stamp);
    }
    json_object_put(found);
    return periods;
}

static void
add_breakers(const Services *services, json_object *list)
{
    static const char *const states[] = { "closed", "open", "half_open" };
    FOR_EACH (const ModelSettings, model, services->settings->models) {
        json_object *entry = json_push_object(list);
        json_set_string(entry, "model", model->head.name);
        json_set_string(entry, "state", states[model_breaker_state(services->models, model)]);
    }
}

static json_object *
overview_new(const Request *request, GError **error)
{
    const TimeRange *span = span_asked(request, error);
    if (span == NULL)
        return NULL;
    const ServerSettings *server = &request->services->settings->server;
    Store *store = request->services->store;
    gint64 period_ms = span->hours * HOUR_MS;
    gint64 since = (store_now() / period_ms + 1 - span->periods) * period_ms;

    g_autoptr(json_object) overview = json_object_new_object();
    json_set_string(overview, "span", span->name);
    json_set_rounded(overview, "objective_ms", server->objective * 1000);
    json_set_rounded(overview, "workflow_objective_ms", server->workflow_objective * 1000);
    add_breakers(request->services, json_add_array(overview, "breakers"));
    if (json_set(overview, "total", run_totals(store, since, error)) == NULL ||
        json_set(overview, "kinds", run_totals_by_kind(store, since, error)) == NULL ||
        json_set(overview, "users", user_totals_list(store, since, MOST_USERS, error)) == NULL ||
        json_set(overview, "periods",
                 every_period(run_totals_by_period(store, since, span->hours, error), span, since)) == NULL ||
        json_set(overview, "workflows", queue_tally(store, (double)(store_now() - since) / 1000, error)) ==
            NULL ||
        json_set(overview, "dead_letters", queue_list_all(store, JOB_DEAD, DEAD_LETTERS, error)) == NULL)
        return NULL;
    return g_steal_pointer(&overview);
}

gboolean
api_operator(Request *request, GError **error)
{
    return reply_result(request, 200, overview_new(request, error));
}

typedef struct {
    const char *key;
    const char *label;
    gboolean idle_is_zero;
} HourlySeries;

static void
add_column(json_object *columns, const char *name, const char *type)
{
    json_object *column = json_push_object(columns);
    json_set_string(column, "name", name);
    json_set_string(column, "type", type);
}

/* `series` ends with an empty one. */
static void
add_chart(json_object *charts, json_object *periods, const char *title, Format format,
          const HourlySeries *series)
{
    g_autoptr(json_object) result = json_object_new_object();
    json_object *columns = json_add_array(result, "columns");
    json_object *rows = json_add_array(result, "rows");
    add_column(columns, "time (UTC)", "timestamp");
    for (const HourlySeries *each = series; each->key != NULL; each++)
        add_column(columns, each->label, "float");

    for (gsize i = 0; i < json_length(periods); i++) {
        json_object *row = json_object_new_array();
        json_object_array_add(rows, row);
        json_push_string(row, json_get_string(json_at(periods, i), "start"));
        for (const HourlySeries *each = series; each->key != NULL; each++) {
            json_object *value = json_object_get(json_get(json_at(periods, i), each->key));
            json_object_array_add(row, value == NULL && each->idle_is_zero ? json_object_new_int(0) : value);
        }
    }
    g_autoptr(Display) display = display_of_result(result);
    for (guint i = 1; i < display->count; i++) {
        display->columns[i].format = format;
        display->columns[i].use = USE_MEASURE;
    }
    json_set(result, "display", display_to_json(display));
    json_object *view = chart_view(result, CHART_LINE);
    if (view == NULL)
        return;
    json_set_string(view, "title", title);
    json_object_array_add(charts, view);
}

static void
add_charts(json_object *charts, json_object *overview)
{
    json_object *periods = json_get(overview, "periods");
    add_chart(charts, periods, "Runs (times in UTC)", (Format){ FORMAT_COUNT },
              (const HourlySeries[]){ { "runs", "runs", TRUE },
                                      { "failed", "failed", TRUE },
                                      { "declined", "declined", TRUE },
                                      { NULL } });
    add_chart(charts, periods, "Time to answer", (Format){ FORMAT_DURATION, .shift = -3 },
              (const HourlySeries[]){ { "p50_ms", "median" }, { "p95_ms", "95th percentile" }, { NULL } });
    if (json_get_int(json_get(overview, "total"), "tokens") > 0)
        add_chart(charts, periods, "Tokens", (Format){ FORMAT_COUNT },
                  (const HourlySeries[]){ { "tokens", "tokens", TRUE }, { NULL } });
}

/* Rounded so that 0% and 100% appear only when they are exact. */
static void
set_share(json_object *entry, const char *key, gint64 part)
{
    gint64 runs = json_get_int(entry, "runs");
    double percent = 100.0 * (double)part / (double)runs;
    g_autofree char *text = part == 0 || part == runs ? g_strdup(part == 0 ? "0%" : "100%")
                                                      : g_strdup_printf("%.1f%%", CLAMP(percent, 0.1, 99.9));
    json_set_string(entry, key, text);
}

/* The objective is met if 95 runs in 100 keep to it. */
static void
judge_runs(json_object *entry)
{
    gint64 runs = json_get_int(entry, "runs");
    set_share(entry, "failed_share", json_get_int(entry, "failed"));
    set_share(entry, "cached_share", json_get_int(entry, "cached"));
    set_share(entry, "timely_share", runs - json_get_int(entry, "late"));
    json_set_bool(entry, "missed", json_get_int(entry, "late") * 20 > runs);
    figures_show(entry);
}

/*
 * Of what people asked in words. Tiles, exports and typed SQL are never declined, and would thin the share.
 */
static void
judge_questions(json_object *questions, json_object *kinds)
{
    gint64 asked = 0;
    gint64 declined = 0;
    for (gsize i = 0; i < json_length(kinds); i++) {
        json_object *entry = json_at(kinds, i);
        if (words_have("ask|chat", json_get_string(entry, "kind"))) {
            asked += json_get_int(entry, "runs");
            declined += json_get_int(entry, "declined");
        }
    }
    json_set_int(questions, "runs", asked);
    set_share(questions, "declined_share", declined);
}

static void
judge_all(json_object *overview)
{
    judge_runs(json_get(overview, "total"));
    judge_questions(json_add_object(overview, "questions"), json_get(overview, "kinds"));
    json_object *kinds = json_get(overview, "kinds");
    for (gsize i = 0; i < json_length(kinds); i++)
        judge_runs(json_at(kinds, i));

    json_object *workflows = json_get(overview, "workflows");
    for (gsize i = 0; i < json_length(workflows); i++) {
        json_object *entry = json_at(workflows, i);
        json_set_bool(entry, "missed",
                      json_get_int(entry, "p95_ms") > json_get_int(overview, "workflow_objective_ms"));
        figures_show(entry);
    }
    figures_show_each(json_get(overview, "users"));
    figures_show(overview);
}

static void
link_users(json_object *users)
{
    for (gsize i = 0; i < json_length(users); i++) {
        const char *name = json_get_string(json_at(users, i), "user");
        g_autofree char *escaped = name != NULL ? g_uri_escape_string(name, NULL, FALSE) : NULL;
        json_set_string(json_at(users, i), "in_url", escaped);
    }
}

gboolean
page_operator(Request *request, GError **error)
{
    json_object *overview = overview_new(request, error);
    if (overview == NULL)
        return FALSE;
    g_autoptr(json_object) page = page_new(request, "operator", "Operations");
    json_set(page, "overview", overview);
    add_charts(json_add_array(page, "charts"), overview);
    judge_all(overview);
    link_users(json_get(overview, "users"));
    page_set_moments(json_get(overview, "dead_letters"), "finished_at");
    return page_send(request, 200, "operator", page, error);
}
