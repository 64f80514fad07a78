/*
 * Suggests what a newcomer to a source would take for granted, from its names and its profile alone: revenue
 * from prices and quantities, the time between two events, what is late. Each Record says what it rests on.
 */
#pragma once

#include "catalog/catalog.h"
#include "knowledge/import/import.h"

/*
 * It needs the value index, and says so in a note if there is none. It passes over names that are taught
 * already, or that `harvest` has. `source` may be NULL; else it is asked for one average for each duration,
 * to choose its unit.
 */
void obvious_suggest(Source *source, Registry *registry, Deadline deadline, Harvest *harvest);
