/* The list of a user's conversations, and what can be done to one. */
#include "chat/forget.h"
#include "store/chat/conversations.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/routes.h"

#define CONVERSATIONS_PER_PAGE 30

gboolean
page_history(Request *request, GError **error)
{
    g_autofree char *search = request_query(request, "search");
    g_autofree char *after = request_query(request, "after");
    json_object *list = conversations_list(request->services->store, request->user.name, search, after,
                                           CONVERSATIONS_PER_PAGE, error);
    if (list == NULL)
        return FALSE;
    page_set_moments(json_get(list, "conversations"), "updated_at");

    g_autoptr(json_object) page = page_new(request, "history", "Conversations");
    json_set(page, "list", list);
    json_set_string(page, "search", search);
    json_set_int(page, "title_max_chars", TITLE_MAX_CHARS);
    return page_send(request, 200, "history", page, error);
}

gboolean
page_conversation_rename(Request *request, GError **error)
{
    const char *title = NULL;
    const Field fields[] = { { "title", .text = &title, .required = TRUE }, { NULL } };
    if (!fields_read(request, fields, error) ||
        !conversation_rename(request->services->store, request->user.name, request->argument, title, error))
        return FALSE;
    g_autofree char *from = request_query(request, "from");
    if (g_strcmp0(from, "list") == 0)
        reply_redirect(request, "/conversations");
    else
        reply_redirect(request, "/conversations/%s", request->argument);
    return TRUE;
}

gboolean
page_conversation_delete(Request *request, GError **error)
{
    if (!forget_conversation(request->services, request->user.name, request->argument, error))
        return FALSE;
    reply_redirect(request, "/conversations");
    return TRUE;
}
