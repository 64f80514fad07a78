/* Where administrators turn feedback into verified examples. */
#include "chat/review.h"

#include "base/text.h"
#include "teach/fixes/fixes.h"
#include "teach/rehearsal.h"
#include "web/answer/highlight.h"
#include "web/fields.h"
#include "web/knowledge/view.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/routes.h"

#define FEEDBACK_PER_PAGE 20
#define RUNNING_SECONDS 10 /* for all the rows on a page */

static void
highlight_queries(const Request *request, json_object *feedback)
{
    static const char *const keys[] = { "sql", "corrected_sql", "example_sql" };
    const Dialect *dialect =
        highlight_dialect(request->services->catalog, json_get_string(feedback, "source"));
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        json_set(feedback, keys[i], highlight_sql(json_get_string(feedback, keys[i]), dialect));
}

/* What a form says of the SQL whose rows it showed. */
static char *
digest_of(const char *sql)
{
    g_autofree char *squeezed = text_squeeze(sql != NULL ? sql : "");
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, squeezed, -1);
}

/* Sets what the form offers: `sql`, which may be NULL, with the rows that it gives the reviewer. */
static void
add_proposal(const Request *request, json_object *feedback, const char *sql, Deadline deadline)
{
    json_object *view = json_add_object(feedback, "proposal");
    json_set_string(view, "text", sql);
    json_set_string(view, "shown", "none");
    if (sql == NULL || deadline_passed(deadline))
        return;
    g_autoptr(GError) failure = NULL;
    Teacher teacher = { request->services, request->user,
                        catalog_open(request->services->catalog, request->user,
                                     json_get_string(feedback, "source"), &failure),
                        deadline };
    g_autoptr(Registry) registry =
        teacher.source != NULL ? source_registry(teacher.source, deadline, &failure) : NULL;
    if (registry == NULL) {
        json_set_string(view, "failure", failure->message);
        return;
    }
    g_autoptr(QueryContext) context = rehearsal_context(&teacher, registry, store_now());
    preview_view(view, &teacher, registry, context, &(Preview){ NULL, sql });
    g_autofree char *digest = digest_of(sql);
    if (json_get(view, "grid") != NULL)
        json_set_string(view, "shown", digest);
}

/* Takes `list`. */
static json_object *
review_page_new(const Request *request, json_object *list, const char *state)
{
    json_object *entries = json_get(list, "feedback");
    page_set_moments(entries, "created_at");
    for (gsize i = 0; i < json_length(entries); i++)
        highlight_queries(request, json_at(entries, i));
    json_object *page = page_new(request, "review", "Review");
    json_set(page, "list", list);
    json_set_string(page, "state", state);
    return page;
}

gboolean
page_review(Request *request, GError **error)
{
    g_autofree char *chosen = request_query(request, "state");
    g_autofree char *after = request_query(request, "after");
    const char *state = chosen != NULL ? chosen : "open";
    json_object *list = feedback_list(request->services->store, state, after, FEEDBACK_PER_PAGE, error);
    if (list == NULL)
        return FALSE;
    json_object *entries = json_get(list, "feedback");
    Deadline deadline = deadline_within(request->deadline, RUNNING_SECONDS);
    for (gsize i = 0; g_str_equal(state, "open") && i < json_length(entries); i++)
        add_proposal(request, json_at(entries, i), review_proposed_sql(json_at(entries, i)), deadline);

    g_autoptr(json_object) page = review_page_new(request, list, state);
    g_autofree char *taught = request_query(request, "suggested");
    if (taught != NULL)
        page_set_link(request, page, "suggested_link", taught, NULL);
    return page_send(request, 200, "review", page, error);
}

/*
 * The one piece of feedback, with what was typed and its rows. `problem` is why it was not approved, or NULL.
 */
static gboolean
show_rows(Request *request, const Decision *decision, const GError *problem, GError **error)
{
    json_object *feedback = feedback_get(request->services->store, decision->feedback_id, error);
    if (feedback == NULL)
        return FALSE;
    add_proposal(request, feedback, decision->sql, request->deadline);
    json_set_string(feedback, "typed_question", decision->question);
    json_object *list = json_object_new_object();
    json_object_array_add(json_add_array(list, "feedback"), feedback);
    g_autoptr(json_object) page = review_page_new(request, list, "open");
    json_set_bool(page, "is_preview", TRUE);
    return page_send(request, page_set_problem(page, "problem", problem), "review", page, error);
}

static gboolean
proposes_fixes(const Request *request, json_object *feedback)
{
    Teacher teacher = { request->services, request->user,
                        catalog_open(request->services->catalog, request->user,
                                     json_get_string(feedback, "source"), NULL),
                        request->deadline };
    gboolean is_corrected =
        g_strcmp0(json_get_string(feedback, "sql"), json_get_string(feedback, "example_sql")) != 0;
    SolvedQuestion solved = { json_get_string(feedback, "example_question"),
                              json_get_string(feedback, "example_sql"),
                              is_corrected ? store_now()
                                           : runs_id_time(json_get_string(feedback, "answer_id")) };
    return teacher.source != NULL && fixes_propose(&teacher, &solved);
}

static json_object *
decide(const Request *request, const char *action, const Decision *decision, GError **error)
{
    if (g_str_equal(action, "approve"))
        return review_approve(request->services, decision, request->deadline, error);
    if (g_str_equal(action, "dismiss"))
        return review_dismiss(request->services, decision, error);
    if (g_str_equal(action, "retire"))
        return review_retire(request->services, decision, error);
    return fail_null(error, ERROR_BAD_REQUEST, "\"decision\" must be preview, approve, dismiss or retire");
}

gboolean
page_review_decide(Request *request, GError **error)
{
    Decision decision = { .feedback_id = request->argument, .reviewer = request->user };
    const char *action = NULL;
    const char *posted_sql = NULL;
    const char *shown = NULL;
    const Field fields[] = {
        { "decision", .text = &action, .required = TRUE },
        { "question", .text = &decision.question },
        { "sql", .text = &posted_sql },
        { "shown", .text = &shown },
        { NULL },
    };
    if (!fields_read(request, fields, error))
        return FALSE;
    g_autofree char *sql = page_typed_text(posted_sql);
    decision.sql = sql;
    g_autofree char *digest = digest_of(sql);
    gboolean approves = g_str_equal(action, "approve");
    if (g_str_equal(action, "preview") || (approves && shown != NULL && !g_str_equal(shown, digest)))
        return show_rows(request, &decision, NULL, error);
    g_autoptr(GError) problem = NULL;
    gboolean keeps_form = approves && shown != NULL;
    g_autoptr(json_object) feedback = decide(request, action, &decision, keeps_form ? &problem : error);
    if (feedback == NULL)
        return keeps_form && page_keeps_problem(&problem, error) &&
               show_rows(request, &decision, problem, error);
    if (approves && proposes_fixes(request, feedback)) {
        g_autofree char *source = g_uri_escape_string(json_get_string(feedback, "source"), NULL, FALSE);
        reply_redirect(request, "/review?suggested=%s", source);
    } else {
        reply_redirect(request, "/review%s", g_str_equal(action, "retire") ? "?state=approved" : "");
    }
    return TRUE;
}
