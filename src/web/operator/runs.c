/* Lists of runs: a user's own, or everyone's for an administrator. */
#include "store/runs/runs.h"

#include <linkhash.h>

#include "base/csv.h"
#include "store/runs/user_totals.h"
#include "web/account/usage.h"
#include "web/answer/earlier.h"
#include "web/operator/figures.h"
#include "web/operator/handlers.h"
#include "web/operator/visible.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/uploads/conceal.h"

#define PAGE_RUNS 50
#define MOST_RUNS 1000
#define SUMMARY_CHARS 160

static const char *const parameters[] = { "user", "kind", "source", "status", "q", "from", "to", "before" };

/* The query's parameters that are not empty. */
static json_object *
search_read(const Request *request)
{
    json_object *search = json_object_new_object();
    for (gsize i = 0; i < G_N_ELEMENTS(parameters); i++) {
        g_autofree char *value = request_query(request, parameters[i]);
        if (value != NULL && *g_strstrip(value) != '\0')
            json_set_string(search, parameters[i], value);
    }
    return search;
}

/*
 * Reads a time from the parameter `name`, and leaves `*time` as it is if there is none. A bare date stands
 * for its start in UTC, plus `into_day` milliseconds.
 */
static gboolean
read_time(json_object *search, const char *name, gint64 into_day, gint64 *time, GError **error)
{
    const char *text = json_get_string(search, name);
    if (text == NULL)
        return TRUE;
    gboolean is_date = strlen(text) == strlen("2025-01-31");
    g_autofree char *whole = g_strconcat(text, is_date ? "T00:00:00" : "", NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(whole, utc);
    if (moment == NULL)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "\"%s\" must be a date such as 2025-01-31, or a time such as 2025-01-31T09:30:00Z",
                         name);
    gint64 milliseconds = g_date_time_to_unix(moment) * 1000 + g_date_time_get_microsecond(moment) / 1000;
    *time = MAX(1, milliseconds + (is_date ? into_day : 0));
    return TRUE;
}

/*
 * A misspelt status is an error. Otherwise it would match nothing, and an auditor would think that there was
 * nothing to find.
 */
static gboolean
read_status(json_object *search, const char **status, GError **error)
{
    static const char *const statuses[] = { "answered", "unanswered", "clarify",     RUN_REFUSED, "reply",
                                            RUN_FAILED, RUN_LIMITED,  RUN_CANCELLED, NULL };
    const char *text = json_get_string(search, "status");
    if (text == NULL)
        return TRUE;
    int chosen = text_choice(text, statuses);
    if (chosen >= 0) {
        *status = statuses[chosen];
        return TRUE;
    }
    g_autofree char *list = g_strjoinv(", ", (GStrv)statuses);
    return fail_with(error, ERROR_BAD_REQUEST, "\"status\" must be one of %s", list);
}

/* Finds the next runs, and moves `before` past them, or takes it away if they were the last. */
static json_object *
search_next(const Request *request, json_object *search, guint limit, GError **error)
{
    RunFilter filter = { .owner = request->privilege == USER_ADMIN ? json_get_string(search, "user")
                                                                   : request->user.name,
                         .kind = json_get_string(search, "kind"),
                         .source = json_get_string(search, "source"),
                         .search = json_get_string(search, "q"),
                         .before = json_get_string(search, "before"),
                         .limit = limit + 1 };
    if (!read_status(search, &filter.status, error) || !read_time(search, "from", 0, &filter.since, error) ||
        !read_time(search, "to", DAY_MS, &filter.until, error))
        return NULL;
    g_autoptr(GPtrArray) records = runs_list(request->services->store, &filter, error);
    if (records == NULL)
        return NULL;
    json_object *runs = json_object_new_array();
    g_autoptr(Rights) rights = answers_rights(request);
    for (guint i = 0; i < MIN(records->len, limit); i++) {
        const RunRecord *record = records->pdata[i];
        if ((filter.search != NULL || filter.source != NULL) &&
            upload_is_concealed(request, record->source, record->owner))
            continue;
        g_autoptr(json_object) run = visible_record(request, rights, record);
        /* Leave out a match whose SQL is withheld: that it matches would tell what the SQL holds. */
        if (filter.search == NULL || record->sql == NULL || json_get(run, "sql") != NULL)
            json_object_array_add(runs, g_steal_pointer(&run));
    }
    json_set_string(search, "before",
                    records->len > limit ? ((const RunRecord *)records->pdata[limit - 1])->id : NULL);
    return runs;
}

