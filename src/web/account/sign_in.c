/* Signing in and out, under auth = local. */
#include "web/account/cookie.h"
#include "web/account/handlers.h"
#include "web/account/name.h"
#include "web/account/recognise.h"
#include "web/account/verify.h"
#include "web/auth.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"

static gboolean
has_passwords(const Request *request)
{
    return request->services->settings->server.auth == AUTH_LOCAL;
}

/* Whatever `next` holds, reply_redirect() keeps it on this host. */
static gboolean
go_on(Request *request, const char *next)
{
    reply_redirect(request, "%s", next != NULL ? next : "/");
    return TRUE;
}

static gboolean
send_form(Request *request, const char *name, const char *next, const GError *problem, GError **error)
{
    g_autoptr(json_object) page = page_new(request, NULL, "Sign in");
    json_set_string(page, "typed_name", name);
    json_set_string(page, "next", next);
    return page_send(request, page_set_problem(page, "problem", problem), "sign_in", page, error);
}

gboolean
page_sign_in(Request *request, GError **error)
{
    g_autofree char *next = request_query(request, "next");
    if (!has_passwords(request) || auth_identify(request, NULL))
        return go_on(request, next);
    return send_form(request, NULL, next, NULL, error);
}

static gboolean
sign_in(Request *request, const char *typed_name, const char *password, GError **error)
{
    g_autofree char *name = name_tidy(typed_name);
    g_autofree char *hash = verify_password(request, name, password, NULL, error);
    return hash != NULL && cookie_sign_in(request, name, hash, error) &&
           recognise_from_now_on(request, name, error);
}

gboolean
page_sign_in_try(Request *request, GError **error)
{
    if (!has_passwords(request))
        return fail_with(error, ERROR_NOT_FOUND, "Rowsay takes passwords only with auth = local");
    const char *name = NULL, *password = NULL, *next = NULL;
    const Field fields[] = { { "name", &name, .required = TRUE },
                             { "password", &password, .required = TRUE },
                             { "next", &next },
                             { NULL } };
    g_autoptr(GError) problem = NULL;
    if (fields_read(request, fields, &problem) && sign_in(request, name, password, &problem))
        return go_on(request, next);
    return page_keeps_problem(&problem, error) && send_form(request, name, next, problem, error);
}

gboolean
page_sign_out(Request *request, GError **error)
{
    return cookie_sign_out(request, error) && go_on(request, "/sign-in");
}
