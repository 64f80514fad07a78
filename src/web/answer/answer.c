#include "web/answer/answer.h"

#include <linkhash.h>

#include "present/pivot.h"
#include "present/views.h"
#include "web/answer/citations.h"
#include "web/answer/grid.h"
#include "web/answer/highlight.h"
#include "web/answer/why.h"
#include "web/page.h"

/*
 * Only the listed members reach a template. Some others have users' text as keys, which templates must not
 * get.
 */
static void
copy_members(json_object *from, json_object *to, const char *const *keys)
{
    for (; *keys != NULL; keys++)
        json_set(to, *keys, json_object_get(json_get(from, *keys)));
}

#define COPY_MEMBERS(from, to, ...) copy_members(from, to, (const char *const[]){ __VA_ARGS__, NULL })

static double
ms_of(json_object *entry)
{
    return json_object_get_double(json_get(entry, "ms"));
}

static void
set_cost(json_object *view, json_object *entry)
{
    page_set_duration(view, "time", ms_of(entry));
    page_set_count(view, "tokens_in", json_get_int(entry, "tokens_in"));
    page_set_count(view, "tokens_out", json_get_int(entry, "tokens_out"));
}

static void
add_calls(json_object *views, json_object *calls)
{
    for (gsize i = 0; i < json_length(calls); i++) {
        json_object *view = json_push_object(views);
        COPY_MEMBERS(json_at(calls, i), view, "step", "model", "system", "user", "reply", "error");
        set_cost(view, json_at(calls, i));
    }
}

static void
add_trace(json_object *view, json_object *trace)
{
    double total = 0;
    for (gsize i = 0; i < json_length(trace); i++)
        total += ms_of(json_at(trace, i));
    page_set_duration(view, "time", total);

    json_object *stages = json_add_array(view, "stages");
    json_object *calls = json_add_array(view, "calls");
    for (gsize i = 0; i < json_length(trace); i++) {
        json_object *entry = json_at(trace, i);
        json_object *stage = json_push_object(stages);
        COPY_MEMBERS(entry, stage, "stage", "model_calls", "notes");
        set_cost(stage, entry);
        json_set_rounded(stage, "percent", total > 0 ? 100 * ms_of(entry) / total : 0);
        add_calls(calls, json_get(entry, "calls"));
    }
}

static void
add_candidates(json_object *views, json_object *candidates, const Dialect *dialect)
{
    for (gsize i = 0; i < json_length(candidates); i++) {
        json_object *candidate = json_at(candidates, i);
        json_object *view = json_push_object(views);
        COPY_MEMBERS(candidate, view, "model", "origin", "prompt", "votes", "fate", "error", "repairs",
                     "tests");
        json_set(view, "sql", highlight_sql(json_get_string(candidate, "sql"), dialect));
    }
}

static void
add_pivot(json_object *view, json_object *answer, const ViewOptions *view_options)
{
    json_object *pivot =
        json_set(view, "pivot", pivot_view(answer, view_options->swaps, view_options->drill));
    json_set_bool(view, "opens_rows", view_options->sort > 0 || view_options->page > 1);
    ViewOptions other = *view_options;
    other.swaps = !other.swaps;
    if (json_get_bool(pivot, "can_swap"))
        view_options_set_link(pivot, "swap_link", &other);
}

static void
add_tabs(json_object *tabs, const int *views, guint count, int shown, const ViewOptions *view_options)
{
    /* A big number has its one row right below it. */
    gboolean is_plain = count == 2 && shown == CHART_NUMBER;
    for (guint i = 0; i < count && view_options->link != NULL && !is_plain; i++) {
        json_object *tab = json_push_object(tabs);
        json_set_string(tab, "label", view_label(views[i]));
        json_set_bool(tab, "shown", views[i] == shown);
        ViewOptions other = *view_options;
        other.chart = views[i];
        view_options_set_link(tab, "link", &other);
    }
}

static void
add_chart(json_object *view, json_object *answer, const ViewOptions *view_options)
{
    int views[VIEWS];
    guint count = views_fitting(answer, views);
    int wanted =
        view_options->chart != VIEW_BEST ? view_options->chart : view_named(json_get_string(answer, "view"));
    int shown = views[0];
    for (guint i = 1; i < count; i++)
        shown = views[i] == wanted ? wanted : shown;
    json_set_string(view, "view", view_name(shown));
    if (shown == VIEW_PIVOT)
        add_pivot(view, answer, view_options);
    else if (shown != VIEW_TABLE)
        json_set_string(json_set(view, "chart", chart_view(answer, (ChartKind)shown)), "drill_link",
                        view_options->drill);
    add_tabs(json_add_array(view, "chart_choices"), views, count, shown, view_options);
}

static void
add_extraction(json_object *view, json_object *extraction)
{
    if (extraction == NULL)
        return;
    json_object *entry = json_add_object(view, "extraction");
    COPY_MEMBERS(extraction, entry, "facts");
    set_cost(entry, extraction);
}

/* The names of the terms anywhere in a query, each once. */
static void
add_terms(json_object *names, json_object *part)
{
    const char *term = json_get_string(part, "term");
    for (gsize i = 0; term != NULL && i < json_length(names); i++)
        term = g_str_equal(json_object_get_string(json_at(names, i)), term) ? NULL : term;
    if (term != NULL)
        json_push_string(names, term);
    for (gsize i = 0; i < json_length(part); i++)
        add_terms(names, json_at(part, i));
    if (!json_object_is_type(part, json_type_object))
        return;
    json_object_object_foreach(part, key, member)
    {
        (void)key;
        add_terms(names, member);
    }
}

json_object *
answer_view_from(json_object *answer, const Dialect *dialect, const ViewOptions *view_options)
{
    json_object *view = json_object_new_object();
    COPY_MEMBERS(answer, view, "id", "question", "read_as", "status", "source", "level", "origin", "grade",
                 "cached", "plan", "explanation", "assumptions", "notes", "suggestions", "choices",
                 "feedback");
    json_set_bool(view, "is_read",
                  json_get(answer, "query") != NULL && json_get(answer, "explanation") != NULL);
    citations_add(view, answer);
    add_terms(json_add_array(view, "terms"), json_get(answer, "query"));
    json_set(view, "sql", highlight_sql(json_get_string(answer, "sql"), dialect));
    add_chart(view, answer, view_options);
    json_set(view, "grid", grid_view(answer, view_options));
    json_set(view, "why", why_view(answer, dialect));
    add_candidates(json_add_array(view, "candidates"), json_get(answer, "candidates"), dialect);
    add_trace(view, json_get(answer, "trace"));
    add_extraction(view, json_get(answer, "extraction"));
    return view;
}

json_object *
answer_view(json_object *answer, const Dialect *dialect)
{
    return answer_view_from(answer, dialect, &(ViewOptions){ .chart = -1, .page = VIEW_OPTIONS_ALL_ROWS });
}

void
answer_mark_saved(json_object *answer)
{
    if (g_strcmp0(json_get_string(answer, "origin"), "user") == 0)
        json_object_object_del(answer, "origin");
    json_object_object_del(answer, "candidates");
}
