/* Checks the words whose meaning depends on what the whole question turned out to ask. */
#pragma once

#include "planner/interpret.h"

/* FALSE if the reading, which has been resolved, takes such a word in a sense that it cannot have there. */
gboolean reading_makes_sense(const Reading *reading, const Question *question);

/* Whether it adds up, or ranks by, a balance or a stock that is recorded anew for each of many days. */
gboolean reading_mixes_snapshots(const Reading *reading);
