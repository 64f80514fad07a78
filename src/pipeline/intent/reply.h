/* Replies that need no query. Each concludes the run. */
#pragma once

#include "pipeline/run.h"

void reply_to_small_talk(Run *run);
void reply_with_help(Run *run);

/* Leaves the run as it is if the question turns out to be about the data after all. */
void reply_about_schema(Run *run);