gboolean
api_runs(Request *request, GError **error)
{
    guint limit = request_query_number(request, "limit", PAGE_RUNS);
    g_autoptr(json_object) search = search_read(request);
    g_autoptr(json_object) reply = json_object_new_object();
    if (json_set(reply, "runs", search_next(request, search, CLAMP(limit, 1, MOST_RUNS), error)) == NULL)
        return FALSE;
    json_set_string(reply, "next", json_get_string(search, "before"));
    reply_json(request, 200, reply);
    return TRUE;
}

static void
append_line(GString *csv, json_object *run, gboolean names)
{
    gsize position = 0;
    json_object_object_foreach(run, key, value)
    {
        const char *text = names ? key : json_object_get_string(value);
        csv_append_field(csv, position++, text, text != NULL ? strlen(text) : 0);
    }
    g_string_append(csv, CSV_LINE_END);
}

gboolean
api_runs_csv(Request *request, GError **error)
{
    g_autoptr(json_object) search = search_read(request);
    g_autoptr(json_object) runs = search_next(request, search, MOST_RUNS, error);
    if (runs == NULL)
        return FALSE;
    g_autoptr(GString) csv = g_string_new(NULL);
    g_autoptr(json_object) blank = run_record_json(&(RunRecord){ .id = "" });
    append_line(csv, blank, TRUE);
    reply_begin_download(request, "text/csv; charset=utf-8", "runs.csv");

    for (;;) {
        for (gsize i = 0; i < json_length(runs); i++)
            append_line(csv, json_at(runs, i), FALSE);
        if (runs == NULL)
            g_string_append(csv, "This export is incomplete: the store failed." CSV_LINE_END);
        reply_write(request, csv->str, csv->len);
        if (runs == NULL || json_get(search, "before") == NULL || deadline_cancelled(request->deadline))
            return TRUE;
        g_string_truncate(csv, 0);
        json_object_put(runs);
        runs = search_next(request, search, MOST_RUNS, NULL);
    }
}

static void
set_search_link(const Request *request, json_object *page, const char *key, const char *path,
                json_object *search)
{
    g_autofree char *prefix = request_prefix(request);
    g_autoptr(GString) link = g_string_append(g_string_new(prefix), path);
    char separator = '?';
    for (gsize i = 0; i < G_N_ELEMENTS(parameters); i++) {
        const char *value = json_get_string(search, parameters[i]);
        if (value == NULL)
            continue;
        g_string_append_printf(link, "%c%s=", separator, parameters[i]);
        g_string_append_uri_escaped(link, value, NULL, FALSE);
        separator = '&';
    }
    json_set_string(page, key, link->str);
}

static void
set_summary(json_object *run)
{
    const char *text = json_get_string(run, json_get(run, "question") != NULL ? "question" : "sql");
    g_autofree char *summary =
        text_shorten(text != NULL ? text : json_get_string(run, "kind"), SUMMARY_CHARS);
    json_set_string(run, "summary", summary);
}

static gboolean
add_usage(const Request *request, json_object *page, GError **error)
{
    json_object *usage = json_set(page, "usage", usage_new(request, error));
    if (usage == NULL)
        return FALSE;
    figures_show(json_get(usage, "today"));
    struct json_object_iter limit;
    json_object_object_foreachC (json_get(usage, "limits"), limit)
        figures_show(limit.val);
    return TRUE;
}

gboolean
page_runs(Request *request, GError **error)
{
    g_autoptr(json_object) page = page_new(request, "runs", "Runs");
    json_object *search = json_set(page, "search", search_read(request));
    json_object *runs = json_set(page, "runs", search_next(request, search, PAGE_RUNS, error));
    if (runs == NULL || !add_usage(request, page, error))
        return FALSE;
    if (json_get(search, "before") != NULL)
        set_search_link(request, page, "older_link", "/runs", search);
    json_object_object_del(search, "before");
    set_search_link(request, page, "export_link", "/api/v1/runs.csv", search);

    for (gsize i = 0; i < json_length(runs); i++) {
        json_object *run = json_at(runs, i);
        set_summary(run);
        json_set_int(run, "tokens", json_get_int(run, "tokens_in") + json_get_int(run, "tokens_out"));
    }
    figures_show_each(runs);
    page_set_moments(runs, "time");
    return page_send(request, 200, "operator_runs", page, error);
}
