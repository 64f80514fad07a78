/* The account page and its forms. */
#include "store/accounts/keys.h"
#include "web/account/assistants.h"
#include "web/account/cookie.h"
#include "web/account/handlers.h"
#include "web/account/own_keys.h"
#include "web/account/password.h"
#include "web/account/recognise.h"
#include "web/account/verify.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"

static json_object *
new_account_page(const Request *request, GError **error)
{
    json_object *keys = own_keys_list(request, error);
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
    json_set(page, "assistants", assistants_view(request, NULL));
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

/* Shows the new key in this reply. A redirect would have to carry the secret in its URL. */
gboolean
page_key_add(Request *request, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(json_object) key = own_keys_add(request, &problem);
    g_autoptr(json_object) page =
        page_keeps_problem(&problem, error) ? new_account_page(request, error) : NULL;
    if (page == NULL)
        return FALSE;
    json_set(page, "assistants", assistants_view(request, json_get_string(key, "key")));
    json_set(page, "made", g_steal_pointer(&key));
    return page_send(request, page_set_problem(page, "key_problem", problem), "account", page, error);
}

gboolean
page_key_revoke(Request *request, GError **error)
{
    if (!own_keys_revoke(request, error))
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
    return hash != NULL && cookie_sign_in(request, request->user.name, hash, error) &&
           recognise_from_now_on(request, request->user.name, error);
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
