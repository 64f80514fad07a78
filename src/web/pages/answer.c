#include "web/pages/answer.h"

#include "web/pages/grid.h"
#include "web/pages/highlight.h"
#include "web/pages/page.h"

/* Only named members reach a template: some others have users' text for keys. */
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
set_duration(json_object *view, double ms)
{
    g_autofree char *text =
        ms >= 1000 ? g_strdup_printf("%.1f s", ms / 1000) : g_strdup_printf("%.*f ms", ms < 10 ? 1 : 0, ms);
    json_set_string(view, "time", text);
}

static void
set_cost(json_object *view, json_object *entry)
{
    set_duration(view, ms_of(entry));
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
    set_duration(view, total);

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
add_candidates(json_object *views, json_object *candidates, SqlDialect dialect)
{
    for (gsize i = 0; i < json_length(candidates); i++) {
        json_object *candidate = json_at(candidates, i);
        json_object *view = json_push_object(views);
        COPY_MEMBERS(candidate, view, "model", "origin", "prompt", "votes", "fate", "error", "repairs",
                     "tests");
        json_set(view, "sql", highlight_sql(json_get_string(candidate, "sql"), dialect));
    }
}

json_object *
answer_view(json_object *answer, SqlDialect dialect)
{
    json_object *view = json_object_new_object();
    COPY_MEMBERS(answer, view, "id", "question", "status", "source", "level", "text", "origin", "grade",
                 "cached", "explanation", "assumptions", "notes", "suggestions", "choices");
    json_set(view, "sql", highlight_sql(json_get_string(answer, "sql"), dialect));
    json_set(view, "grid", grid_view(answer));
    add_candidates(json_add_array(view, "candidates"), json_get(answer, "candidates"), dialect);
    add_trace(view, json_get(answer, "trace"));
    return view;
}
