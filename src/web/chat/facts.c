/* The API's routes for the facts that Rowsay remembers. */
#include "store/chat/facts.h"

#include "chat/forget.h"
#include "web/chat/handlers.h"
#include "web/reply.h"

gboolean
api_facts(Request *request, GError **error)
{
    return reply_result(request, 200, facts_list(request->services->store, request->user.name, error));
}

gboolean
api_fact_delete(Request *request, GError **error)
{
    if (!forget_facts(request->services, request->user.name, request->argument, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}
