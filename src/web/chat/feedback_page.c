/* The form in which a user says whether an answer was right. */
#include "chat/review.h"
#include "store/chat/conversations.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/routes.h"

/* The SQL that the user typed, or NULL if it is still the answer's own, which the form starts with. */
static char *
correction_in(const char *posted, json_object *turn)
{
    g_autofree char *typed = page_typed_text(posted);
    if (typed == NULL)
        return NULL;
    const char *sql = json_get_string(turn, "sql");
    g_autofree char *own = page_typed_text(sql != NULL ? sql : "");
    gboolean is_new = *g_strstrip(typed) != '\0' && !g_str_equal(typed, g_strstrip(own));
    return is_new ? g_steal_pointer(&typed) : NULL;
}

gboolean
page_feedback(Request *request, GError **error)
{
    Opinion opinion = { .user = request->user.name };
    const char *sql = NULL;
    const Field fields[] = {
        { "answer", .text = &opinion.answer_id, .required = TRUE },
        { "verdict", .text = &opinion.verdict, .required = TRUE },
        { "sql", .text = &sql },
        { "comment", .text = &opinion.comment },
        { NULL },
    };
    if (!fields_read(request, fields, error))
        return FALSE;
    g_autoptr(json_object) turn =
        conversation_get_turn(request->services->store, request->user.name, opinion.answer_id, error);
    if (turn == NULL)
        return FALSE;

    g_autofree char *correction = correction_in(sql, turn);
    opinion.sql = correction;
    g_autoptr(json_object) feedback =
        review_submit(request->services, request->user, &opinion, request->deadline, error);
    if (feedback == NULL)
        return FALSE;
    reply_redirect(request, "/conversations/%s?turn=%" G_GINT64_FORMAT "#feedback-%s",
                   json_get_string(turn, "conversation_id"), json_get_int(turn, "turn"), opinion.answer_id);
    return TRUE;
}
