/* The API's route for a question outside any conversation. */
#include "web/ask/question.h"
#include "web/routes.h"

gboolean
api_ask(Request *request, GError **error)
{
    Question question;
    if (!question_read(request, &question, error))
        return FALSE;
    question_listen(request, &question);
    return question_reply(request, pipeline_ask(request->services, &question, error));
}
