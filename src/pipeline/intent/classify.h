#pragma once

#include "pipeline/run.h"

/* What kind of message `question` is, by its wording. In doubt it is a data question. */
Intent intent_classify(const char *question, gboolean in_conversation);
