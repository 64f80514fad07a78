/* Words for a question that is declined: what was not understood, and what was. They live in the arena. */
#pragma once

#include "planner/tag/tag.h"

/* The runs of words that no item holds, as char *. */
List unknown_words(const Tagging *tagging);

const char *name_unknown_words(Arena *arena, List words);

/* "I understood “orders” and “Spain” (country)." NULL if no name, value or period was found. */
const char *name_known_words(const Tagging *tagging);

/* The words, as char *, for which it has nothing better than a guess at a stored value. */
List guessed_words(const Tagging *tagging);
