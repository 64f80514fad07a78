#include "store/accounts/login_throttle.h"

#include <math.h>

#include "store/accounts/token.h"

#define NAMES_PER_ADDRESS 10 /* a whole office may share one */
#define ADDRESSES_PER_NAME 10
#define TRIES_UNDER_ATTACK 3 /* for each new address, while others are guessing at the name */
#define DOUBLINGS 6          /* from the first pause to one of a whole window */

/* Wrong tries within the window. */
typedef struct {
    gint64 count;
    gint64 newest;
} Failures;

typedef enum { BY_BROWSER, BY_NAME_AND_ADDRESS, BY_ADDRESS, BY_NAME, GROUPINGS } ThrottleScope;

static gint64
window_start(const LoginAttempt *attempt)
{
    return store_now() - (gint64)(attempt->window * 1000);
}

#define TALLY(condition) "COUNT(*) FILTER (WHERE " condition "), MAX(at) FILTER (WHERE " condition ")"

static gboolean
count_failures(Store *store, const LoginAttempt *attempt, Failures failures[GROUPINGS], GError **error)
{
    /* clang-format off */
    static const char sql[] =
        "SELECT " TALLY("name_hash = $1 AND browser = $3") ", "
                  TALLY("browser IS NULL AND name_hash = $1 AND COALESCE(address, '') = COALESCE($2, '')") ", "
                  TALLY("browser IS NULL AND address = $2") ", "
                  TALLY("browser IS NULL AND name_hash = $1")
        " FROM password_attempts WHERE (name_hash = $1 OR address = $2) AND at > $4";
    /* clang-format on */
    g_autofree char *name_hash = token_hash(attempt->name);
    g_autoptr(StoreRows) rows = store_query(
        store, sql, STORE_ARGS(name_hash, attempt->address, attempt->browser, window_start(attempt)), error);
    if (rows == NULL)
        return FALSE;
    store_next(rows);
    for (guint i = 0; i < GROUPINGS; i++)
        failures[i] = (Failures){ store_int(rows, 2 * i), store_int(rows, 2 * i + 1) };
    return TRUE;
}

/* Past the `allowed` failures each one brings a pause, which doubles until it is a whole window. */
static gint64
pause_end(const LoginAttempt *attempt, Failures failures, gint64 allowed)
{
    if (failures.count < allowed)
        return 0;
    int halvings = DOUBLINGS - (int)MIN(failures.count - allowed, DOUBLINGS);
    return failures.newest + (gint64)ldexp(attempt->window * 1000, -halvings);
}

static gint64
next_try_at(const LoginAttempt *attempt, const Failures failures[GROUPINGS])
{
    gint64 attempts = attempt->attempts;
    if (attempt->browser != NULL)
        return pause_end(attempt, failures[BY_BROWSER], attempts);

    Failures own = failures[BY_NAME_AND_ADDRESS];
    gint64 at = MAX(pause_end(attempt, own, attempts),
                    pause_end(attempt, failures[BY_ADDRESS], attempts * NAMES_PER_ADDRESS));
    if (attempt->address_is_known)
        return at;
    /*
     * Stop this address for a whole window, or an attacker with a few addresses could use up the tries that
     * all new addresses share.
     */
    if (failures[BY_NAME].count - own.count >= attempts && own.count >= TRIES_UNDER_ATTACK)
        return own.newest + (gint64)(attempt->window * 1000);
    return MAX(at, pause_end(attempt, failures[BY_NAME], attempts * ADDRESSES_PER_NAME));
}

gint64
login_throttle_wait(Store *store, const LoginAttempt *attempt, GError **error)
{
    Failures failures[GROUPINGS];
    if (!count_failures(store, attempt, failures, error))
        return -1;
    gint64 ms = next_try_at(attempt, failures) - store_now();
    return ms > 0 ? (ms + 999) / 1000 : 0;
}

gint64
login_throttle_count(Store *store, LoginAttempt *attempt, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    gint64 wait = transaction != NULL ? login_throttle_wait(store, attempt, error) : -1;
    if (wait != 0)
        return wait;

    text_new_id(attempt->id);
    g_autofree char *name_hash = token_hash(attempt->name);
    gboolean counted =
        store_execute(store, "DELETE FROM password_attempts WHERE at <= $1",
                      STORE_ARGS(window_start(attempt)), error) &&
        store_execute(store, "INSERT INTO password_attempts VALUES ($1, $2, $3, $4, $5)",
                      STORE_ARGS(attempt->id, name_hash, attempt->address, store_now(), attempt->browser),
                      error) &&
        store_commit(transaction, error);
    return counted ? 0 : -1;
}

gboolean
login_throttle_uncount(Store *store, const LoginAttempt *attempt, GError **error)
{
    return store_execute(store, "DELETE FROM password_attempts WHERE id = $1", STORE_ARGS(attempt->id),
                         error);
}

gboolean
login_throttle_reset(Store *store, const char *name, GError **error)
{
    g_autofree char *name_hash = token_hash(name);
    return store_execute(store, "DELETE FROM password_attempts WHERE name_hash = $1", STORE_ARGS(name_hash),
                         error);
}
