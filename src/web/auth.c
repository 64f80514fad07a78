#include "web/auth.h"

#include "store/accounts/keys.h"
#include "store/accounts/sessions.h"
#include "web/account/cookie.h"
#include "web/account/proxy.h"
#include "web/reply.h"

#define BEARER "Bearer"

/*
 * The API key, for the caller to free; or NULL. A bearer token without Rowsay's prefix is for the web server,
 * and is ignored.
 */
static char *
bearer_key(const Request *request)
{
    const char *header = request_variable(request, "HTTP_AUTHORIZATION");
    if (g_ascii_strncasecmp(header, BEARER, strlen(BEARER)) != 0)
        return NULL;
    g_autofree char *token = g_strstrip(g_strdup(header + strlen(BEARER)));
    return g_str_has_prefix(token, KEY_PREFIX) ? g_steal_pointer(&token) : NULL;
}

static Account *
session_account(const Request *request, GError **error)
{
    g_autofree char *token = cookie_token(request);
    if (token == NULL)
        return fail_null(error, ERROR_UNAUTHORIZED,
                         "sign in, or send an API key as \"Authorization: Bearer " KEY_PREFIX "…\"");
    return session_find(request->services->store, token, request->services->settings->server.session_ttl,
                        error);
}

gboolean
auth_identify(Request *request, GError **error)
{
    const ServerSettings *server = &request->services->settings->server;
    g_autofree char *key = bearer_key(request);
    if (server->auth == AUTH_NONE) {
        /* Refuse a key: the web server may have skipped its own sign-in, trusting Rowsay to verify it. */
        if (key != NULL)
            return fail_with(error, ERROR_UNAUTHORIZED, "with auth = none there are no API keys");
        request->privilege = USER_ADMIN;
        return TRUE;
    }
    Credential credential = key != NULL                  ? CREDENTIAL_KEY
                            : server->auth == AUTH_PROXY ? CREDENTIAL_PROXY
                                                         : CREDENTIAL_SESSION;
    if (credential == CREDENTIAL_KEY)
        request->account = key_use(request->services->store, key, error);
    else if (credential == CREDENTIAL_PROXY)
        request->account = proxy_account(request, error);
    else
        request->account = session_account(request, error);
    if (request->account == NULL)
        return FALSE;

    request->credential = credential;
    request->user = account_user(request->account);
    request->privilege = user_is_among(request->user, &server->admins)     ? USER_ADMIN
                         : user_is_among(request->user, &server->curators) ? USER_CURATOR
                                                                           : USER_READER;
    return TRUE;
}

gboolean
auth_require(Request *request, Privilege least, GError **error)
{
    if (least == USER_ANYONE)
        return TRUE;
    return auth_identify(request, error) &&
           (request->privilege >= least ||
            fail_with(error, ERROR_FORBIDDEN, "only an administrator%s may do this",
                      least == USER_CURATOR ? " or a curator" : ""));
}

gboolean
auth_challenge(Request *request, gboolean wants_page)
{
    g_autofree char *key = bearer_key(request);
    gboolean reads = g_str_equal(request->method, "GET") || g_str_equal(request->method, "HEAD");
    if (!wants_page || !reads || key != NULL || request->services->settings->server.auth != AUTH_LOCAL) {
        reply_add_header(request, "WWW-Authenticate", BEARER " realm=\"Rowsay\"");
        return FALSE;
    }
    const char *query = request_variable(request, "QUERY_STRING");
    g_autofree char *path = g_uri_escape_string(request->path, "/", FALSE);
    g_autofree char *place = g_strconcat(path, *query != '\0' ? "?" : "", query, NULL);
    g_autofree char *next = g_uri_escape_string(place, "/", FALSE);
    reply_redirect(request, "/sign-in?next=%s", next);
    return TRUE;
}

/* Debian's stock nginx parameters drop the port from the host, and then only the names can be compared. */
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
