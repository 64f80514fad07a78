/*
 * The tokens that a user with a budget has spent on a day. Before a call, a Hold reserves the most that it
 * can use, and afterwards that is replaced by what it did use. Each is one statement, so all threads and
 * machines see each other's calls under way.
 */
#pragma once

#include "store/runs/user_totals.h"

typedef struct {
    const char *user;
    gint64 day;    /* a time, divided by DAY_MS */
    gint64 tokens; /* the most that the calls can take */
    gint64 until;  /* the time by which they will have ended */
} Hold;

typedef enum {
    TOKEN_BUDGET_FAILED,
    TOKEN_BUDGET_HELD,
    TOKEN_BUDGET_TIED_UP, /* calls under way may take what is left */
    TOKEN_BUDGET_SPENT,
} TokenBudgetState;

/*
 * Takes the hold if anything is left of `budget`. A day's count starts from the tokens in that day's recorded
 * runs.
 */
TokenBudgetState token_budget_hold(Store *store, const Hold *hold, gint64 budget, GError **error);

/* Ends a hold that was taken, and adds what was really spent. */
gboolean token_budget_release(Store *store, const Hold *hold, gint64 spent, GError **error);

/* The tokens that the user has spent on `day`, or -1 on an error. */
gint64 token_budget_spent(Store *store, const char *user, gint64 day, GError **error);

/* Deletes the days before `day`. */
gboolean token_budget_expire(Store *store, gint64 day, GError **error);
