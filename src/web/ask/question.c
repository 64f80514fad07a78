#include "web/ask/question.h"

#include "base/zone.h"
#include "pipeline/body.h"
#include "pipeline/saved.h"
#include "web/account/cookie.h"
#include "web/fields.h"
#include "web/reply.h"

#define ZONE_COOKIE "rowsay_zone"

/* A browser may know a zone that this machine does not, and should get its answer all the same. */
static const char *
browser_zone(const Request *request)
{
    g_autofree char *name = cookie_get(request, ZONE_COOKIE);
    g_autoptr(GTimeZone) zone = name != NULL ? zone_find(name, NULL) : NULL;
    return zone != NULL ? g_intern_string(name) : NULL;
}

Question
question_of(const Request *request)
{
    return (Question){ .user = request->user,
                       .for_assistant = request->assistant != NULL,
                       .time_zone = browser_zone(request),
                       .traceparent = request_variable(request, "HTTP_TRACEPARENT"),
                       .deadline = request->deadline };
}

gboolean
question_read(Request *request, Question *question, GError **error)
{
    *question = question_of(request);
    return fields_parse(request, error) && question_from_body(request->fields, question, error);
}

gboolean
question_take_query(Question *question, json_object *query, char **meaning, GError **error)
{
    if (query == NULL)
        return question->view == NULL || question->sql != NULL ||
               fail_with(error, ERROR_BAD_REQUEST, "\"view\" goes only with \"query\" or \"sql\"");
    if (question->sql != NULL || question->attempt != NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "send only one of \"query\", \"sql\" and \"attempt\"");
    question->meaning = *meaning = saved_meaning_of_query(query);
    return TRUE;
}

static void
relay_event(gpointer request, const char *event, const char *data)
{
    reply_event(request, event, data);
}

void
question_listen(Request *request, Question *question)
{
    if (request->assistant != NULL)
        question->listener = *request->assistant;
    if (!request_accepts(request, MEDIA_EVENTS))
        return;
    question->listener = (Listener){ .notify = relay_event, .context = request };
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
