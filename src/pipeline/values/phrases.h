/* The runs of a question's words to look for in the database, as values that the index may lack. */
#pragma once

#include "planner/doubts.h"

/* The lists hold char * in the question's arena. `doubts` has one for each of its words. */

/* The runs that hold a word in doubt, the shortest first. */
List phrases_in_doubt(const Utterance *question, const Doubt *doubts);

/* Whether each word in doubt is in a found value of several words. "Jordan" alone may be a country. */
gboolean phrases_are_full_names(const Utterance *question, const Doubt *doubts, const LookedUp *found);

/* The longest runs of unknown words, with their capitalised neighbours, which `found` does not explain. */
List phrases_unexplained(const Utterance *question, const Doubt *doubts, const LookedUp *found);
