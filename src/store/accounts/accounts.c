#include "store/accounts/accounts.h"

#include "store/accounts/known_clients.h"
#include "store/shape.h"

Account *
account_from_row(const StoreRows *rows)
{
    Account *account = g_new(Account, 1);
    *account = (Account){ .name = g_strdup(store_text(rows, 0)),
                          .groups = account_parse_groups(store_text(rows, 1)),
                          .password_hash = g_strdup(store_text(rows, 2)),
                          .address = g_strdup(store_text(rows, 4)),
                          .known = TRUE,
                          .removed = store_text(rows, 3) != NULL };
    return account;
}

Account *
account_find(Store *store, const char *name, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT " ACCOUNT_COLUMNS " FROM users WHERE name = $1", STORE_ARGS(name), error);
    if (rows == NULL)
        return NULL;
    if (store_next(rows))
        return account_from_row(rows);
    Account *account = g_new(Account, 1);
    *account = (Account){ .name = g_strdup(name), .groups = g_new0(char *, 1) };
    return account;
}

void
account_free(Account *account)
{
    g_free(account->name);
    g_strfreev(account->groups);
    g_free(account->password_hash);
    g_free(account->address);
    g_free(account);
}

User
account_user(const Account *account)
{
    return (User){ .name = account->name, .groups = (const char *const *)account->groups };
}

gboolean
account_check(Store *store, const char *name, GError **error)
{
    g_autoptr(Account) account = account_find(store, name, error);
    if (account == NULL)
        return FALSE;
    if (account->removed)
        return fail_with(error, ERROR_NOT_FOUND, "the user \"%s\" was removed", name);
    return account->known || fail_with(error, ERROR_NOT_FOUND, "there is no user \"%s\"", name);
}

json_object *
accounts_list(Store *store, GError **error)
{
    static const Member members[] = {
        { "name" },
        { "groups" },
        { "address" },
        { "has_password", MEMBER_FLAG },
        { "keys", MEMBER_INT },
        { "created_at", MEMBER_TIME },
        { "removed_at", MEMBER_TIME },
        { NULL },
    };
    return shape_rows(store,
                      "SELECT name, group_names, address, length(COALESCE(password_hash, '')),"
                      " (SELECT COUNT(*) FROM api_keys WHERE owner = users.name), created_at, removed_at"
                      " FROM users ORDER BY name",
                      STORE_NO_ARGS, members, error);
}

static int
by_bytes(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv
account_parse_groups(const char *list)
{
    GStrv groups = g_strsplit(list, ",", -1);
    guint count = g_strv_length(groups), kept = 0;
    for (guint i = 0; i < count; i++)
        g_strstrip(groups[i]);
    qsort(groups, count, sizeof *groups, by_bytes);
    for (guint i = 0; i < count; i++) {
        char *group = g_steal_pointer(&groups[i]);
        if (*group == '\0' || (kept > 0 && g_str_equal(group, groups[kept - 1])))
            g_free(group);
        else
            groups[kept++] = group;
    }
    return groups;
}

gboolean
account_put_groups(Store *store, const char *name, GStrv groups, GError **error)
{
    g_autofree char *list = g_strjoinv(",", groups);
    return store_execute(store,
                         "INSERT INTO users (name, group_names, created_at) VALUES ($1, $2, $3)"
                         " ON CONFLICT (name) DO UPDATE SET group_names = $2 WHERE users.removed_at IS NULL",
                         STORE_ARGS(name, list, store_now()), error);
}

static gboolean
check_changed(gint64 changed, const char *noun, const char *name, GError **error)
{
    return changed == 0 ? fail_with(error, ERROR_NOT_FOUND, "there is no %s \"%s\"", noun, name)
                        : changed > 0;
}

gboolean
account_set_address(Store *store, const char *name, const char *address, GError **error)
{
    gint64 changed =
        store_change(store, "UPDATE users SET address = $2 WHERE name = $1 AND removed_at IS NULL",
                     STORE_ARGS(name, address), error);
    return check_changed(changed, "user", name, error);
}

GStrv
accounts_at_address(Store *store, const char *address, const char *domain, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(store,
                                            "SELECT name FROM users WHERE lower($1) IN (lower(address), "
                                            "lower(name), lower(name || '@' || $2)) ORDER BY name",
                                            STORE_ARGS(address, domain), error);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    while (rows != NULL && store_next(rows))
        g_strv_builder_add(names, store_text(rows, 0));
    return rows != NULL ? g_strv_builder_end(names) : NULL;
}

/* Ends the sessions, and forgets the known clients, that came from signing in with the old password. */
static gboolean
end_sessions(Store *store, const char *name, GError **error)
{
    return store_execute(store, "DELETE FROM sessions WHERE owner = $1", STORE_ARGS(name), error) &&
           known_clients_forget(store, name, error);
}

gboolean
account_set_password(Store *store, const char *name, const char *password_hash, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    gint64 changed =
        store_change(store, "UPDATE users SET password_hash = $2 WHERE name = $1 AND removed_at IS NULL",
                     STORE_ARGS(name, password_hash), error);
    return check_changed(changed, "user", name, error) && end_sessions(store, name, error) &&
           store_commit(transaction, error);
}

gboolean
account_replace_password(Store *store, const Account *account, const char *password_hash, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autoptr(Account) current = transaction != NULL ? account_find(store, account->name, error) : NULL;
    if (current == NULL)
        return FALSE;
    if (g_strcmp0(current->password_hash, account->password_hash) != 0)
        return fail_with(error, ERROR_CONFLICT, "the password has just been changed by someone else");
    return account_set_password(store, account->name, password_hash, error) &&
           store_commit(transaction, error);
}

gboolean
account_remove(Store *store, const char *name, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    gint64 changed =
        store_change(store,
                     "UPDATE users SET removed_at = COALESCE(removed_at, $2), password_hash = NULL,"
                     " group_names = '' WHERE name = $1",
                     STORE_ARGS(name, store_now()), error);
    return check_changed(changed, "user", name, error) && end_sessions(store, name, error) &&
           store_execute(store, "DELETE FROM api_keys WHERE owner = $1", STORE_ARGS(name), error) &&
           store_execute(store, "DELETE FROM schedules WHERE owner = $1", STORE_ARGS(name), error) &&
           store_commit(transaction, error);
}

gboolean
account_restore(Store *store, const char *name, GError **error)
{
    gint64 changed =
        store_change(store, "UPDATE users SET removed_at = NULL WHERE name = $1 AND removed_at IS NOT NULL",
                     STORE_ARGS(name), error);
    return check_changed(changed, "removed user", name, error);
}
