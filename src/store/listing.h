/* Paging for lists that are sorted by time and then by id, both descending. */
#pragma once

#include "store/shape.h"

/* Where a page starts. */
typedef struct {
    gint64 time;
    const char *id;
} ListCursor;

/* `after` is a page's `next`, or NULL for the start. The cursor borrows from it. */
gboolean listing_read_cursor(const char *after, ListCursor *cursor, GError **error);

/*
 * A page, as {`name`: […], next}, from up to `limit` + 1 `items`, which it takes. `time` names the member
 * they sort by.
 */
json_object *listing_page(json_object *items, const char *name, const char *time, guint limit);
