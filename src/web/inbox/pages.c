/* What this folder's pages share. */
#include "web/inbox/handlers.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/sources/sources.h"

json_object *
inbox_page_new(const Request *request, const char *section, const char *title)
{
    json_object *page = knowledge_page_new(request, title);
    json_set_string(page, "section", section);
    json_set(page, "sources", sources_list(request));
    return page;
}

gboolean
inbox_redirect(Request *request, const char *rest, GError **error)
{
    g_autoptr(GPtrArray) sources = catalog_open_all(request->services->catalog, request->user);
    if (sources->len == 0)
        return fail_with(error, ERROR_NOT_FOUND, CATALOG_NOTHING_OPEN);
    g_autofree char *source = g_uri_escape_string(
        request->argument != NULL ? request->argument : source_name(sources->pdata[0]), NULL, FALSE);
    reply_redirect(request, "/sources/%s%s", source, rest);
    return TRUE;
}
