#include "web/account/cookie.h"

#include "store/sessions.h"
#include "web/reply.h"

#define COOKIE_START "rowsay_session="

/* Of several, a browser sends first the one with the longest path, which is this mount's. */
char *
cookie_token(const Request *request)
{
    g_auto(GStrv) cookies = g_strsplit(request_variable(request, "HTTP_COOKIE"), ";", -1);
    for (char **cookie = cookies; *cookie != NULL; cookie++) {
        if (g_str_has_prefix(g_strstrip(*cookie), COOKIE_START))
            return g_strdup(*cookie + strlen(COOKIE_START));
    }
    return NULL;
}

/* Where TLS ends ahead of the web server, only the browser knows. A false word harms only its sender. */
static gboolean
is_https(const Request *request)
{
    return g_ascii_strcasecmp(request_variable(request, "HTTPS"), "on") == 0 ||
           g_str_has_prefix(request_variable(request, "HTTP_ORIGIN"), "https:");
}

/* Lax, so that a link from a mail or a chat arrives signed in. */
static void
set_cookie(Request *request, const char *token, double seconds)
{
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *cookie =
        g_strdup_printf(COOKIE_START "%s; Path=%s/; Max-Age=%.0f; HttpOnly; SameSite=Lax%s", token, prefix,
                        seconds, is_https(request) ? "; Secure" : "");
    reply_add_header(request, "Set-Cookie", cookie);
}

static gboolean
end_session(const Request *request, GError **error)
{
    g_autofree char *token = cookie_token(request);
    return token == NULL || session_end(request->services->store, token, error);
}

gboolean
cookie_sign_in(Request *request, const char *user, const char *password_hash, GError **error)
{
    if (!end_session(request, error))
        return FALSE;
    double seconds = request->services->settings->server.session_ttl;
    g_autofree char *token = session_start(request->services->store, user, password_hash, seconds, error);
    if (token != NULL)
        set_cookie(request, token, seconds);
    return token != NULL;
}

gboolean
cookie_sign_out(Request *request, GError **error)
{
    set_cookie(request, "", 0);
    return end_session(request, error);
}
