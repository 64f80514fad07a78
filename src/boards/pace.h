/*
 * Remembers which of a board's queries are too slow for its page. One that is started only to be cancelled
 * costs the database, and holds the page up.
 */
#pragma once

#include "pipeline/services.h"
#include "shm/cache.h"

typedef struct {
    Shm *shm;
    CacheKey slow;  /* under any filters */
    CacheKey quick; /* under these filters, since a narrow one says nothing of a wide one */
    gboolean is_filtered;
} Pace;

/*
 * `subject` is a pin's id or a filter's key, and `filters` are a pin's `filtered_by`, or NULL. Users who see
 * all of the source share what is known of it.
 */
Pace pace_of(const Services *services, User user, const char *source, const char *subject,
             json_object *filters);

gboolean pace_was_slow(const Pace *pace);
gboolean pace_was_quick(const Pace *pace);

void pace_note_slow(const Pace *pace, double kept_seconds);
void pace_note_quick(const Pace *pace, double kept_seconds);
