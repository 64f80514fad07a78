/*
 * A footprint says what something was made from, and under which rights. It is stored beside that thing, and
 * rights.h later holds it against the rights of the day. It quotes row filters, so it is never shown.
 *
 *   {login, default_login, tables: [{schema, name, columns, filter, key_sets}]}
 *
 * `schema` is there only if the name needs it, and `key_sets` are those of visible_rows.h. A footprint is
 * passed as JSON text, where NULL stands for one that has no tables.
 */
#pragma once

#include "pipeline/rights/source_view.h"

/* Stands in where none was taken, as for what an older Rowsay stored. */
#define FOOTPRINT_UNKNOWN "unknown"

/* An answer has two, so that losing a table which was only considered does not cost it its rows. */
typedef struct {
    char *result;     /* of the SQL, the rows and the text */
    char *provenance; /* of the linked schema, the other candidates, the prompts and the suggestions */
} Footprints;

void footprints_clear(Footprints *footprints);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Footprints, footprints_clear)

/* What an answer is made of. Each may be NULL. */
typedef struct {
    const char *sql;
    const char *text;
    json_object *provenance; /* with `schema`, `candidates`, `choices`, `suggestions` and `strategy` */
} AnswerParts;

/* Takes them now. Where memberships or row security decide what is visible, it queries the source. */
Footprints footprints_take(const SourceView *view, const AnswerParts *parts);

/* The same for SQL alone. */
char *footprint_take(const SourceView *view, const char *sql);

/*
 * For FOOTPRINT_UNKNOWN: the ones that a user with no restriction would have left. They are FOOTPRINT_UNKNOWN
 * again if the SQL no longer fits `unrestricted`.
 */
Footprints footprints_assume(const SourceView *view, const SqlScope *unrestricted, const AnswerParts *parts);

/* Whether it can cease to hold while the settings and the schema stay as they are. Parses nothing. */
gboolean footprint_has_key_sets(const char *footprint);
