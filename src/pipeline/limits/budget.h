/*
 * The only way to call a chat model on a user's behalf. It keeps the calls within that user's tokens for the
 * day.
 */
#pragma once

#include "pipeline/services.h"

/*
 * As model_call_all(), but first reserves the tokens that the calls may use. If the user's other calls have
 * reserved what is left, it waits for them, so the budget is exceeded by one set of calls at most, and
 * by replies whose limit was raised.
 *
 * If it fails, no call was made. The error is ERROR_RATE_LIMITED if the budget is spent; otherwise the store
 * failed or the wait was cut short.
 */
gboolean budget_call_all(Services *services, User user, ModelCall *const *calls, gsize count,
                         Deadline deadline, GError **error);
