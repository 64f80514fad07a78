#include "store/guesses.h"

#include "base/text.h"
#include "store/token.h"

static gint64
window_start(const Guess *guess)
{
    return store_now() - (gint64)(guess->window * 1000);
}

/* A limit of N is reached for as long as the Nth newest guess is in the window. */
gint64
guess_wait(Store *store, const Guess *guess, GError **error)
{
    g_autofree char *name_hash = token_hash(guess->name);
    g_autoptr(StoreRows) rows = store_query(
        store,
        "SELECT (SELECT at FROM password_attempts WHERE name_hash = $1 ORDER BY at DESC LIMIT 1 OFFSET $2),"
        " (SELECT at FROM password_attempts WHERE address = $3 ORDER BY at DESC LIMIT 1 OFFSET $4)",
        STORE_ARGS(name_hash, guess->per_name - 1, guess->address, guess->per_address - 1), error);
    if (rows == NULL)
        return -1;
    store_next(rows);
    gint64 ms = MAX(store_int(rows, 0), store_int(rows, 1)) - window_start(guess);
    return ms > 0 ? (ms + 999) / 1000 : 0;
}

gint64
guess_count(Store *store, const Guess *guess, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 wait = transaction != NULL ? guess_wait(store, guess, error) : -1;
    if (wait != 0)
        return wait;

    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_autofree char *name_hash = token_hash(guess->name);
    gboolean counted = store_execute(store, "DELETE FROM password_attempts WHERE at <= $1",
                                     STORE_ARGS(window_start(guess)), error) &&
                       store_execute(store, "INSERT INTO password_attempts VALUES ($1, $2, $3, $4)",
                                     STORE_ARGS(id, name_hash, guess->address, store_now()), error) &&
                       store_commit(transaction, error);
    return counted ? 0 : -1;
}

gboolean
guesses_forgive(Store *store, const char *name, const char *address, GError **error)
{
    g_autofree char *name_hash = token_hash(name);
    return store_execute(
        store, "DELETE FROM password_attempts WHERE name_hash = $1 AND ($2 IS NULL OR address = $2)",
        STORE_ARGS(name_hash, address), error);
}
