/* Words that may stand for one another. Each function gives char *, or NULL if there are none. Thread-safe.
 */
#pragma once

#include <glib.h>

/* For a noun in the singular, in the names of tables and columns: "client" for "customer". */
const GPtrArray *word_synonyms(const char *word);

/* How a folded phrase may be stored as a value: "germany" for "german". */
const GPtrArray *value_aliases(const char *phrase);

/* The plain form of an irregular verb: "keep" for "kept". Any other word is returned as it is. */
const char *verb_plain_form(const char *word);

/* The two letters of a folded country or nationality, or of a US state; or NULL. */
const char *place_code(const char *phrase, gboolean is_state);
