#include "store/runs/token_budget.h"

#include "store/owner.h"

/* In each of these, $1 is the day and $2 the owner. */
#define SPENT                                                                                                \
    "COALESCE((SELECT spent FROM ledger WHERE day = $1 AND owner = $2),"                                     \
    " (SELECT sum(tokens) FROM user_totals WHERE hour >= $1 * 24 AND owner = $2), 0)"
#define HELD "CASE WHEN l.held_until < $3 THEN 0 ELSE l.held END" /* and $3 the time */

/*
 * A check that only reads, so that callers who must wait or are refused do not hold up the store's writers.
 */
static TokenBudgetState
read_state(Store *store, const Hold *hold, gint64 budget, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT " SPENT ", (SELECT " HELD " FROM ledger AS l WHERE day = $1 AND owner = $2)",
        STORE_ARGS(hold->day, store_owner(hold->user), store_now()), error);
    if (rows == NULL || !store_next(rows))
        return TOKEN_BUDGET_FAILED;
    if (store_int(rows, 0) >= budget)
        return TOKEN_BUDGET_SPENT;
    return store_int(rows, 0) + store_int(rows, 1) >= budget ? TOKEN_BUDGET_TIED_UP : TOKEN_BUDGET_HELD;
}

TokenBudgetState
token_budget_hold(Store *store, const Hold *hold, gint64 budget, GError **error)
{
    TokenBudgetState state = read_state(store, hold, budget, error);
    if (state != TOKEN_BUDGET_HELD)
        return state;
    gint64 taken = store_change(
        store,
        "INSERT INTO ledger AS l VALUES ($1, $2, " SPENT ", $4, $5) ON CONFLICT (day, owner) DO UPDATE"
        " SET held = " HELD " + $4, held_until = CASE WHEN l.held_until > $5 THEN l.held_until ELSE $5 END"
        " WHERE l.spent + " HELD " < $6",
        STORE_ARGS(hold->day, store_owner(hold->user), store_now(), hold->tokens, hold->until, budget),
        error);
    if (taken < 0)
        return TOKEN_BUDGET_FAILED;
    return taken > 0 ? TOKEN_BUDGET_HELD : TOKEN_BUDGET_TIED_UP;
}

gboolean
token_budget_release(Store *store, const Hold *hold, gint64 spent, GError **error)
{
    return store_execute(
        store,
        "UPDATE ledger SET spent = spent + $3,"
        " held = CASE WHEN held > $4 THEN held - $4 ELSE 0 END WHERE day = $1 AND owner = $2",
        STORE_ARGS(hold->day, store_owner(hold->user), spent, hold->tokens), error);
}

gint64
token_budget_spent(Store *store, const char *user, gint64 day, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT " SPENT, STORE_ARGS(day, store_owner(user)), error);
    return rows != NULL && store_next(rows) ? store_int(rows, 0) : -1;
}

gboolean
token_budget_expire(Store *store, gint64 day, GError **error)
{
    return store_execute(store, "DELETE FROM ledger WHERE day < $1", STORE_ARGS(day), error);
}
