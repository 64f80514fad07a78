#include "store/guesses.h"

#include <math.h>

#include "store/token.h"

#define NAMES_PER_ADDRESS 10 /* a whole office may share one */
#define ADDRESSES_PER_NAME 10
#define TRIES_UNDER_ATTACK 3 /* for each new address, while others are guessing at the name */
#define DOUBLINGS 6          /* from the first pause to one of a whole window */

/* Wrong tries within the window. */
typedef struct {
    gint64 count;
    gint64 newest;
} Failures;

typedef enum { BY_BROWSER, BY_NAME_AND_ADDRESS, BY_ADDRESS, BY_NAME, GROUPINGS } Grouping;

static gint64
window_start(const Guess *guess)
{
    return store_now() - (gint64)(guess->window * 1000);
}

#define TALLY(condition) "COUNT(*) FILTER (WHERE " condition "), MAX(at) FILTER (WHERE " condition ")"

static gboolean
count_failures(Store *store, const Guess *guess, Failures failures[GROUPINGS], GError **error)
{
    /* clang-format off */
    static const char sql[] =
        "SELECT " TALLY("name_hash = $1 AND browser = $3") ", "
                  TALLY("browser IS NULL AND name_hash = $1 AND COALESCE(address, '') = COALESCE($2, '')") ", "
                  TALLY("browser IS NULL AND address = $2") ", "
                  TALLY("browser IS NULL AND name_hash = $1")
        " FROM password_attempts WHERE (name_hash = $1 OR address = $2) AND at > $4";
    /* clang-format on */
    g_autofree char *name_hash = token_hash(guess->name);
    g_autoptr(StoreRows) rows = store_query(
        store, sql, STORE_ARGS(name_hash, guess->address, guess->browser, window_start(guess)), error);
    if (rows == NULL)
        return FALSE;
    store_next(rows);
    for (guint i = 0; i < GROUPINGS; i++)
        failures[i] = (Failures){ store_int(rows, 2 * i), store_int(rows, 2 * i + 1) };
    return TRUE;
}

/* Past the `allowed` failures each one brings a pause, which doubles until it is a whole window. */
static gint64
pause_end(const Guess *guess, Failures failures, gint64 allowed)
{
    if (failures.count < allowed)
        return 0;
    int halvings = DOUBLINGS - (int)MIN(failures.count - allowed, DOUBLINGS);
    return failures.newest + (gint64)ldexp(guess->window * 1000, -halvings);
}

static gint64
next_try_at(const Guess *guess, const Failures failures[GROUPINGS])
{
    gint64 attempts = guess->attempts;
    if (guess->browser != NULL)
        return pause_end(guess, failures[BY_BROWSER], attempts);

    Failures own = failures[BY_NAME_AND_ADDRESS];
    gint64 at = MAX(pause_end(guess, own, attempts),
                    pause_end(guess, failures[BY_ADDRESS], attempts * NAMES_PER_ADDRESS));
    if (guess->address_is_known)
        return at;
    /* Else a guesser with only a few addresses could use up the tries that all new addresses share. */
    if (failures[BY_NAME].count - own.count >= attempts && own.count >= TRIES_UNDER_ATTACK)
        return own.newest + (gint64)(guess->window * 1000);
    return MAX(at, pause_end(guess, failures[BY_NAME], attempts * ADDRESSES_PER_NAME));
}

gint64
guess_wait(Store *store, const Guess *guess, GError **error)
{
    Failures failures[GROUPINGS];
    if (!count_failures(store, guess, failures, error))
        return -1;
    gint64 ms = next_try_at(guess, failures) - store_now();
    return ms > 0 ? (ms + 999) / 1000 : 0;
}

gint64
guess_count(Store *store, Guess *guess, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 wait = transaction != NULL ? guess_wait(store, guess, error) : -1;
    if (wait != 0)
        return wait;

    text_new_id(guess->id);
    g_autofree char *name_hash = token_hash(guess->name);
    gboolean counted =
        store_execute(store, "DELETE FROM password_attempts WHERE at <= $1", STORE_ARGS(window_start(guess)),
                      error) &&
        store_execute(store, "INSERT INTO password_attempts VALUES ($1, $2, $3, $4, $5)",
                      STORE_ARGS(guess->id, name_hash, guess->address, store_now(), guess->browser), error) &&
        store_commit(transaction, error);
    return counted ? 0 : -1;
}

gboolean
guess_uncount(Store *store, const Guess *guess, GError **error)
{
    return store_execute(store, "DELETE FROM password_attempts WHERE id = $1", STORE_ARGS(guess->id), error);
}

gboolean
guesses_forgive(Store *store, const char *name, GError **error)
{
    g_autofree char *name_hash = token_hash(name);
    return store_execute(store, "DELETE FROM password_attempts WHERE name_hash = $1", STORE_ARGS(name_hash),
                         error);
}
