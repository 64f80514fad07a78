/*
 * The places along an axis of times or steps: one for each period or step from the first to the last, whether
 * or not the result has a row for it.
 */
#pragma once

#include "present/chart/variable.h"

/* Sets the `months` or `step` of a time or a step, if its values lie evenly. */
void slots_find(Variable *variable);

/* Has periods know the days that were asked for, and in a whole result reach over all of those that are past.
 */
void slots_fit_days(Variable *variable, const Display *display);

/* "so far" or "in part" for a period that the figures do not cover fully; else NULL. */
const char *slot_shortfall(const Variable *variable, double value);

/* 0 for moments, and for a variable that has no order. It may be far more than can be drawn. */
double slots_count(const Variable *variable);

/* Counted from 0. */
guint slot_of(const Variable *variable, double value);
double slot_value(const Variable *variable, guint slot);

/* What a row with this value would show. The caller frees it. */
char *slot_text(const Variable *variable, double value);
