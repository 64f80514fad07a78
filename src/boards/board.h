/*
 * A board as one user sees it now: each of its pins is run afresh, with that user's rights and no model.
 * store/boards/boards.h lists and changes boards.
 */
#pragma once

#include "pipeline/pipeline.h"

/* All zeros gives the whole board with its saved filters. */
typedef struct {
    json_object *filters;           /* see filters.h; each takes the place of a saved one */
    gboolean ignores_saved_filters; /* only `filters` hold */
    const char *only_pin;           /* an id: the other pins are left out */
    /*
     * If set, a pin that takes more seconds than this is `pending`: it has no `answer` and no `failure`, but
     * may have its `query`. From then on it is pending at once, as one that reads a large table is from the
     * start, until a run with no patience set finds it quick under the same filters.
     */
    double patience;
} BoardOptions;

/*
 * The board as GET /api/v1/boards/ID gives it, for the caller to free: its `title`, the `filters` that hold,
 * and its `pins`, each with a `title` and an `answer` or a `failure`. It holds nothing that is hidden from
 * the user. `asker` gives the user, the deadline and the time zone. `options` may be NULL.
 *
 * Fails with ERROR_NOT_FOUND unless the user owns the board or is among its readers.
 */
json_object *board_open(Services *services, Question asker, const char *id, const BoardOptions *options,
                        GError **error);

/* The filters that hold on a stored `board` for this user, or ERROR_FORBIDDEN if a saved one is hidden from
 * them. */
json_object *board_filters(Services *services, Question asker, json_object *board,
                           const BoardOptions *options, GError **error);
