/* What the reader of a link gets: its query, run now with the reader's own rights. */
#include "pipeline/telemetry/record.h"
#include "store/chat/links.h"
#include "web/answer/earlier.h"
#include "web/answer/saved.h"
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

/* A link that its reader may run. The question borrows from the rest. */
typedef struct {
    json_object *link; /* fit to be shown */
    char *meaning;
    char *standing;
    Question question;
} OpenLink;

static void
open_link_clear(OpenLink *open)
{
    json_object_put(open->link);
    g_free(open->meaning);
    g_free(open->standing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenLink, open_link_clear)

static gboolean
open_link(const Request *request, OpenLink *open, GError **error)
{
    json_object *link = link_get(request->services->store, request->argument, error);
    *open = (OpenLink){ link, g_strdup(json_get_string(link, "meaning")),
                        g_strdup(json_get_string(link, "standing")), question_of(request) };
    if (link == NULL || !check_rights(request, link, error))
        return FALSE;
    open->question.text = json_get_string(link, "question");
    open->question.source = json_get_string(link, "source");
    open->question.sql = json_get_string(link, "sql");
    open->question.meaning = open->meaning;
    open->question.standing = open->standing;
    open->question.kind = "link";
    return TRUE;
}

static Answer *
run_link(const Request *request, OpenLink *open, GError **error)
{
    return open_link(request, open, error) ? pipeline_ask(request->services, &open->question, error) : NULL;
}

gboolean
api_link(Request *request, GError **error)
{
    g_auto(OpenLink) open;
    g_autoptr(Answer) answer = run_link(request, &open, error);
    if (answer == NULL)
        return FALSE;
    json_set(open.link, "answer", json_new_raw(g_strdup(answer->json->str)));
    reply_json(request, 200, open.link);
    return TRUE;
}

gboolean
page_link(Request *request, GError **error)
{
    g_auto(OpenLink) open;
    g_autoptr(Answer) answer = run_link(request, &open, error);
    if (answer == NULL)
        return FALSE;
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *address = g_strdup_printf("%s/links/%s?view", prefix, json_get_string(open.link, "id"));
    g_autoptr(json_object) page = page_new(request, "links", json_get_string(open.link, "question"));
    json_set(page, "link", json_object_get(open.link));
    json_set_bool(page, "is_own", g_strcmp0(json_get_string(open.link, "owner"), request->user.name) == 0);
    json_set(page, "answer", saved_answer_view(request, answer, address));
    return page_send(request, 200, "link", page, error);
}

gboolean
page_link_continue(Request *request, GError **error)
{
    g_auto(OpenLink) open;
    return open_link(request, &open, error) && saved_answer_continue(request, &open.question, error);
}
