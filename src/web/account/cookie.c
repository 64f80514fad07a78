#include "web/account/cookie.h"

#include "store/accounts/sessions.h"
#include "web/reply.h"

#define SESSION_COOKIE "rowsay_session"

/*
 * Takes the first of several with one name: a browser sends the one with the longest path first, and that is
 * ours.
 */
char *
cookie_get(const Request *request, const char *name)
{
    g_autofree char *start = g_strconcat(name, "=", NULL);
    g_auto(GStrv) cookies = g_strsplit(request_variable(request, "HTTP_COOKIE"), ";", -1);
    for (char **cookie = cookies; *cookie != NULL; cookie++) {
        if (g_str_has_prefix(g_strstrip(*cookie), start))
            return g_strdup(*cookie + strlen(start));
    }
    return NULL;
}

char *
cookie_token(const Request *request)
{
    return cookie_get(request, SESSION_COOKIE);
}

/*
 * If TLS ends at a proxy before the web server, only the Origin header shows it. Lying there harms only the
 * sender.
 */
static gboolean
is_https(const Request *request)
{
    return g_ascii_strcasecmp(request_variable(request, "HTTPS"), "on") == 0 ||
           g_str_has_prefix(request_variable(request, "HTTP_ORIGIN"), "https:");
}

/* Lax, so that a link from a mail or a chat arrives signed in. */
void
cookie_set(Request *request, const char *name, const char *value, double seconds)
{
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *cookie = g_strdup_printf("%s=%s; Path=%s/; Max-Age=%.0f; HttpOnly; SameSite=Lax%s", name,
                                              value, prefix, seconds, is_https(request) ? "; Secure" : "");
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
        cookie_set(request, SESSION_COOKIE, token, seconds);
    return token != NULL;
}

gboolean
cookie_sign_out(Request *request, GError **error)
{
    cookie_set(request, SESSION_COOKIE, "", 0);
    return end_session(request, error);
}
