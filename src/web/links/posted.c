#include "web/links/posted.h"

#include "pipeline/pipeline.h"
#include "web/export/find.h"
#include "web/fields.h"

RunRecord *
posted_answer(Request *request, GError **error)
{
    const char *answer_id = NULL;
    const char *title = NULL;
    const Field fields[] = {
        { "answer_id", .text = &answer_id, .required = TRUE },
        { "title", .text = &title },
        { NULL },
    };
    g_autoptr(RunRecord) answer =
        fields_read(request, fields, error) ? answer_find(request, answer_id, error) : NULL;
    if (answer == NULL)
        return NULL;
    if (answer->sql == NULL || g_strcmp0(answer->status, "answered") != 0)
        return fail_null(error, ERROR_CONFLICT,
                         "this answer has no query to run again, so it cannot be pinned or shared");

    title = title != NULL ? title : answer->question;
    g_autofree char *question = text_squeeze(title != NULL ? title : "");
    if (*question == '\0' || g_utf8_strlen(question, -1) > QUESTION_MAX_CHARS)
        return fail_null(error, ERROR_BAD_REQUEST, "give it a \"title\" of 1 to %d characters",
                         QUESTION_MAX_CHARS);
    return run_record_copy(
        &(RunRecord){ .source = answer->source, .question = question, .sql = answer->sql });
}
