/* An error of Rowsay's may say when it is worth trying again. That stays with it when it is copied. */
#pragma once

#include "base/error.h"

/* Marks the error that was just set, unless `error` is NULL. Gives FALSE. */
gboolean fail_for_seconds(GError **error, guint seconds);

/* 0 if it does not say. */
guint error_retry_after(const GError *error);
