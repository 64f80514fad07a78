/* The one way to call a chat model for a user: within that user's tokens for the day. */
#pragma once

#include "pipeline/services.h"

/*
 * As model_call_all(). While the user's other calls may take what is left, it waits for them. So the budget
 * is passed by one set of calls at most.
 *
 * If it fails, no call was made: with ERROR_RATE_LIMITED once the budget is spent, and otherwise because the
 * store failed or the wait was cut short.
 */
gboolean budget_call_all(Services *services, User user, ModelCall *const *calls, gsize count,
                         Deadline deadline, GError **error);
