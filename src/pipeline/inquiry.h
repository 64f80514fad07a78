#pragma once

#include "pipeline/run.h"

/* Validates `question`, which must outlive `inquiry`. Clear the inquiry whether or not this succeeds. */
gboolean inquiry_read(Inquiry *inquiry, const Question *question, const Settings *settings, GError **error);

void inquiry_clear(Inquiry *inquiry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquiry, inquiry_clear)
