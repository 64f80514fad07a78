/* The queries that show what a record does. */
#pragma once

#include "knowledge/record.h"
#include "semantic/compile.h"

#define PREVIEW_ROWS 10

/* It lives in the context's arena. */
typedef struct {
    const char *caption;
    const char *sql;
    const Query *query; /* NULL where there is only SQL */
} Preview;

/* The Term that a record is about, or NULL. */
const Term *record_term(const Registry *registry, const Record *record);

/* The ForeignKey that a key's record states, or NULL. */
const ForeignKey *record_key(const Registry *registry, const Record *record);

/*
 * Previews, perhaps none, of a record that fits the context's registry. It fails if the first does not
 * compile.
 */
gboolean record_previews(QueryContext *context, const Record *record, List *previews, GError **error);
