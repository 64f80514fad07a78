#include "web/answer/saved.h"

#include "chat/chat.h"
#include "web/answer/answer.h"
#include "web/answer/highlight.h"
#include "web/reply.h"

json_object *
saved_answer_view(const Request *request, const Answer *answer, const char *address)
{
    ViewOptions view_options = view_options_read(request);
    view_options.link = address;
    view_options.anchor = "shared";

    g_autoptr(json_object) json = answer_parse(answer);
    answer_mark_saved(json);
    const Dialect *dialect = highlight_dialect(request->services->catalog, json_get_string(json, "source"));
    json_object *view = answer_view_from(json, dialect, &view_options);
    json_set_bool(view, "shared", TRUE);
    return view;
}

gboolean
saved_answer_continue(Request *request, const Question *question, GError **error)
{
    g_autoptr(Answer) answer = chat_ask(request->services, NULL, question, error);
    if (answer == NULL)
        return FALSE;
    g_autoptr(json_object) turn = answer_parse(answer);
    reply_redirect(request, "/conversations/%s", json_get_string(turn, "conversation_id"));
    return TRUE;
}
