#include "jobs/ask.h"

#include "base/fields.h"
#include "pipeline/body.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/valid_question.h"
#include "store/boards/pins.h"

gboolean
ask_check(Services *services, User owner, json_object *input, GError **error)
{
    Question question = { .user = owner, .deadline = DEADLINE_NONE };
    g_auto(ValidQuestion) question_asked = { 0 };
    return question_from_body(input, &question, error) &&
           valid_question_read(&question_asked, &question, services->settings, error) &&
           (question.source == NULL ||
            catalog_open(services->catalog, owner, question.source, error) != NULL);
}

char *
ask_body(const Work *work, json_object *body, const char *source, GError **error)
{
    Question question = { .source = source,
                          .time_zone = work->time_zone,
                          .user = work->owner,
                          .kind = work->job->workflow,
                          .traceparent = work->job->traceparent,
                          .deadline = work->deadline };
    if (!question_from_body(body, &question, error))
        return NULL;
    g_autoptr(Answer) answer = pipeline_ask(work->services, &question, error);
    return answer != NULL ? stored_answer_text(answer, NULL) : NULL;
}

char *
ask_run(const Work *work, GError **error)
{
    return ask_body(work, work->input, NULL, error);
}

static json_object *
find_pin(Services *services, User owner, json_object *input, GError **error)
{
    const char *id = NULL;
    const Field fields[] = { { "pin", .text = &id, .required = TRUE }, { NULL } };
    return fields_read_object(input, fields, error) ? pin_get(services->store, owner.name, id, error) : NULL;
}

gboolean
ask_pinned_check(Services *services, User owner, json_object *input, GError **error)
{
    g_autoptr(json_object) pin = find_pin(services, owner, input, error);
    return pin != NULL;
}

char *
ask_pinned_run(const Work *work, GError **error)
{
    g_autoptr(json_object) pin = find_pin(work->services, work->owner, work->input, error);
    if (pin == NULL)
        return NULL;
    g_autoptr(GError) failure = NULL;
    const Question asker = { .user = work->owner, .time_zone = work->time_zone, .deadline = work->deadline };
    g_autoptr(Answer) answer = tile_ask(work->services, asker, pin, TRUE, NULL, &failure);
    /* An engine's message can quote a row, and a job's error goes to hooks, administrators and the log. */
    if (error_is(failure, ERROR_SQL))
        return fail_null(error, ERROR_SQL, "the database rejected the pin's query; open the pin to see why");
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return answer != NULL ? stored_answer_text(answer, NULL) : NULL;
}
