#include "jobs/across.h"

#include "base/array.h"
#include "jobs/ask.h"
#include "jobs/parallel.h"

typedef struct {
    const Work *work;
    const char *source;
    char *answer;
    GError *failure;
} SourceTask;

static void
branch_free(gpointer data)
{
    SourceTask *branch = data;
    g_free(branch->answer);
    g_clear_error(&branch->failure);
    g_free(branch);
}

/* The input without its list, which leaves an ask body. */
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
        g_autoptr(GPtrArray) sources = catalog_open_all(catalog, owner);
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
run_branch(guint index, gpointer branches)
{
    SourceTask *branch = g_ptr_array_index((GPtrArray *)branches, index);
    branch->answer = work_step(branch->work, branch->source, ask_source, &branch->failure);
}

/* The branch whose failure is the whole attempt's: one that is worth another try, or any if none answered. */
static SourceTask *
find_blocker(const Work *work, const GPtrArray *branches)
{
    gboolean any_answered = FALSE;
    SourceTask *recoverable = NULL;
    FOR_EACH (SourceTask, branch, branches) {
        any_answered |= branch->answer != NULL;
        if (recoverable == NULL && branch->answer == NULL && work_may_recover(branch->failure))
            recoverable = branch;
    }
    if (!any_answered)
        return recoverable != NULL ? recoverable : g_ptr_array_index(branches, 0);
    return work->last_chance && !deadline_cancelled(work->deadline) ? NULL : recoverable;
}

static char *
gather(const GPtrArray *branches)
{
    g_autoptr(json_object) result = json_object_new_object();
    json_object *answers = json_add_array(result, "answers");
    json_object *failed = json_add_array(result, "failed");
    FOR_EACH (SourceTask, branch, branches) {
        if (branch->answer != NULL) {
            json_object_array_add(answers, json_new_raw(g_steal_pointer(&branch->answer)));
            continue;
        }
        json_object *failure = work_describe_failure(branch->failure);
        json_set_string(failure, "source", branch->source);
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
    g_autoptr(GPtrArray) branches = g_ptr_array_new_with_free_func(branch_free);
    FOR_EACH (const char, name, names)
        g_ptr_array_add(branches, g_memdup2(&(SourceTask){ work, name }, sizeof(SourceTask)));
    parallel_each(branches->len, run_branch, branches);

    SourceTask *blocker = find_blocker(work, branches);
    if (blocker == NULL)
        return gather(branches);
    g_propagate_prefixed_error(error, g_steal_pointer(&blocker->failure), "asking %s: ", blocker->source);
    return NULL;
}
