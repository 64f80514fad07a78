#include "jobs/across.h"

#include "base/array.h"
#include "base/parallel.h"
#include "jobs/ask.h"
#include "pipeline/failure.h"

typedef struct {
    const Work *work;
    const char *source;
    char *answer;
    GError *failure;
} SourceTask;

static void
task_free(gpointer data)
{
    SourceTask *task = data;
    g_free(task->answer);
    g_clear_error(&task->failure);
    g_free(task);
}

/* The input without "sources", which leaves the body of a request to ask. */
static json_object *
body_of(json_object *input)
{
    json_object *body = NULL;
    json_object_deep_copy(input, &body, NULL);
    json_object_object_del(body, "sources");
    return body;
}

/* The names in "sources", each once; or those of all the owner's sources. */
static GPtrArray *
source_names(const Catalog *catalog, User owner, json_object *input, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    json_object *listed = json_get(input, "sources");
    if (listed == NULL) {
        g_autoptr(GPtrArray) sources = catalog_open_configured(catalog, owner);
        if (sources->len == 0)
            return fail_null(error, ERROR_NOT_FOUND, CATALOG_NOTHING_OPEN);
        FOR_EACH (const Source, source, sources)
            g_ptr_array_add(names, (gpointer)source_name(source));
    }
    gsize taken = 0;
    for (; json_object_is_type(json_at(listed, taken), json_type_string); taken++) {
        const Source *source =
            catalog_open(catalog, owner, json_object_get_string(json_at(listed, taken)), error);
        if (source == NULL)
            return NULL;
        array_add_once(names, source_name(source));
    }
    if (names->len == 0 || taken < json_length(listed) || json_get(input, "source") != NULL)
        return fail_null(
            error, ERROR_BAD_REQUEST,
            "name the sources as \"sources\": [\"one\", \"another\"], or leave that out for all");
    return g_steal_pointer(&names);
}

gboolean
across_check(Services *services, User owner, json_object *input, GError **error)
{
    g_autoptr(GPtrArray) names = source_names(services->catalog, owner, input, error);
    g_autoptr(json_object) body = body_of(input);
    return names != NULL && ask_check(services, owner, body, error);
}

static char *
ask_source(const Work *work, const char *source, GError **error)
{
    g_autoptr(json_object) body = body_of(work->input);
    return ask_body(work, body, source, error);
}

static void
run_task(guint index, gpointer tasks)
{
    SourceTask *task = g_ptr_array_index((GPtrArray *)tasks, index);
    task->answer = work_step(task->work, task->source, ask_source, &task->failure);
}

/*
 * The task whose failure fails the whole attempt, or NULL. That is one which is worth another try, unless
 * this is the last attempt; or any task, if none answered.
 */
static SourceTask *
find_blocker(const Work *work, const GPtrArray *tasks)
{
    gboolean any_answered = FALSE;
    SourceTask *recoverable = NULL;
    FOR_EACH (SourceTask, task, tasks) {
        any_answered |= task->answer != NULL;
        if (recoverable == NULL && task->answer == NULL && work_may_recover(task->failure))
            recoverable = task;
    }
    if (!any_answered)
        return recoverable != NULL ? recoverable : g_ptr_array_index(tasks, 0);
    return work->last_chance && !deadline_cancelled(work->deadline) ? NULL : recoverable;
}

static char *
gather(const GPtrArray *tasks)
{
    g_autoptr(json_object) result = json_object_new_object();
    json_object *answers = json_add_array(result, "answers");
    json_object *failed = json_add_array(result, "failed");
    FOR_EACH (SourceTask, task, tasks) {
        if (task->answer != NULL) {
            json_object_array_add(answers, json_new_raw(g_steal_pointer(&task->answer)));
            continue;
        }
        json_object *failure = failure_describe(task->failure);
        json_set_string(failure, "source", task->source);
        json_object_array_add(failed, failure);
    }
    return g_strdup(json_text(result));
}

char *
across_run(const Work *work, GError **error)
{
    g_autoptr(GPtrArray) names = source_names(work->services->catalog, work->owner, work->input, error);
    if (names == NULL)
        return NULL;
    g_autoptr(GPtrArray) tasks = g_ptr_array_new_with_free_func(task_free);
    FOR_EACH (const char, name, names)
        g_ptr_array_add(tasks, g_memdup2(&(SourceTask){ work, name }, sizeof(SourceTask)));
    parallel_each(tasks->len, run_task, tasks);

    SourceTask *blocker = find_blocker(work, tasks);
    if (blocker == NULL)
        return gather(tasks);
    g_propagate_prefixed_error(error, g_steal_pointer(&blocker->failure), "asking %s: ", blocker->source);
    return NULL;
}
