/* What Rowsay remembers of the user. */
#include "chat/forget.h"
#include "store/chat/facts.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/routes.h"

gboolean
page_memory(Request *request, GError **error)
{
    json_object *list = facts_list(request->services->store, request->user.name, error);
    if (list == NULL)
        return FALSE;
    page_set_moments(json_get(list, "facts"), "created_at");

    g_autoptr(json_object) page = page_new(request, "memory", "Memory");
    json_set(page, "list", list);
    return page_send(request, 200, "memory", page, error);
}

/* One fact, or all of them where the route names none. */
gboolean
page_memory_delete(Request *request, GError **error)
{
    gboolean deleted = forget_facts(request->services, request->user.name, request->argument, error);
    if (deleted)
        reply_redirect(request, "/memory");
    return deleted;
}
