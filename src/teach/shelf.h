/* A source's stored records and suggestions at one moment, and which of them a teacher may read. */
#pragma once

#include "catalog/taught/record_visibility.h"
#include "teach/teach.h"

typedef struct {
    const Teacher *teacher;
    const char *source;
    Registry *registry; /* the teacher's, borrowed */
    RecordVisibility *visibility;
    GPtrArray *records; /* Record: in every state, the oldest change first. Show none that is not visible */
    GHashTable *by_id;  /* private */
    GHashTable *by_identity; /* private */
} Shelf;

/* `teacher` must outlive it. */
Shelf *shelf_open(const Teacher *teacher, GError **error);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

/* Fails with ERROR_NOT_FOUND, also for one that the teacher may not read. */
const Record *shelf_get(const Shelf *shelf, const char *id, GError **error);

/*
 * The stored one, visible or not, with the same identity; or NULL. Failing an active one, it is one that was
 * deleted, or that was imported under this name and then renamed.
 */
const Record *shelf_find(const Shelf *shelf, const Record *like);

/* A new array that borrows the Records in `state` which the teacher may read. */
GPtrArray *shelf_list(const Shelf *shelf, RecordState state);

/*
 * A new Record that says what there would be once `suggestion` is accepted. It has the id of the one that it
 * changes.
 */
Record *shelf_as_accepted(const Shelf *shelf, const Record *suggestion);
