#include "web/question.h"

#include "pipeline/body.h"
#include "web/fields.h"

gboolean
question_read(Request *request, Question *question, GError **error)
{
    *question = (Question){ .user = request->user,
                            .traceparent = request_variable(request, "HTTP_TRACEPARENT"),
                            .deadline = request->deadline };
    return fields_parse(request, error) && question_from_body(request->fields, question, error);
}
