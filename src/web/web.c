#include "web/web.h"

#include "jobs/hooks.h"
#include "web/auth.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/routes.h"

#define BUSY_SECONDS 1

Services *
web_open_services(const Settings *settings, GError **error)
{
    if (settings->server.auth == AUTH_UNSET)
        return fail_null(error, ERROR_SETTINGS,
                         "%s: to serve, set auth in [server]: proxy trusts the user that the web server has "
                         "verified, local asks for a password, and none lets everyone in as an administrator",
                         settings->path);
    if (settings->server.auth == AUTH_NONE && settings->roles->len > 0)
        return fail_null(
            error, ERROR_SETTINGS,
            "%s:%u: an [access] section needs to know who is asking, and with auth = none nobody "
            "signs in: set auth to proxy or local",
            settings->path, ((const AccessSettings *)settings->roles->pdata[0])->head.line);
    return hooks_check(settings, error) ? services_open(settings, error) : NULL;
}

static gboolean
dispatch(Request *request, GError **error)
{
    const Route *route = route_find(request, error);
    if (route == NULL)
        auth_identify(request, NULL); /* for the page's menu */
    if (route == NULL || !auth_require(request, route->least_privilege, error))
        return FALSE;
    if (!g_str_equal(route->method, "GET") && !auth_require_same_origin(request, error))
        return FALSE;
    return route_run(request, route, error);
}

static void
log_failure(const Request *request, const ErrorKind *kind, const char *detail)
{
    g_autofree char *path = g_utf8_make_valid(request->path, -1);
    g_autoptr(json_object) fields = json_object_new_object();
    json_set_string(fields, "path", path);
    json_set_string(fields, "code", kind->code);
    log_fields(kind->status == 500 ? LOG_LEVEL_ERROR : LOG_LEVEL_WARNING, detail, fields);
}

static void
reply_failure(Request *request, const GError *error)
{
    /*
     * A client that hung up will not read this. So if anyone does, the request was cancelled because the
     * server is stopping.
     */
    g_autoptr(GError) cut_off = NULL;
    if (error_is(error, ERROR_CANCELLED))
        error = cut_off =
            g_error_new(ROWSAY_ERROR, ERROR_BUSY, "Rowsay stopped before it finished; ask again");

    const ErrorKind *kind = error_kind(error);
    g_autofree char *detail = g_utf8_make_valid(error->message, -1);
    if (kind->status >= 500 && cut_off == NULL)
        log_failure(request, kind, detail);
    /* The cause may name the store's host and login. */
    if (kind->status >= 500 && request->privilege == USER_ANYONE) {
        g_free(detail);
        detail = g_strdup("Rowsay cannot check sign-ins just now; try again soon. Its log has the cause");
    }
    guint seconds = error_is(error, ERROR_BUSY) ? BUSY_SECONDS : error_retry_after(error);
    g_autofree char *digits = g_strdup_printf("%u", seconds);
    if (seconds > 0)
        reply_add_header(request, "Retry-After", digits);
    gboolean wants_page = request_accepts(request, "text/html") && !g_str_has_prefix(request->path, "/api/");
    if (error_is(error, ERROR_UNAUTHORIZED) && auth_challenge(request, wants_page))
        return;
    if (!wants_page || !page_send_failure(request, kind, detail, NULL))
        reply_problem(request, kind, detail);
}

void
web_serve(Services *services, const Transport *transport)
{
    g_auto(Request) request;
    request_begin(&request, services, transport);
    g_autoptr(GError) error = NULL;
    CatalogUse use;
    catalog_begin_use(services->catalog, &use);
    gboolean replied = dispatch(&request, &error);
    reply_stop_heartbeat(&request);
    if (!replied)
        reply_failure(&request, error);
    catalog_end_use(services->catalog, &use);
}

void
web_serve_unavailable(const Transport *transport)
{
    g_auto(Request) request;
    request_begin(&request, NULL, transport);
    g_autoptr(GError) error =
        g_error_new(ROWSAY_ERROR, ERROR_SETTINGS,
                    "Rowsay cannot start: see the web server's error log, or run rowsay check");
    reply_problem(&request, error_kind(error), error->message);
}
