#include "web/answers.h"

#include "pipeline/pipeline.h"
#include "store/conversations.h"
#include "web/fields.h"

/* A run's record expires and a turn does not; but not every answer is a turn. */
RunRecord *
answers_find(const Request *request, const char *id, GError **error)
{
    Store *store = request->services->store;
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_object) turn = conversation_get_turn(store, request->user.name, id, &failure);
    if (turn != NULL)
        return run_record_copy(&(RunRecord){ .source = json_get_string(turn, "source"),
                                             .question = json_get_string(turn, "question"),
                                             .sql = json_get_string(turn, "sql"),
                                             .status = json_get_string(turn, "status") });
    if (error_is(failure, ERROR_NOT_FOUND)) {
        g_clear_error(&failure);
        g_autoptr(RunRecord) record = runs_find(store, id, &failure);
        if (record != NULL && g_strcmp0(record->owner, request->user.name) == 0)
            return g_steal_pointer(&record);
    }
    if (failure == NULL || error_is(failure, ERROR_NOT_FOUND))
        return fail_null(error, ERROR_NOT_FOUND, "you have no such answer, or it has expired: ask again");
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

RunRecord *
answers_find_posted(Request *request, GError **error)
{
    const char *answer_id = NULL;
    const char *title = NULL;
    const Field fields[] = {
        { "answer_id", .text = &answer_id, .required = TRUE },
        { "title", .text = &title },
        { NULL },
    };
    g_autoptr(RunRecord) answer =
        fields_read(request, fields, error) ? answers_find(request, answer_id, error) : NULL;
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
