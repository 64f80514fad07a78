/* The API's routes for conversations. */
#include "store/chat/conversations.h"

#include "chat/chat.h"
#include "chat/forget.h"
#include "pipeline/body.h"
#include "semantic/json.h"
#include "web/answer/earlier.h"
#include "web/ask/question.h"
#include "web/chat/handlers.h"
#include "web/fields.h"
#include "web/paging.h"
#include "web/reply.h"

/* Moves the members that `fields` names out of `body`, so that the rest reads as a body of /ask. */
static json_object *
split_off(json_object *body, const Field *fields)
{
    json_object *own = json_object_new_object();
    for (; fields->name != NULL; fields++) {
        json_set(own, fields->name, json_object_get(json_get(body, fields->name)));
        json_object_object_del(body, fields->name);
    }
    return own;
}

gboolean
api_chat(Request *request, GError **error)
{
    if (!fields_parse_nested(request, QUERY_MAX_NESTING + 1, error))
        return FALSE;
    Question question = question_of(request);
    const char *id = NULL;
    json_object *query = NULL;
    const Field fields[] = { { "conversation_id", .text = &id },       { "query", .object = &query },
                             { "view", .text = &question.view },       { "sql", .text = &question.sql },
                             { "attempt", .text = &question.attempt }, { NULL } };
    g_autoptr(json_object) own = split_off(request->fields, fields);
    g_autofree char *meaning = NULL;
    if (!fields_read_object(own, fields, error) || !question_take_query(&question, query, &meaning, error) ||
        !question_from_body(request->fields, &question, error))
        return FALSE;
    question_listen(request, &question);
    return question_reply(request, chat_ask(request->services, id, &question, error));
}

gboolean
api_conversations(Request *request, GError **error)
{
    g_autofree char *search = request_query(request, "search");
    g_autofree char *after = request_query(request, "after");
    return reply_result(request, 200,
                        conversations_list(request->services->store, request->user.name, search, after,
                                           paging_limit(request), error));
}

gboolean
api_conversation(Request *request, GError **error)
{
    return reply_result(request, 200,
                        answers_in_conversation(request, request_query_number(request, "before", 0),
                                                paging_limit(request), error));
}

gboolean
api_conversation_rename(Request *request, GError **error)
{
    const char *title = NULL;
    const Field fields[] = { { "title", .text = &title, .required = TRUE }, { NULL } };
    if (!fields_read(request, fields, error) ||
        !conversation_rename(request->services->store, request->user.name, request->argument, title, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}

gboolean
api_conversation_delete(Request *request, GError **error)
{
    if (!forget_conversation(request->services, request->user.name, request->argument, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}
