#include "store/accounts/sessions.h"

#include "store/accounts/token.h"

static gint64
oldest_start(double seconds)
{
    return store_now() - (gint64)(seconds * 1000);
}

char *
session_start(Store *store, const char *user, const char *password_hash, double seconds, GError **error)
{
    /* In a transaction, so that it comes wholly before or after a change of the password. */
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL || !store_execute(store, "DELETE FROM sessions WHERE created_at <= $1",
                                              STORE_ARGS(oldest_start(seconds)), error))
        return NULL;
    g_autofree char *token = token_new("");
    g_autofree char *hash = token_hash(token);
    gint64 started = store_change(
        store, "INSERT INTO sessions SELECT $1, name, $2 FROM users WHERE name = $3 AND password_hash = $4",
        STORE_ARGS(hash, store_now(), user, password_hash), error);
    if (started == 0)
        return fail_null(error, ERROR_UNAUTHORIZED, "the password has just been changed");
    return started > 0 && store_commit(transaction, error) ? g_steal_pointer(&token) : NULL;
}

Account *
session_find(Store *store, const char *token, double seconds, GError **error)
{
    g_autofree char *hash = token_hash(token);
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT " ACCOUNT_COLUMNS " FROM sessions JOIN users ON name = owner"
                    " WHERE token_hash = $1 AND sessions.created_at > $2",
                    STORE_ARGS(hash, oldest_start(seconds)), error);
    if (rows == NULL)
        return NULL;
    if (!store_next(rows))
        return fail_null(error, ERROR_UNAUTHORIZED, "your session has ended: sign in again");
    return account_from_row(rows);
}

gboolean
session_end(Store *store, const char *token, GError **error)
{
    g_autofree char *hash = token_hash(token);
    return store_execute(store, "DELETE FROM sessions WHERE token_hash = $1", STORE_ARGS(hash), error);
}
