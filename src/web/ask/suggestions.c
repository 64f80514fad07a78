#include "web/ask/suggestions.h"

#include "base/array.h"
#include "base/text.h"
#include "planner/planner.h"
#include "web/page.h"
#include "web/sources/sources.h"

#define TO_START 6
#define TO_FOLLOW 3
#define MOST_SOURCES 3
#define LONGEST_DESCRIPTION 140
#define SECONDS 1.0

/* NULL if it cannot be had in time: a page does not wait long for its suggestions. */
static Registry *
hurried_registry(const Request *request, const char *source, double seconds)
{
    if (!services_begin_slow(request->services, NULL))
        return NULL;
    Request hurried = *request;
    hurried.deadline = deadline_within(request->deadline, seconds);
    g_autoptr(GError) error = NULL;
    Registry *registry = sources_registry(&hurried, source, NULL, &error);
    services_end_slow(request->services);
    return registry;
}

/* Sources with like tables make like questions, so those in `shown` are passed over. */
static void
add_starters(json_object *entry, const Registry *registry, guint count, GHashTable *shown)
{
    g_autofree char *description =
        registry->description == NULL ? NULL : text_shorten(registry->description, LONGEST_DESCRIPTION);
    json_set_string(entry, "description", description);
    g_autoptr(GPtrArray) questions = planner_suggest(registry, NULL, count + g_hash_table_size(shown));
    json_object *starters = json_add_array(entry, "questions");
    FOR_EACH (const char, question, questions) {
        if (json_length(starters) < count && g_hash_table_add(shown, g_strdup(question)))
            json_push_string(starters, question);
    }
}

json_object *
suggestions_to_start(const Request *request, const char *source)
{
    g_autoptr(json_object) sources = sources_list(request);
    /* Anyone can share a file with everyone, so files stand here only for those who have no other source. */
    guint databases = catalog_count(request->services->catalog, request->user);
    guint count =
        source != NULL ? 1 : MIN(databases > 0 ? databases : (guint)json_length(sources), MOST_SOURCES);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_object *suggestions = json_object_new_array();
    for (gsize i = 0; i < json_length(sources) && json_length(suggestions) < count; i++) {
        const char *name = json_get_string(json_at(sources, i), "name");
        if (source != NULL && !g_str_equal(source, name))
            continue;
        json_object *entry = json_push_object(suggestions);
        json_set_string(entry, "source", name);
        json_set_string(entry, "filename", json_get_string(json_at(sources, i), "filename"));
        page_set_link(request, entry, "link", name, NULL);
        g_autoptr(Registry) registry = hurried_registry(request, name, SECONDS / count);
        if (registry != NULL)
            add_starters(entry, registry, TO_START / count, shown);
    }
    return suggestions;
}

void
suggestions_follow(const Request *request, json_object *answer)
{
    if (json_length(json_get(answer, "columns")) == 0 || json_length(json_get(answer, "suggestions")) > 0)
        return;
    const char *asked = json_get_string(answer, "question");
    g_autoptr(Registry) registry = hurried_registry(request, json_get_string(answer, "source"), SECONDS);
    if (registry == NULL)
        return;
    g_autoptr(GPtrArray) questions = planner_suggest(registry, asked, TO_FOLLOW + 1);
    json_object *suggestions = json_add_array(answer, "suggestions");
    FOR_EACH (const char, question, questions) {
        if (json_length(suggestions) < TO_FOLLOW && g_ascii_strcasecmp(question, asked) != 0)
            json_push_string(suggestions, question);
    }
}
