#pragma once

#include "pipeline/run.h"

/* Whether the question leans on the turn before it ("and in the south?"), rather than standing alone. */
gboolean follows_up(const Run *run);
