#pragma once

#include "pipeline/run.h"

/* Validates `question`, which must outlive `request`. Clear the request whether or not this succeeds. */
gboolean request_read(Request *request, const Question *question, const Settings *settings, GError **error);

void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)
