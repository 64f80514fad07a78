/* Lists that go by a time and then an id, both falling, a page at a time. */
#pragma once

#include "store/shape.h"

/* Where a page starts. */
typedef struct {
    gint64 time;
    const char *id;
} ListCursor;

/* `after` is a page's `next`, or NULL for the start. The cursor borrows from it. */
gboolean listing_read_cursor(const char *after, ListCursor *cursor, GError **error);

/* {`name`: […], next}, from up to `limit` + 1 `items`, which it takes; their member `time` gives the order.
 */
json_object *listing_page(json_object *items, const char *name, const char *time, guint limit);
