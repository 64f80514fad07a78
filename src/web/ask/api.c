/* The API's routes for a question outside any conversation: in words, or as a Query. */
#include "pipeline/saved.h"
#include "semantic/json.h"
#include "web/ask/question.h"
#include "web/fields.h"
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

gboolean
api_query(Request *request, GError **error)
{
    Question question = question_of(request);
    json_object *query = NULL;
    const Field fields[] = {
        { "source", .text = &question.source },
        { "query", .object = &query, .required = TRUE },
        { "time_zone", .text = &question.time_zone },
        { NULL },
    };
    if (!fields_parse_nested(request, QUERY_MAX_NESTING + 1, error) ||
        !fields_read_object(request->fields, fields, error))
        return FALSE;
    g_autofree char *meaning = saved_meaning_of_query(query);
    question.meaning = meaning;
    question.text = "Posted query";
    question.kind = "query";
    question.strategy = strategy_names[STRATEGY_SQL_ONLY];
    question_listen(request, &question);
    return question_reply(request, pipeline_ask(request->services, &question, error));
}
