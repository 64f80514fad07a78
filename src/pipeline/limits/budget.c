#include "pipeline/limits/budget.h"

#include "base/error.h"
#include "model/sizes.h"
#include "pipeline/limits/limits.h"
#include "store/runs/token_budget.h"

#define FIRST_PAUSE_SECONDS 0.02
#define LONGEST_PAUSE_SECONDS 0.5
#define HOLD_MARGIN_SECONDS 5

static gboolean
refuse(guint budget, gint64 day, GError **error)
{
    guint seconds = (guint)MAX(1, (day + 1) * (DAY_MS / 1000) - store_now() / 1000);
    guint minutes = (seconds + 59) / 60;
    g_autofree char *grouped = text_of_count(budget);
    g_set_error(error, ROWSAY_ERROR, ERROR_RATE_LIMITED,
                "you have used your %s model tokens for today (tokens_per_day); "
                "they start again at 00:00 UTC, in %u h %u min",
                grouped, minutes / 60, minutes % 60);
    return fail_for_seconds(error, seconds);
}

static Hold
hold_for(const ModelClient *client, User user, ModelCall *const *calls, gsize count, Deadline deadline)
{
    gint64 tokens = 0;
    double seconds = 0;
    for (gsize i = 0; i < count; i++) {
        const ModelCall *call = calls[i];
        tokens += model_estimate_prompt(call) + model_sizes(client, call->model).reply;
        seconds = MAX(seconds, call->model->timeout);
    }
    gint64 now = store_now();
    seconds = MIN(seconds, deadline_seconds_left(deadline)) + HOLD_MARGIN_SECONDS;
    return (Hold){ user.name, now / DAY_MS, tokens, now + (gint64)(seconds * 1000) };
}

static gboolean
wait_for_others(Deadline deadline, guint attempt, GError **error)
{
    WaitResult result =
        deadline_sleep(deadline, backoff_seconds(attempt, FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS));
    if (result == WAIT_CANCELLED)
        return fail_cancelled(error);
    return result == WAIT_READY ||
           fail_with(error, ERROR_BUSY,
                     "your other questions may need the rest of today's tokens (tokens_per_day); "
                     "try again when they have ended");
}

/*
 * Replaces the reservation by what was really spent. A failure is only logged, since the calls have been
 * made.
 */
static void
record_spending(Store *store, const Hold *hold, ModelCall *const *calls, gsize count)
{
    gint64 spent = 0;
    for (gsize i = 0; i < count; i++)
        spent += (gint64)calls[i]->tokens_in + calls[i]->tokens_out;
    g_autoptr(GError) error = NULL;
    if (!token_budget_release(store, hold, spent, &error))
        log_error("%" G_GINT64_FORMAT " tokens were left out of a budget: %s", spent, error->message);
}

gboolean
budget_call_all(Services *services, User user, ModelCall *const *calls, gsize count, Deadline deadline,
                GError **error)
{
    guint budget = limits_of(services->settings, user).tokens_per_day;
    if (budget == 0 || count == 0) {
        model_call_all(services->models, calls, count, deadline);
        return TRUE;
    }
    for (guint attempt = 1;; attempt++) {
        Hold hold = hold_for(services->models, user, calls, count, deadline);
        switch (token_budget_hold(services->store, &hold, budget, error)) {
        case TOKEN_BUDGET_HELD:
            model_call_all(services->models, calls, count, deadline);
            record_spending(services->store, &hold, calls, count);
            return TRUE;
        case TOKEN_BUDGET_TIED_UP:
            if (!wait_for_others(deadline, attempt, error))
                return FALSE;
            break;
        case TOKEN_BUDGET_SPENT:
            return refuse(budget, hold.day, error);
        case TOKEN_BUDGET_FAILED:
            return FALSE;
        }
    }
}
