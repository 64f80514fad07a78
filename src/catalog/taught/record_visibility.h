/* Which records a user may read: those that tell of nothing which is hidden from them. */
#pragma once

#include "catalog/catalog.h"
#include "knowledge/notes.h"

typedef struct RecordVisibility RecordVisibility;

/*
 * For whoever opened `source`. An administrator with no role is told what is hidden anyway, and so sees all.
 */
RecordVisibility *record_visibility_new(Source *source, const char *user, gboolean is_admin,
                                        Deadline deadline, GError **error);
void record_visibility_free(RecordVisibility *visibility);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordVisibility, record_visibility_free)

/* It serves any version of a record, and a suggestion with its evidence. */
gboolean record_is_visible(const RecordVisibility *visibility, const Record *record);

/* Whether the source has a term of this name that the user does not know of. */
gboolean record_visibility_hides_term(const RecordVisibility *visibility, const char *name);

gboolean record_visibility_is_full(const RecordVisibility *visibility);

/* The user's registry, borrowed. */
Registry *record_visibility_registry(const RecordVisibility *visibility);

/* The tables that the user knows to exist: with full sight, the hidden ones too. */
const Schema *record_visibility_schema(const RecordVisibility *visibility);

/* What the source's schema_file says, with what it hides. Show nothing of it that is not visible. */
Notes *record_visibility_read_file(const RecordVisibility *visibility);
