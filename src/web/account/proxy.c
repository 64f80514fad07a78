#include "web/account/proxy.h"

#include "base/address.h"
#include "shm/cache.h"
#include "store/accounts/keys.h"

/* How long a user's stored groups and address are cached in shared memory. */
#define REMEMBERED_SECONDS 5
#define REMOVED "," /* cached for a removed user; no list of groups looks like it */

static CacheKey
user_key(const Shm *shm, const char *name)
{
    return cache_key(shm, (const char *const[]){ "proxy user", name }, 2);
}

void
proxy_forget(Shm *shm, const char *name)
{
    cache_drop(shm, user_key(shm, name));
}

static gboolean
reconcile(Store *store, Account *passed, GError **error)
{
    g_autoptr(Account) stored = account_find(store, passed->name, error);
    if (stored == NULL)
        return FALSE;
    passed->removed = stored->removed;
    gboolean same = stored->known && g_strv_equal(account_user(stored).groups, account_user(passed).groups);
    if (stored->removed)
        return TRUE;
    gboolean keeps_address = passed->address == NULL || g_strcmp0(passed->address, stored->address) == 0;
    return (same || account_put_groups(store, passed->name, passed->groups, error)) &&
           (keeps_address || account_set_address(store, passed->name, passed->address, error));
}

static void
consult_store(const Services *services, Account *passed)
{
    CacheKey key = user_key(services->shm, passed->name);
    g_autofree char *groups = g_strjoinv(",", passed->groups);
    g_autofree char *details = g_strconcat(groups, "\n", passed->address, NULL);
    g_autoptr(GString) remembered = g_string_new(NULL);
    gboolean found = cache_get(services->shm, key, remembered);
    passed->removed = g_str_equal(remembered->str, REMOVED);
    if (passed->removed || (found && g_str_equal(remembered->str, details)))
        return;

    /* If the store is down, trust what the web server says, so that questions can still be answered. */
    g_autoptr(GError) failure = NULL;
    if (!reconcile(services->store, passed, &failure))
        log_warning("cannot note a user's groups: %s", failure->message);
    const char *value = passed->removed ? REMOVED : details;
    cache_put(services->shm, key, value, strlen(value), REMEMBERED_SECONDS);
}

Account *
proxy_account(const Request *request, GError **error)
{
    const char *name = request_variable(request, "REMOTE_USER");
    if (*name == '\0')
        return fail_null(
            error, ERROR_UNAUTHORIZED,
            "the web server named no user: sign in, send an API key as \"Authorization: Bearer " KEY_PREFIX
            "…\", or have the web server verify and pass REMOTE_USER");
    if (!g_utf8_validate(name, -1, NULL))
        return fail_null(error, ERROR_UNAUTHORIZED,
                         "the user's name that the web server passed is not UTF-8");
    g_autofree char *groups = g_utf8_make_valid(request_variable(request, "REMOTE_GROUPS"), -1);
    g_autoptr(Account) account = g_new(Account, 1);
    *account = (Account){ .name = g_strdup(name), .groups = account_parse_groups(groups), .known = TRUE };
    const char *address = request_variable(request, "REMOTE_EMAIL");
    account->address = address_is_valid(address) ? g_strdup(address) : NULL;
    consult_store(request->services, account);
    if (account->removed)
        return fail_null(error, ERROR_FORBIDDEN,
                         "this user was removed from Rowsay; an administrator can restore it");
    return g_steal_pointer(&account);
}
