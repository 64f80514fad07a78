/* The rows that hold a source's records, and their history. knowledge/stored.h makes Records of them. */
#pragma once

#include "store/store.h"

/* Its texts are borrowed. */
typedef struct {
    const char *id;
    const char *kind;
    const char *subject;
    const char *fields; /* JSON */
    const char *state;
    const char *origin;
    const char *evidence;
    const char *imported; /* JSON, or NULL */
    gint64 version;
    const char *author;
    gint64 changed_at;
} KnowledgeRow;

/* Those in one `state`, or with NULL all; the oldest change first. */
StoreRows *knowledge_rows(Store *store, const char *source, const char *state, GError **error);

/* The versions of one, the newest first. */
StoreRows *knowledge_versions(Store *store, const char *source, const char *id, GError **error);

/* The current row of either. */
KnowledgeRow knowledge_row(const StoreRows *rows);

/*
 * Writes a version, in the caller's transaction. It is ERROR_CONFLICT unless that follows the stored one, or
 * if another row that is not deleted has the `identity`.
 */
gboolean knowledge_write(Store *store, const char *source, const char *identity, const KnowledgeRow *row,
                         GError **error);

/* Changes only what an import is remembered to have said. That makes no version. */
gboolean knowledge_note_import(Store *store, const char *id, const char *imported, GError **error);

/* Gives the source a new revision. */
gboolean knowledge_revise(Store *store, const char *source, GError **error);

/* A text that differs after each knowledge_revise(); empty before the first. */
char *knowledge_revision(Store *store, const char *source, GError **error);
