/* What the reader of a link gets: its query, run now with the reader's own rights. */
#include "pipeline/telemetry/record.h"
#include "store/chat/links.h"
#include "web/answer/answer.h"
#include "web/answer/earlier.h"
#include "web/answer/highlight.h"
#include "web/ask/question.h"
#include "web/links/handlers.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/sources/sources.h"

/* Has the guard and the engine check the link's SQL against what the reader may see, without running it. */
static gboolean
resolves(const Request *request, json_object *link, GError **error)
{
    /*
     * The owner chose to show the SQL's values to others, but may not use the link to see values now hidden
     * from them.
     */
    gboolean is_own = g_strcmp0(json_get_string(link, "owner"), request->user.name) == 0;
    g_autoptr(Rights) rights = is_own ? answers_rights(request) : NULL;
    if (json_get(rights_show_saved(rights, link), "sql") == NULL)
        return rights_fail_sql(error);
    Source *source = NULL;
    g_autoptr(Registry) registry = sources_registry(request, json_get_string(link, "source"), &source, error);
    return registry != NULL &&
           source_run(source, &registry, json_get_string(link, "sql"), request->deadline, NULL, error);
}

/*
 * This runs before the pipeline, whose error would name what is hidden, and whose record of the run would
 * show the reader the question and the SQL. A refusal is recorded here with only the link's id.
 */
static gboolean
check_rights(const Request *request, json_object *link, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (resolves(request, link, &failure))
        return TRUE;
    if (error_kind(failure)->status < 500 && !error_is(failure, ERROR_CANCELLED) &&
        !error_is(failure, ERROR_SQL_TIMEOUT))
        g_set_error(error, ROWSAY_ERROR, ERROR_FORBIDDEN,
                    "this link needs data that you may not read, or that no longer exists; "
                    "ask whoever shared it, or an administrator");
    else
        g_propagate_error(error, g_steal_pointer(&failure));

    g_autofree char *name = g_strconcat("Shared link ", json_get_string(link, "id"), NULL);
    record_add(request->services,
               (RunRecord){ .owner = request->user.name, .kind = "link", .question = name }, *error);
    return FALSE;
}

static Answer *
run_link(const Request *request, json_object *link, GError **error)
{
    g_autofree char *meaning = g_strdup(json_get_string(link, "meaning"));
    g_autofree char *standing = g_strdup(json_get_string(link, "standing"));
    if (link == NULL || !check_rights(request, link, error))
        return NULL;
    Question question = question_of(request);
    question.text = json_get_string(link, "question");
    question.source = json_get_string(link, "source");
    question.sql = json_get_string(link, "sql");
    question.meaning = meaning;
    question.standing = standing;
    question.kind = "link";
    return pipeline_ask(request->services, &question, error);
}

gboolean
api_link(Request *request, GError **error)
{
    g_autoptr(json_object) link = link_get(request->services->store, request->argument, error);
    g_autoptr(Answer) answer = run_link(request, link, error);
    if (answer == NULL)
        return FALSE;
    json_set(link, "answer", json_new_raw(g_strdup(answer->json->str)));
    reply_json(request, 200, link);
    return TRUE;
}

static json_object *
shared_view(const Request *request, json_object *link, const Answer *answer)
{
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *address = g_strdup_printf("%s/links/%s?view", prefix, json_get_string(link, "id"));
    ViewOptions view_options = view_options_read(request);
    view_options.link = address;
    view_options.anchor = "shared";

    g_autoptr(json_object) json = answer_parse(answer);
    answer_mark_saved(json);
    const Dialect *dialect = highlight_dialect(request->services->catalog, json_get_string(link, "source"));
    json_object *view = answer_view_from(json, dialect, &view_options);
    json_set_bool(view, "shared", TRUE);
    return view;
}

gboolean
page_link(Request *request, GError **error)
{
    g_autoptr(json_object) link = link_get(request->services->store, request->argument, error);
    g_autoptr(Answer) answer = run_link(request, link, error);
    if (answer == NULL)
        return FALSE;
    g_autoptr(json_object) page = page_new(request, "links", json_get_string(link, "question"));
    json_set(page, "link", json_object_get(link));
    json_set_bool(page, "is_own", g_strcmp0(json_get_string(link, "owner"), request->user.name) == 0);
    json_set(page, "answer", shared_view(request, link, answer));
    return page_send(request, 200, "link", page, error);
}
