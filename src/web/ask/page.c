/*
 * Handles a question, edited SQL or an edited reading from a page's form. The page's script is sent progress
 * as it happens; without the script, the form waits for the answer.
 */
#include "web/page.h"
#include "base/array.h"
#include "base/template.h"
#include "catalog/share/share.h"
#include "chat/chat.h"
#include "web/answer/grid.h"
#include "web/ask/question.h"
#include "web/chat/conversation_page.h"
#include "web/edit/posted.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/routes.h"

#define EVENT_DEPTH 8

static const char *
describe_stage(const char *stage)
{
    static const struct {
        const char *stage, *words;
    } stages[] = {
        { "intent", "Reading the question" }, { "schema", "Finding the tables" },
        { "generate", "Writing the query" },  { "evaluate", "Running and checking it" },
        { "retrieve", "Searching the text" }, { "answer", "Writing the answer" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(stages); i++) {
        if (g_strcmp0(stages[i].stage, stage) == 0)
            return stages[i].words;
    }
    return stage;
}

static void
send_text(Request *request, const char *event, const char *text)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_set_string(data, "text", text);
    reply_event(request, event, json_text(data));
}

static void
send_rows(Request *request, json_object *result)
{
    g_autoptr(json_object) fragment = json_object_new_object();
    json_set(fragment, "grid", grid_view(result, &VIEW_OPTIONS_FIRST));
    g_autoptr(GString) html = g_string_new(NULL);
    if (template_render("pages/early_rows.cs", TEMPLATE_HTML, fragment, html, NULL))
        send_text(request, "rows", html->str);
}

static void
relay_progress(gpointer request, const char *event, const char *data)
{
    g_autoptr(json_object) events = json_parse(data, strlen(data), EVENT_DEPTH, NULL);
    if (g_str_equal(event, "rows"))
        send_rows(request, events);
    else if (g_str_equal(event, "stage") && g_strcmp0(json_get_string(events, "state"), "started") == 0)
        send_text(request, "stage", describe_stage(json_get_string(events, "stage")));
}

/*
 * Whether a model may write a summary. Asking for one where it may not would put a warning on every answer.
 */
static gboolean
may_have_prose(const Request *request, const char *chosen)
{
    const Settings *settings = request->services->settings;
    g_autoptr(GPtrArray) sources = catalog_open_all(request->services->catalog, request->user);
    FOR_EACH (const Source, source, sources) {
        gboolean is_possible = chosen == NULL || g_str_equal(chosen, source_name(source));
        if (is_possible && !share_allows(source_settings(source)->share, CONTENT_ROWS))
            return FALSE;
    }
    return settings->levels[settings->pipeline.level].models->len > 0;
}

/*
 * The path of a turn's page, without the site's prefix. It carries the level, so that the next question keeps
 * it.
 */
static char *
path_of(json_object *turn, const char *level)
{
    GString *path = g_string_new(NULL);
    g_string_printf(path, "/conversations/%s?turn=%" G_GINT64_FORMAT,
                    json_get_string(turn, "conversation_id"), json_get_int(turn, "turn"));
    if (level != NULL)
        g_string_append_uri_escaped(g_string_append(path, "&level="), level, NULL, FALSE);
    g_string_append_printf(path, "#answer-%s", json_get_string(turn, "id"));
    return g_string_free(path, FALSE);
}

static gboolean
ask(Request *request, Question question, GError **error)
{
    question.with_prompts = TRUE;
    question.summary = may_have_prose(request, question.source);

    gboolean streams = request_accepts(request, MEDIA_EVENTS);
    if (streams) {
        question.listener = (Listener){ .notify = relay_progress, .context = request };
        reply_event(request, "accepted", "{}");
        reply_start_heartbeat(request);
    }
    g_autoptr(Answer) answer = chat_ask(request->services, request->argument, &question, error);
    if (answer == NULL)
        return FALSE;

    g_autoptr(json_object) turn = answer_parse(answer);
    g_autofree char *path = path_of(turn, question.level);
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *url = g_strconcat(prefix, path, NULL);
    if (streams)
        send_text(request, "answer", url);
    else
        reply_redirect(request, "%s", path);
    return TRUE;
}

/* An edit that is refused comes back in its menu, with what was typed. */
static gboolean
ask_edited(Request *request, GError **error)
{
    Question question = question_of(request);
    g_auto(PostedEdit) edit = { 0 };
    g_autoptr(GError) problem = NULL;
    if (posted_edit_read(request, &edit, &question, &problem))
        return ask(request, question, error);
    if (edit.editing == NULL || request_accepts(request, MEDIA_EVENTS) ||
        g_strcmp0(request->argument, json_get_string(edit.editing->answer, "conversation_id")) != 0) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return FALSE;
    }
    const OpenMenu menu = { (guint)json_get_int(edit.editing->answer, "turn"), &edit.target, problem };
    return conversation_page_send(request, &menu, error);
}

gboolean
page_ask(Request *request, GError **error)
{
    if (!fields_parse(request, error))
        return FALSE;
    if (request_posts_edit(request))
        return ask_edited(request, error);
    Question question = question_of(request);
    const char *posted_sql = NULL;
    json_object *query = NULL;
    const Field fields[] = {
        { "question", .text = &question.text },
        { "query", .object = &query },
        { "view", .text = &question.view },
        { "source", .text = &question.source },
        { "level", .text = &question.level },
        { "time_zone", .text = &question.time_zone },
        { "sql", .text = &posted_sql },
        { "attempt", .text = &question.attempt },
        { NULL },
    };
    if (!fields_read_object(request->fields, fields, error))
        return FALSE;
    g_autofree char *sql = page_typed_text(posted_sql);
    question.sql = sql;
    g_autofree char *meaning = NULL;
    return question_take_query(&question, query, &meaning, error) && ask(request, question, error);
}
