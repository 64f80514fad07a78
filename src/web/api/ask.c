#include "web/question.h"
#include "web/reply.h"
#include "web/routes.h"

static void
relay_event(gpointer request, const char *event, const char *data)
{
    reply_event(request, event, data);
}

gboolean
api_ask(Request *request, GError **error)
{
    Question question;
    if (!question_read(request, &question, error))
        return FALSE;
    gboolean streams = request_accepts(request, MEDIA_EVENTS);
    if (streams)
        question.listener = (Listener){ .hear = relay_event, .context = request };

    g_autoptr(Answer) answer = pipeline_ask(request->services, &question, error);
    if (answer == NULL)
        return FALSE;
    if (streams)
        reply_event(request, "answer", answer->json->str);
    else
        reply_send(request, 200, MEDIA_JSON, answer->json->str, answer->json->len);
    return TRUE;
}
