/* A user's own password and API keys, on a page and in the API. */
#include "store/keys.h"
#include "web/account/cookie.h"
#include "web/account/handlers.h"
#include "web/account/password.h"
#include "web/account/verify.h"
#include "web/chat/listing.h"
#include "web/fields.h"
#include "web/pages/page.h"
#include "web/reply.h"

static gboolean
check_named(const Request *request, GError **error)
{
    return request->user.name != NULL ||
           fail_with(error, ERROR_NOT_FOUND,
                     "with auth = none nobody signs in, so there are no accounts or keys");
}

static json_object *
own_keys(const Request *request, GError **error)
{
    return check_named(request, error) ? keys_list(request->services->store, request->user.name, error)
                                       : NULL;
}

/* Or revoking a leaked key would not be enough. */
static gboolean
check_in_person(const Request *request, GError **error)
{
    return request->credential != CREDENTIAL_KEY ||
           fail_with(error, ERROR_FORBIDDEN, "an API key cannot make another: sign in to make one");
}

static json_object *
add_key(Request *request, GError **error)
{
    const char *name = NULL;
    const Field fields[] = { { "name", &name, .required = TRUE }, { NULL } };
    if (!check_named(request, error) || !check_in_person(request, error) ||
        !fields_read(request, fields, error))
        return NULL;
    return key_add(request->services->store, request->user.name, name, error);
}

static gboolean
revoke_key(const Request *request, GError **error)
{
    return check_named(request, error) &&
           key_revoke(request->services->store, request->user.name, request->argument, error);
}

gboolean
api_keys(Request *request, GError **error)
{
    json_object *keys = own_keys(request, error);
    if (keys == NULL)
        return FALSE;
    json_object *list = json_object_new_object();
    json_set(list, "keys", keys);
    return listing_send(request, 200, list);
}

gboolean
api_key_add(Request *request, GError **error)
{
    return listing_send(request, 201, add_key(request, error));
}

gboolean
api_key_revoke(Request *request, GError **error)
{
    if (!revoke_key(request, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}

static json_object *
new_account_page(const Request *request, GError **error)
{
    json_object *keys = own_keys(request, error);
    if (keys == NULL)
        return NULL;
    page_set_moments(keys, "created_at");
    page_set_moments(keys, "used_at");

    json_object *page = page_new(request, "account", "Account");
    json_set(page, "keys", keys);
    json_set_int(page, "name_max_chars", KEY_NAME_MAX_CHARS);
    json_set_int(page, "password_min_chars", PASSWORD_MIN_CHARS);
    json_object *groups = json_add_array(page, "groups");
    for (char **group = request->account->groups; *group != NULL; group++)
        json_push_string(groups, *group);
    return page;
}

gboolean
page_account(Request *request, GError **error)
{
    g_autoptr(json_object) page = new_account_page(request, error);
    if (page == NULL)
        return FALSE;
    json_set_bool(page, "password_changed", request_query_number(request, "changed", 0) == 1);
    return page_send(request, 200, "account", page, error);
}

/* The page is the reply itself: a redirect would have to carry the secret. */
gboolean
page_key_add(Request *request, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_object) key = add_key(request, &problem);
    g_autoptr(json_object) page =
        page_keeps_problem(&problem, error) ? new_account_page(request, error) : NULL;
    if (page == NULL)
        return FALSE;
    json_set(page, "made", g_steal_pointer(&key));
    return page_send(request, page_set_problem(page, "key_problem", problem), "account", page, error);
}

gboolean
page_key_revoke(Request *request, GError **error)
{
    if (!revoke_key(request, error))
        return FALSE;
    reply_redirect(request, "/account");
    return TRUE;
}

static gboolean
change_password(Request *request, GError **error)
{
    const char *current = NULL, *chosen = NULL, *again = NULL;
    const Field fields[] = { { "current", &current, .required = TRUE },
                             { "new", &chosen, .required = TRUE },
                             { "again", &again, .required = TRUE },
                             { NULL } };
    if (!fields_read(request, fields, error))
        return FALSE;
    if (!g_str_equal(chosen, again))
        return fail_with(error, ERROR_BAD_REQUEST, "the new password was not typed the same twice");
    g_autofree char *hash = verify_password(request, request->user.name, current, chosen, error);
    return hash != NULL && cookie_sign_in(request, request->user.name, hash, error);
}

gboolean
page_password_change(Request *request, GError **error)
{
    if (request->credential != CREDENTIAL_SESSION)
        return fail_with(error, ERROR_FORBIDDEN, "only someone who signed in with a password can change it");
    g_autoptr(GError) problem = NULL;
    if (change_password(request, &problem)) {
        reply_redirect(request, "/account?changed=1#password");
        return TRUE;
    }
    g_autoptr(json_object) page =
        page_keeps_problem(&problem, error) ? new_account_page(request, error) : NULL;
    return page != NULL &&
           page_send(request, page_set_problem(page, "password_problem", problem), "account", page, error);
}
