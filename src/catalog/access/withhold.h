/* Takes out of a role's registry what people wrote that would tell of something hidden from it. */
#pragma once

#include "catalog/access/secrets.h"
#include "knowledge/record.h"

/* `whole` is the source's own registry. `hidden` holds the names, as char *, of what the role lacks. */
void withhold_knowledge(Registry *registry, const Registry *whole, const GPtrArray *hidden,
                        gboolean spares_terms);

/*
 * The stricter test for what comes from a question. That was typed by someone who may see other rows, and in
 * any letter case, and its SQL, which reads `tables`, may pick those rows by any value.
 */
gboolean learned_is_withheld(const Secrets *secrets, const char *words, const char *sql,
                             const GPtrArray *tables);

/* Whether any of its words or values would be taken out. */
gboolean record_is_withheld(const Secrets *secrets, const Record *record);
