/* The commands `rowsay user …`, which manage accounts. */
#include <stdio.h>

#include "base/address.h"
#include "cli/print.h"
#include "cli/user_input.h"
#include "store/accounts/accounts.h"
#include "store/accounts/login_throttle.h"
#include "web/account/name.h"
#include "web/account/proxy.h"

static char *groups_option;

static const GOptionEntry add_options[] = {
    { "groups", 'g', 0, G_OPTION_ARG_FILENAME, &groups_option, "The user's groups", "A,B" },
    G_OPTION_ENTRY_NULL,
};

static ExitStatus
conclude(const Invocation *invocation, gboolean done, const char *message)
{
    if (!done)
        return EXIT_FAILED;
    proxy_forget(invocation->services->shm, invocation->operands[0]);
    puts(message);
    return EXIT_DONE;
}

/* A name that a proxy once passed counts as taken: its conversations and keys belong to somebody. */
static gboolean
check_free(Store *store, const char *name, GError **error)
{
    g_autoptr(Account) account = account_find(store, name, error);
    if (account == NULL || !account->known)
        return account != NULL;
    if (account->removed)
        return fail_with(
            error, ERROR_CONFLICT,
            "\"%s\" was removed, and still owns conversations and runs: choose another name, or for "
            "the same person run \"rowsay user restore\"",
            name);
    return fail_with(error, ERROR_CONFLICT,
                     "there is a user \"%s\" already; \"rowsay user password\" sets the password", name);
}

static gboolean
check_groups_option(GError **error)
{
    return groups_option == NULL || g_utf8_validate(groups_option, -1, NULL) ||
           fail_with(error, ERROR_BAD_REQUEST, "the groups are not UTF-8");
}

/* Also forgets the failed sign-ins for that name, even those from before the user existed. */
static gboolean
give_password(Store *store, const char *name, const char *hash, GError **error)
{
    return account_set_password(store, name, hash, error) && login_throttle_reset(store, name, error);
}

static gboolean
create(Store *store, const char *name, const char *hash, GError **error)
{
    g_auto(GStrv) groups = account_parse_groups(groups_option != NULL ? groups_option : "");
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL && check_free(store, name, error) &&
           account_put_groups(store, name, groups, error) && give_password(store, name, hash, error) &&
           store_commit(transaction, error);
}

static ExitStatus
add(Invocation *invocation, GError **error)
{
    Store *store = invocation->services->store;
    const char *name = invocation->operands[0];
    if (!user_input_check_operands(invocation, error) || !check_groups_option(error) ||
        !name_check(name, error) || !check_free(store, name, error))
        return EXIT_FAILED;
    g_autofree char *hash = user_input_password_hash(error);
    return conclude(invocation, hash != NULL && create(store, name, hash, error),
                    invocation->settings->server.auth == AUTH_LOCAL
                        ? "Added the user."
                        : "Added the user. The password counts only with auth = local.");
}

static ExitStatus
list(Invocation *invocation, GError **error)
{
    g_autoptr(json_object) users = accounts_list(invocation->services->store, error);
    if (users == NULL)
        return EXIT_FAILED;
    print_entries(users, (const char *const[]){ "name", "groups", "address", "has_password", "keys",
                                                "created_at", "removed_at", NULL });
    return EXIT_DONE;
}

static ExitStatus
set_password(Invocation *invocation, GError **error)
{
    Store *store = invocation->services->store;
    const char *name = invocation->operands[0];
    if (!user_input_check_operands(invocation, error) || !account_check(store, name, error))
        return EXIT_FAILED;
    g_autofree char *hash = user_input_password_hash(error);
    return conclude(invocation, hash != NULL && give_password(store, name, hash, error),
                    "Set the password, and ended the user's sessions.");
}

static ExitStatus
set_groups(Invocation *invocation, GError **error)
{
    Store *store = invocation->services->store;
    const char *name = invocation->operands[0];
    if (!user_input_check_operands(invocation, error) || !account_check(store, name, error))
        return EXIT_FAILED;
    g_autofree char *joined = g_strjoinv(",", invocation->operands + 1);
    g_auto(GStrv) groups = account_parse_groups(joined);
    return conclude(invocation, account_put_groups(store, name, groups, error),
                    invocation->settings->server.auth == AUTH_PROXY
                        ? "Set the groups, until the web server next passes this user."
                        : "Set the groups.");
}

static ExitStatus
set_address(Invocation *invocation, GError **error)
{
    if (!user_input_check_operands(invocation, error))
        return EXIT_FAILED;
    const char *address = *invocation->operands[1] != '\0' ? invocation->operands[1] : NULL;
    gboolean is_valid =
        address == NULL || address_is_valid(address) ||
        fail_with(error, ERROR_BAD_REQUEST, "write the address alone, in ASCII, as in ana@example.com");
    return conclude(
        invocation,
        is_valid && account_set_address(invocation->services->store, invocation->operands[0], address, error),
        "Set the address.");
}

static ExitStatus
remove_user(Invocation *invocation, GError **error)
{
    return conclude(invocation,
                    user_input_check_operands(invocation, error) &&
                        account_remove(invocation->services->store, invocation->operands[0], error),
                    "Removed the user, with their sessions, keys and schedules.");
}

static ExitStatus
restore(Invocation *invocation, GError **error)
{
    return conclude(invocation,
                    user_input_check_operands(invocation, error) &&
                        account_restore(invocation->services->store, invocation->operands[0], error),
                    "Restored the user, with no password and no groups yet.");
}

const Command command_user_add = {
    .name = "user add",
    .operands = "NAME",
    .summary = "Add a user, with a password from the terminal or standard input",
    .options = add_options,
    .needs = NEEDS_SERVICES,
    .run = add,
};

const Command command_user_list = {
    .name = "user list",
    .summary = "List the users",
    .needs = NEEDS_SERVICES,
    .run = list,
};

const Command command_user_password = {
    .name = "user password",
    .operands = "NAME",
    .summary = "Set a user's password, and end their sessions",
    .needs = NEEDS_SERVICES,
    .run = set_password,
};

const Command command_user_groups = {
    .name = "user groups",
    .operands = "NAME GROUP...",
    .summary = "Set a user's groups; \"\" stands for none",
    .needs = NEEDS_SERVICES,
    .run = set_groups,
};

const Command command_user_address = {
    .name = "user address",
    .operands = "NAME ADDRESS",
    .summary = "Set where a user's reports are mailed; \"\" stands for none",
    .needs = NEEDS_SERVICES,
    .run = set_address,
};

const Command command_user_remove = {
    .name = "user remove",
    .operands = "NAME",
    .summary = "Shut a user out, and stop their keys and schedules",
    .needs = NEEDS_SERVICES,
    .run = remove_user,
};

const Command command_user_restore = {
    .name = "user restore",
    .operands = "NAME",
    .summary = "Let a removed user in again",
    .needs = NEEDS_SERVICES,
    .run = restore,
};
