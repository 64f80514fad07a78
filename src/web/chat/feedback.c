/* The API's routes for giving feedback and reviewing it. */
#include "chat/review.h"
#include "web/chat/handlers.h"
#include "web/fields.h"
#include "web/paging.h"
#include "web/reply.h"

gboolean
api_feedback_give(Request *request, GError **error)
{
    Opinion opinion = { .user = request->user.name };
    const Field fields[] = { { "answer_id", .text = &opinion.answer_id, .required = TRUE },
                             { "verdict", .text = &opinion.verdict, .required = TRUE },
                             { "sql", .text = &opinion.sql },
                             { "comment", .text = &opinion.comment },
                             { NULL } };
    return fields_read(request, fields, error) &&
           reply_result(request, 201,
                        review_submit(request->services, request->user, &opinion, request->deadline, error));
}

gboolean
api_feedback_list(Request *request, GError **error)
{
    g_autofree char *state = request_query(request, "state");
    g_autofree char *after = request_query(request, "after");
    return reply_result(request, 200,
                        feedback_list(request->services->store, state, after, paging_limit(request), error));
}

gboolean
api_feedback_approve(Request *request, GError **error)
{
    Decision decision = { request->argument, request->user };
    const Field fields[] = { { "question", .text = &decision.question },
                             { "sql", .text = &decision.sql },
                             { NULL } };
    return fields_read(request, fields, error) &&
           reply_result(request, 200, review_approve(request->services, &decision, request->deadline, error));
}

gboolean
api_feedback_dismiss(Request *request, GError **error)
{
    const Decision decision = { request->argument, request->user };
    return reply_result(request, 200, review_dismiss(request->services, &decision, error));
}

gboolean
api_feedback_retire(Request *request, GError **error)
{
    const Decision decision = { request->argument, request->user };
    return reply_result(request, 200, review_retire(request->services, &decision, error));
}
