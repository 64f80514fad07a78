/* The values that were looked up in the database for one question, because the index may lack them. */
#pragma once

#include "sql/schema.h"

typedef struct LookedUp LookedUp;

LookedUp *looked_up_new(void);
void looked_up_free(LookedUp *found);

/* Notes that `column` holds `value`. With a `part`, that the value is a name which has those words. */
void looked_up_add(LookedUp *found, const Column *column, const char *value, const char *part);

/* Notes that `table` was not searched to its end. */
void looked_up_add_unfinished(LookedUp *found, const Table *table);

/* Each gives ValueMatches, or NULL if there are none. `found` may be NULL. */
const GArray *looked_up_values(const LookedUp *found, const char *phrase);
const GArray *looked_up_names_with(const LookedUp *found, const char *part);

/* Those Tables. */
const GPtrArray *looked_up_unfinished(const LookedUp *found);
