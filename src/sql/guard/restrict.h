/*
 * The guard's last step: writes the statement out, with each reference to a restricted table replaced by a
 * derived table of its visible rows and columns. The engine then resolves `*`, whole rows, USING and NATURAL
 * against what is left. Unlike a leading WITH, this does not depend on how an engine scopes names.
 */
#pragma once

#include "sql/guard/inspection.h"

/* The text to run, for the caller to free. */
char *restrict_render(const Inspection *inspection);
