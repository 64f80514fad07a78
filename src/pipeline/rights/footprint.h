/*
 * A footprint lists the tables, columns and row filters that an answer, a pin or a link was made from. It is
 * stored with that thing, and rights.h later compares it with what the reader may see by then. It quotes row
 * filters, so it is never shown.
 *
 *   {login, default_login, tables: [{schema, name, columns, filter, key_sets}]}
 *
 * `schema` is there only if the name needs it, and `key_sets` are those of visible_rows.h. A footprint is
 * passed as JSON text, where NULL stands for one that has no tables.
 */
#pragma once

#include "pipeline/rights/source_view.h"

/* Stands in for a footprint that was never taken, as in what an older Rowsay stored. */
#define FOOTPRINT_UNKNOWN "unknown"

/*
 * An answer has two footprints, so that if a table which was only considered becomes hidden, the rows are
 * still shown.
 */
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
    json_object *why;        /* whose `queries` the text draws on too */
    const GPtrArray *linked; /* Table: for a run that has just ended, whose `schema` is only raw text */
} AnswerParts;

/*
 * Records the footprints of an answer. Where memberships or row security decide what is visible, it queries
 * the source.
 */
Footprints footprints_take(const SourceView *view, const AnswerParts *parts);

/* The same for SQL alone. */
char *footprint_take(const SourceView *view, const char *sql);

/*
 * Replaces FOOTPRINT_UNKNOWN by the footprints that a user with no restriction would have left. They are
 * FOOTPRINT_UNKNOWN again if the guard no longer admits the SQL in `unrestricted`.
 */
Footprints footprints_assume(const SourceView *view, const SqlScope *unrestricted, const AnswerParts *parts);

/*
 * Whether the footprint rests on data, such as memberships, and so can lapse while the settings and the
 * schema stay the same. It is cheap: it parses nothing.
 */
gboolean footprint_has_key_sets(const char *footprint);
