/* What the owner of a link does: make it, list it and revoke it. */
#include "pipeline/telemetry/record.h"
#include "store/chat/links.h"
#include "web/answer/earlier.h"
#include "web/links/handlers.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/uploads/conceal.h"
#include "web/viewer.h"

/* Records the change in the audit. Returns `link`, which may be NULL, without its footprint. */
static json_object *
record_change(const Request *request, const char *kind, json_object *link, const char *origins)
{
    /* An administrator may revoke another's link, but must not see its SQL in their own audit record. */
    gboolean own = g_strcmp0(json_get_string(link, "owner"), request->user.name) == 0;
    if (upload_is_concealed(request, json_get_string(link, "source"), json_get_string(link, "owner")))
        upload_conceal(link);
    if (link != NULL)
        record_add(request->services,
                   (RunRecord){ .owner = request->user.name,
                                .kind = kind,
                                .source = json_get_string(link, "source"),
                                .question = json_get_string(link, "question"),
                                .sql = own ? json_get_string(link, "sql") : NULL,
                                .footprint = own ? json_get_string(link, "footprint") : NULL,
                                .origins = origins,
                                .status = "reply" },
                   NULL);
    return rights_show_saved(NULL, link);
}

static json_object *
share_posted_answer(Request *request, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find_posted(request, error);
    if (answer == NULL)
        return NULL;
    const SavedQuery query = { answer->source,    answer->question, answer->sql,
                               answer->footprint, answer->meaning,  answer->standing };
    return record_change(request, "share",
                         link_add(request->services->store, request->user.name, &query, error),
                         answer->origins);
}

static gboolean
revoke_named(const Request *request, GError **error)
{
    g_autoptr(json_object) link = record_change(
        request, "unshare",
        link_delete(request->services->store, viewer_of(request), request->argument, error), NULL);
    return link != NULL;
}

/* Adds the link's path. It is no full URL, because Rowsay does not know its own host name. */
static json_object *
add_path(const Request *request, json_object *link)
{
    if (link == NULL)
        return NULL;
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *path = g_strconcat(prefix, "/links/", json_get_string(link, "id"), NULL);
    json_set_string(link, "path", path);
    return link;
}

gboolean
api_link_add(Request *request, GError **error)
{
    return reply_result(request, 201, add_path(request, share_posted_answer(request, error)));
}

gboolean
page_link_add(Request *request, GError **error)
{
    g_autoptr(json_object) link = share_posted_answer(request, error);
    if (link != NULL)
        reply_redirect(request, "/links/%s", json_get_string(link, "id"));
    return link != NULL;
}

gboolean
api_links(Request *request, GError **error)
{
    g_autofree char *named = request_query(request, "user");
    const char *user = named != NULL && request->privilege == USER_ADMIN ? named : request->user.name;
    json_object *links = links_list(request->services->store, user, error);
    g_autoptr(Rights) rights = request->privilege != USER_ADMIN ? answers_rights(request) : NULL;
    for (gsize i = 0; i < json_length(links); i++) {
        json_object *link = rights_show_saved(rights, json_at(links, i));
        add_path(request, link);
        if (upload_is_concealed(request, json_get_string(link, "source"), user))
            upload_conceal(link);
    }
    return reply_list(request, "links", links);
}

gboolean
page_links(Request *request, GError **error)
{
    g_autoptr(json_object) page = page_new(request, "links", "Shared links");
    json_object *links =
        json_set(page, "links", links_list(request->services->store, request->user.name, error));
    page_set_moments(links, "created_at");
    return links != NULL && page_send(request, 200, "links", page, error);
}

gboolean
api_link_revoke(Request *request, GError **error)
{
    if (!revoke_named(request, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}

gboolean
page_link_revoke(Request *request, GError **error)
{
    if (!revoke_named(request, error))
        return FALSE;
    reply_redirect(request, "/links");
    return TRUE;
}
