#include "base/array.h"
#include "planner/planner.h"
#include "web/pages/answer.h"
#include "web/pages/page.h"
#include "web/question.h"
#include "web/routes.h"

#define SUGGESTIONS 6
#define SUGGESTING_SOURCES 3
#define SUGGESTING_SECONDS 1.0
#define TITLE_CHARS 70

static void
add_suggestions_of(Source *source, guint count, Deadline deadline, json_object *suggestions)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Registry) registry = source_registry(source, deadline, &error);
    if (registry == NULL)
        return;
    g_autoptr(GPtrArray) questions = planner_suggest(registry, NULL, count);
    FOR_EACH (const char, question, questions) {
        json_object *suggestion = json_push_object(suggestions);
        json_set_string(suggestion, "question", question);
        json_set_string(suggestion, "source", source_name(source));
    }
}

/* They are a nicety: a busy server or a source that is down only leaves them out. */
static void
add_suggestions(const Request *request, const char *chosen, json_object *suggestions)
{
    if (!services_begin_slow(request->services, NULL))
        return;
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    FOR_EACH (Source, source, catalog_sources(request->services->catalog)) {
        if (chosen == NULL ? sources->len < SUGGESTING_SOURCES : g_str_equal(chosen, source_name(source)))
            g_ptr_array_add(sources, source);
    }
    FOR_EACH (Source, source, sources)
        add_suggestions_of(source, SUGGESTIONS / sources->len,
                           deadline_within(request->deadline, SUGGESTING_SECONDS / sources->len),
                           suggestions);
    services_end_slow(request->services);
}

gboolean
page_home(Request *request, GError **error)
{
    g_autofree char *source = request_query(request, "source");
    g_autoptr(json_object) page = page_new(request, "ask", "Ask your data");
    page_add_ask_form(request, page);
    json_set_string(json_get(page, "form"), "source", source);
    json_set_bool(json_get(page, "form"), "focused", TRUE);
    add_suggestions(request, source, json_add_array(page, "suggestions"));
    return page_send(request, 200, "home", page, error);
}

/* A stored answer may name a source that has gone since. The dialect only guides the colours. */
static SqlDialect
dialect_of(const Request *request, json_object *answer)
{
    const Source *source = catalog_find(request->services->catalog, json_get_string(answer, "source"), NULL);
    return source == NULL ? SQL_POSTGRESQL : db_dialect(source_pool(source));
}

gboolean
page_answer(Request *request, GError **error)
{
    Question question;
    if (!question_read(request, &question, error))
        return FALSE;
    question.with_prompts = TRUE;
    g_autoptr(Answer) answer = pipeline_ask(request->services, &question, error);
    if (answer == NULL)
        return FALSE;
    g_autoptr(json_object) json = answer_parse(answer);

    g_autofree char *title = text_shorten(question.text, TITLE_CHARS);
    g_autoptr(json_object) page = page_new(request, "ask", title);
    page_add_ask_form(request, page);
    json_set(page, "answer", answer_view(json, dialect_of(request, json)));
    return page_send(request, 200, "asked", page, error);
}
