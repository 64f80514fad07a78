/* The end of the search for SQL. */
#pragma once

#include "pipeline/run.h"

/* Ends the search: picks and grades the winner, or concludes the run with why there is none. */
gboolean choose_winner(Run *run, GError **error);
