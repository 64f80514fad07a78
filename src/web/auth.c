#include "web/auth.h"

void
auth_identify(Request *request)
{
    const ServerSettings *server = &request->services->settings->server;
    if (server->auth == AUTH_NONE) {
        request->role = USER_ADMIN;
        return;
    }
    const char *user = request_variable(request, "REMOTE_USER");
    if (*user == '\0' || !g_utf8_validate(user, -1, NULL))
        return;
    request->user = (User){ .name = user };
    request->role = user_is_among(request->user, &server->admins) ? USER_ADMIN : USER_READER;
}

gboolean
auth_require(const Request *request, UserRole least, GError **error)
{
    if (request->role >= least)
        return TRUE;
    if (request->role == USER_ANYONE)
        return fail_with(error, ERROR_UNAUTHORIZED,
                         "the web server named no user: sign in, or have it verify and pass REMOTE_USER");
    return fail_with(error, ERROR_FORBIDDEN, "only an administrator may do this");
}

/* Debian's stock parameters drop the port from the host, and then only the names can be compared. */
static gboolean
origin_is_host(const char *origin, const char *host)
{
    g_autofree char *own_url = g_strconcat("http://", host, NULL);
    g_autoptr(GUri) own = g_uri_parse(own_url, G_URI_FLAGS_NONE, NULL);
    g_autoptr(GUri) theirs = g_uri_parse(origin, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    return own != NULL && theirs != NULL && g_uri_get_host(theirs) != NULL &&
           g_ascii_strcasecmp(g_uri_get_host(own), g_uri_get_host(theirs)) == 0 &&
           (g_uri_get_port(own) < 0 || g_uri_get_port(own) == g_uri_get_port(theirs));
}

static gboolean
is_same_origin(const Request *request)
{
    const char *site = request_variable(request, "HTTP_SEC_FETCH_SITE");
    if (*site != '\0')
        return g_str_equal(site, "same-origin") || g_str_equal(site, "none");
    const char *origin = request_variable(request, "HTTP_ORIGIN");
    return *origin == '\0' || origin_is_host(origin, request_variable(request, "HTTP_HOST"));
}

gboolean
auth_require_same_origin(const Request *request, GError **error)
{
    return is_same_origin(request) ||
           fail_with(error, ERROR_FORBIDDEN, "another site's page may not send this; use Rowsay's own page");
}
