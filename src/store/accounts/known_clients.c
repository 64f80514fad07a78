#include "store/accounts/known_clients.h"

static gint64
oldest_use(void)
{
    return store_now() - (gint64)KNOWN_CLIENT_SECONDS * 1000;
}

gboolean
known_clients_add(Store *store, const char *user, const char *client, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    return transaction != NULL &&
           store_execute(
               store,
               "DELETE FROM known_clients WHERE owner = $1 AND client NOT IN"
               " (SELECT client FROM known_clients WHERE owner = $1 AND client <> $2 AND used_at > $3"
               "  ORDER BY used_at DESC LIMIT $4)",
               STORE_ARGS(user, client, oldest_use(), KNOWN_CLIENTS_PER_USER - 1), error) &&
           store_execute(store, "INSERT INTO known_clients VALUES ($1, $2, $3)",
                         STORE_ARGS(user, client, store_now()), error) &&
           store_commit(transaction, error);
}

GStrv
known_clients_list(Store *store, const char *user, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT client FROM known_clients WHERE owner = $1 AND used_at > $2",
                    STORE_ARGS(user, oldest_use()), error);
    if (rows == NULL)
        return NULL;
    g_autoptr(GStrvBuilder) clients = g_strv_builder_new();
    while (store_next(rows))
        g_strv_builder_add(clients, store_text(rows, 0));
    return g_strv_builder_end(clients);
}

gboolean
known_clients_forget(Store *store, const char *user, GError **error)
{
    return store_execute(store, "DELETE FROM known_clients WHERE owner = $1", STORE_ARGS(user), error);
}
