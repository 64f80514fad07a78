#include "store/accounts/keys.h"

#include "base/text.h"
#include "store/accounts/token.h"
#include "store/shape.h"

#define USE_NOTED_EVERY_MS 60000
#define KEY_COLUMNS "id, owner, name, created_at, used_at"

static const Member members[] = {
    { "id" }, { "user" }, { "name" }, { "created_at", MEMBER_TIME }, { "used_at", MEMBER_TIME }, { NULL },
};

static gboolean
check_name(Store *store, const char *user, const char *name, GError **error)
{
    if (*name == '\0' || g_utf8_strlen(name, -1) > KEY_NAME_MAX_CHARS)
        return fail_with(error, ERROR_BAD_REQUEST, "a key's name has from 1 to %d characters",
                         KEY_NAME_MAX_CHARS);
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT COUNT(*), COUNT(*) FILTER (WHERE name = $2) FROM api_keys WHERE owner = $1",
        STORE_ARGS(user, name), error);
    if (rows == NULL)
        return FALSE;
    store_next(rows);
    if (store_int(rows, 1) > 0)
        return fail_with(error, ERROR_CONFLICT,
                         "there is a key named \"%s\" already; revoke it, or choose another name", name);
    return store_int(rows, 0) < KEYS_PER_USER ||
           fail_with(error, ERROR_CONFLICT, "a user may have %d keys; revoke one first", KEYS_PER_USER);
}

json_object *
key_add(Store *store, const char *user, const char *name, GError **error)
{
    g_autofree char *tidy_name = text_squeeze(name);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL || !account_check(store, user, error) ||
        !check_name(store, user, tidy_name, error))
        return NULL;

    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_autofree char *secret = token_new(KEY_PREFIX);
    g_autofree char *hash = token_hash(secret);
    g_autoptr(json_object) key =
        shape_row(store,
                  "INSERT INTO api_keys VALUES ($1, $2, $3, $4, $5, NULL)"
                  " RETURNING " KEY_COLUMNS,
                  STORE_ARGS(id, hash, user, tidy_name, store_now()), members, "key", error);
    if (key == NULL || !store_commit(transaction, error))
        return NULL;
    json_set_string(key, "key", secret);
    return g_steal_pointer(&key);
}

json_object *
keys_list(Store *store, const char *user, GError **error)
{
    return shape_rows(store,
                      "SELECT " KEY_COLUMNS
                      " FROM api_keys WHERE $1 IS NULL OR owner = $1 ORDER BY created_at DESC, id",
                      STORE_ARGS(user), members, error);
}

gboolean
key_revoke(Store *store, const char *user, const char *id, GError **error)
{
    gint64 deleted = store_change(store, "DELETE FROM api_keys WHERE id = $1 AND ($2 IS NULL OR owner = $2)",
                                  STORE_ARGS(id, user), error);
    return deleted == 0 ? shape_fail_missing("key", error) : deleted > 0;
}

Account *
key_use(Store *store, const char *secret, GError **error)
{
    g_autofree char *hash = token_hash(secret);
    g_autoptr(StoreRows) rows =
        store_query(store,
                    "SELECT " ACCOUNT_COLUMNS
                    ", used_at FROM api_keys JOIN users ON users.name = owner WHERE token_hash = $1",
                    STORE_ARGS(hash), error);
    if (rows == NULL)
        return NULL;
    if (!store_next(rows))
        return fail_null(error, ERROR_UNAUTHORIZED, "this API key is wrong, or was revoked");

    /* Ignore a failure to record that: a full disk is no reason to refuse the key. */
    gint64 now = store_now();
    if (now - store_int(rows, ACCOUNT_COLUMN_COUNT) >= USE_NOTED_EVERY_MS)
        store_execute(store, "UPDATE api_keys SET used_at = $2 WHERE token_hash = $1", STORE_ARGS(hash, now),
                      NULL);
    return account_from_row(rows);
}
