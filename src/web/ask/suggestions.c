#include "web/ask/suggestions.h"

#include "base/array.h"
#include "planner/planner.h"
#include "web/sources/sources.h"

#define TO_START 6
#define TO_FOLLOW 3
#define MOST_SOURCES 3
#define SECONDS 1.0

static GPtrArray *
suggest(const Request *request, const char *source, const char *question, guint count, double seconds)
{
    if (!services_begin_slow(request->services, NULL))
        return g_ptr_array_new();
    Request hurried = *request;
    hurried.deadline = deadline_within(request->deadline, seconds);
    g_autoptr(GError) error = NULL;
    g_autoptr(Registry) registry = sources_registry(&hurried, source, NULL, &error);
    services_end_slow(request->services);
    return registry == NULL ? g_ptr_array_new() : planner_suggest(registry, question, count);
}

json_object *
suggestions_to_start(const Request *request, const char *source)
{
    g_autoptr(json_object) sources = sources_list(request);
    guint count = source != NULL ? 1 : MIN((guint)json_length(sources), MOST_SOURCES);
    json_object *suggestions = json_object_new_array();
    for (guint i = 0; i < count; i++) {
        const char *name = source != NULL ? source : json_get_string(json_at(sources, i), "name");
        g_autoptr(GPtrArray) questions = suggest(request, name, NULL, TO_START / count, SECONDS / count);
        FOR_EACH (const char, question, questions) {
            json_object *suggestion = json_push_object(suggestions);
            json_set_string(suggestion, "question", question);
            json_set_string(suggestion, "source", name);
        }
    }
    return suggestions;
}

void
suggestions_follow(const Request *request, json_object *answer)
{
    if (json_length(json_get(answer, "columns")) == 0 || json_length(json_get(answer, "suggestions")) > 0)
        return;
    const char *asked = json_get_string(answer, "question");
    g_autoptr(GPtrArray) questions =
        suggest(request, json_get_string(answer, "source"), asked, TO_FOLLOW + 1, SECONDS);
    json_object *suggestions = json_add_array(answer, "suggestions");
    FOR_EACH (const char, question, questions) {
        if (json_length(suggestions) < TO_FOLLOW && g_ascii_strcasecmp(question, asked) != 0)
            json_push_string(suggestions, question);
    }
}
