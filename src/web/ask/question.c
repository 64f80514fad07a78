#include "web/ask/question.h"

#include "pipeline/body.h"
#include "web/fields.h"
#include "web/reply.h"

Question
question_of(const Request *request)
{
    return (Question){ .user = request->user,
                       .traceparent = request_variable(request, "HTTP_TRACEPARENT"),
                       .deadline = request->deadline };
}

gboolean
question_read(Request *request, Question *question, GError **error)
{
    *question = question_of(request);
    return fields_parse(request, error) && question_from_body(request->fields, question, error);
}

static void
relay_event(gpointer request, const char *event, const char *data)
{
    reply_event(request, event, data);
}

void
question_listen(Request *request, Question *question)
{
    if (!request_accepts(request, MEDIA_EVENTS))
        return;
    question->listener = (Listener){ .hear = relay_event, .context = request };
    reply_start_heartbeat(request);
}

gboolean
question_reply(Request *request, Answer *answer)
{
    if (answer == NULL)
        return FALSE;
    if (request_accepts(request, MEDIA_EVENTS))
        reply_event(request, "answer", answer->json->str);
    else
        reply_send(request, 200, MEDIA_JSON, answer->json->str, answer->json->len);
    answer_free(answer);
    return TRUE;
}
