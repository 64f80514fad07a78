/* The API's route that completes a question as it is typed. */
#include "link/complete/complete.h"

#include "base/array.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

#define MOST_COMPLETIONS 8
#define MOST_SOURCES 4
#define MAX_TEXT_CHARS 500
#define SECONDS 2.0

static void
add_completions(json_object *list, const Registry *registry, const char *text, guint count,
                GHashTable *offered)
{
    g_autoptr(Arena) arena = arena_new();
    List completions = completions_of(arena, registry, text, count);
    FOR_EACH (const Completion, completion, &completions) {
        if (!g_hash_table_add(offered, g_strdup(completion->question)))
            continue;
        json_object *item = json_push_object(list);
        json_set_string(item, "question", completion->question);
        json_set_string(item, "label", completion->label);
        json_set_string(item, "kind", completion_kind_names[completion->kind]);
        json_set_string(item, "detail", completion->detail);
    }
}

gboolean
api_complete(Request *request, GError **error)
{
    const char *text = "";
    const char *name = NULL;
    const Field fields[] = { { "text", .text = &text }, { "source", .text = &name }, { NULL } };
    if (!fields_read(request, fields, error))
        return FALSE;
    if (g_utf8_strlen(text, -1) > MAX_TEXT_CHARS)
        return fail_with(error, ERROR_BAD_REQUEST, "the text to complete has more than %d characters",
                         MAX_TEXT_CHARS);
    if (name != NULL && catalog_open(request->services->catalog, request->user, name, error) == NULL)
        return FALSE;

    g_autoptr(json_object) sources = sources_list(request);
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_object *list = json_object_new_array();
    /* Uploads come last in the list, and a question that names no source is never about one. */
    guint count =
        name != NULL ? 1 : MIN(catalog_count(request->services->catalog, request->user), MOST_SOURCES);
    for (guint i = 0; i < count; i++) {
        Request hurried = *request;
        hurried.deadline = deadline_within(request->deadline, SECONDS / count);
        /* A source that is down has nothing to offer. Asking it will say why. */
        g_autoptr(Registry) registry = sources_registry(
            &hurried, name != NULL ? name : json_get_string(json_at(sources, i), "name"), NULL, NULL);
        if (registry != NULL)
            add_completions(list, registry, text, (MOST_COMPLETIONS - json_length(list)) / (count - i),
                            offered);
    }
    return reply_list(request, "completions", list);
}
