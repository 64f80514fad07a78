/* The commands `rowsay key add`, `list` and `revoke`. */
#include <stdio.h>

#include "cli/print.h"
#include "cli/user_input.h"
#include "store/accounts/keys.h"
#include "web/account/name.h"

/* Creates the user if need be: behind a proxy, a script's user may never sign in. */
static gboolean
make_known(Store *store, const char *user, GError **error)
{
    g_autoptr(Account) account = account_find(store, user, error);
    if (account == NULL || account->known)
        return account != NULL;
    if (!name_check(user, error))
        return FALSE;
    fprintf(stderr, "\"%s\" has never visited, so has no groups yet. Names are compared exactly.\n", user);
    return account_put_groups(store, user, account->groups, error);
}

static json_object *
make_key(const Invocation *invocation, GError **error)
{
    Store *store = invocation->services->store;
    const char *user = invocation->operands[0];
    AuthMode auth = invocation->settings->server.auth;
    if (auth != AUTH_PROXY && auth != AUTH_LOCAL)
        return fail_null(error, ERROR_SETTINGS, "%s: keys need auth = proxy or local",
                         invocation->settings->path);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL || (auth == AUTH_PROXY && !make_known(store, user, error)))
        return NULL;
    g_autoptr(json_object) key = key_add(store, user, invocation->operands[1], error);
    return key != NULL && store_commit(transaction, error) ? g_steal_pointer(&key) : NULL;
}

static ExitStatus
add(Invocation *invocation, GError **error)
{
    if (!user_input_check_operands(invocation, error))
        return EXIT_FAILED;
    g_autoptr(json_object) key = make_key(invocation, error);
    if (key == NULL)
        return EXIT_FAILED;
    fprintf(stderr, "Made the key with the id %s. It is shown only this once.\n", json_get_string(key, "id"));
    puts(json_get_string(key, "key"));
    return EXIT_DONE;
}

static ExitStatus
list(Invocation *invocation, GError **error)
{
    g_autoptr(json_object) keys = keys_list(invocation->services->store, NULL, error);
    if (keys == NULL)
        return EXIT_FAILED;
    print_entries(keys, (const char *const[]){ "id", "user", "name", "created_at", "used_at", NULL });
    return EXIT_DONE;
}

static ExitStatus
revoke_key(Invocation *invocation, GError **error)
{
    if (!user_input_check_operands(invocation, error) ||
        !key_revoke(invocation->services->store, NULL, invocation->operands[0], error))
        return EXIT_FAILED;
    puts("Revoked the key.");
    return EXIT_DONE;
}

const Command command_key_add = {
    .name = "key add",
    .operands = "USER NAME",
    .summary = "Make an API key that acts as a user",
    .needs = NEEDS_SERVICES,
    .run = add,
};

const Command command_key_list = {
    .name = "key list",
    .summary = "List everyone's API keys",
    .needs = NEEDS_SERVICES,
    .run = list,
};

const Command command_key_revoke = {
    .name = "key revoke",
    .operands = "ID",
    .summary = "Revoke an API key",
    .needs = NEEDS_SERVICES,
    .run = revoke_key,
};
