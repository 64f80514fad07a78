/*
 * The tokens that a user with a budget has spent on a day. Tokens are set aside before a call and settled
 * after it, each in one statement, so all threads and machines see each other's calls under way.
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

/* Takes the hold if anything is left of `budget`. A day's first starts from what its runs have recorded. */
TokenBudgetState token_budget_hold(Store *store, const Hold *hold, gint64 budget, GError **error);

/* Ends a hold that was taken, and adds what was really spent. */
gboolean token_budget_settle(Store *store, const Hold *hold, gint64 spent, GError **error);

/* Or -1. */
gint64 token_budget_spent(Store *store, const char *user, gint64 day, GError **error);

/* Deletes the days before `day`. */
gboolean token_budget_expire(Store *store, gint64 day, GError **error);
