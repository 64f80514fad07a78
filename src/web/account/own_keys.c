#include "web/account/own_keys.h"

#include "store/accounts/keys.h"
#include "web/account/handlers.h"
#include "web/fields.h"
#include "web/reply.h"

static gboolean
check_named(const Request *request, GError **error)
{
    return request->user.name != NULL ||
           fail_with(error, ERROR_NOT_FOUND,
                     "with auth = none nobody signs in, so there are no accounts or keys");
}

json_object *
own_keys_list(const Request *request, GError **error)
{
    return check_named(request, error) ? keys_list(request->services->store, request->user.name, error)
                                       : NULL;
}

/* A key cannot make another key, or revoking a leaked one would not be enough. */
static gboolean
check_in_person(const Request *request, GError **error)
{
    return request->credential != CREDENTIAL_KEY ||
           fail_with(error, ERROR_FORBIDDEN, "an API key cannot make another: sign in to make one");
}

json_object *
own_keys_add(Request *request, GError **error)
{
    const char *name = NULL;
    const Field fields[] = { { "name", &name, .required = TRUE }, { NULL } };
    if (!check_named(request, error) || !check_in_person(request, error) ||
        !fields_read(request, fields, error))
        return NULL;
    return key_add(request->services->store, request->user.name, name, error);
}

gboolean
own_keys_revoke(const Request *request, GError **error)
{
    return check_named(request, error) &&
           key_revoke(request->services->store, request->user.name, request->argument, error);
}

gboolean
api_keys(Request *request, GError **error)
{
    return reply_list(request, "keys", own_keys_list(request, error));
}

gboolean
api_key_add(Request *request, GError **error)
{
    return reply_result(request, 201, own_keys_add(request, error));
}

gboolean
api_key_revoke(Request *request, GError **error)
{
    if (!own_keys_revoke(request, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}
