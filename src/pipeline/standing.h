/*
 * An answer's standing is how far its query can be trusted: {origin, grade, notes}. It is stored as JSON text
 * beside the SQL of runs, turns, pins and links, so that whatever is made of an answer says the same. Its
 * notes are only those about the query, and quote no stored value that the SQL or the question does not.
 */
#pragma once

#include "pipeline/run.h"

/* `notes` holds char *. */
json_object *standing_new(Origin origin, Grade grade, const GPtrArray *notes);

/* NULL if `text` is, as for SQL that a user typed. */
json_object *standing_parse(const char *text);

/* Makes it the run's, and adds its notes to the run's. Takes `standing`, which may be NULL. */
void standing_take(Run *run, json_object *standing);

/* Who wrote the winner's query, even if it now comes from a pin or a link. */
Origin standing_author(const Run *run);

/*
 * The standing for a user's edit of a query: that of a best attempt keeps its grade and its notes, and any
 * other has none. Takes NULL. The caller frees it.
 */
char *standing_doubts(const char *text);
