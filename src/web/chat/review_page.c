/* Where administrators turn feedback into verified examples. */
#include "chat/review.h"

#include "web/answer/highlight.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/routes.h"

#define FEEDBACK_PER_PAGE 20

static void
highlight_queries(const Request *request, json_object *feedback)
{
    static const char *const keys[] = { "sql", "corrected_sql", "example_sql" };
    const Dialect *dialect =
        highlight_dialect(request->services->catalog, json_get_string(feedback, "source"));
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        json_set(feedback, keys[i], highlight_sql(json_get_string(feedback, keys[i]), dialect));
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
    page_set_moments(entries, "created_at");
    for (gsize i = 0; i < json_length(entries); i++)
        highlight_queries(request, json_at(entries, i));

    g_autoptr(json_object) page = page_new(request, "review", "Review");
    json_set(page, "list", list);
    json_set_string(page, "state", state);
    return page_send(request, 200, "review", page, error);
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
    return fail_null(error, ERROR_BAD_REQUEST, "\"decision\" must be approve, dismiss or retire");
}

gboolean
page_review_decide(Request *request, GError **error)
{
    Decision decision = { .feedback_id = request->argument, .reviewer = request->user };
    const char *action = NULL;
    const char *posted_sql = NULL;
    const Field fields[] = {
        { "decision", .text = &action, .required = TRUE },
        { "question", .text = &decision.question },
        { "sql", .text = &posted_sql },
        { NULL },
    };
    if (!fields_read(request, fields, error))
        return FALSE;
    g_autofree char *sql = page_typed_text(posted_sql);
    decision.sql = sql;
    g_autoptr(json_object) feedback = decide(request, action, &decision, error);
    if (feedback == NULL)
        return FALSE;
    reply_redirect(request, "/review%s", g_str_equal(action, "retire") ? "?state=approved" : "");
    return TRUE;
}
