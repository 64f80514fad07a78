#include "web/chat/listing.h"

#include "web/reply.h"

#define USUAL_LIMIT 50
#define HIGHEST_LIMIT 200

guint
listing_limit(const Request *request)
{
    guint limit = request_query_number(request, "limit", USUAL_LIMIT);
    return CLAMP(limit, 1, HIGHEST_LIMIT);
}

gboolean
listing_send(Request *request, int status, json_object *value)
{
    if (value == NULL)
        return FALSE;
    reply_json(request, status, value);
    json_object_put(value);
    return TRUE;
}
