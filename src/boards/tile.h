/* A pin made ready for one user: checked against their rights, and narrowed by its board's filters. */
#pragma once

#include "pipeline/pipeline.h"
#include "pipeline/rights/rights.h"

#define TILE_RUN_KIND "askPinned"

typedef struct Tile Tile;

/*
 * `pin` is as store/boards/pins.h gives it, and must outlive the tile. `asker` gives the user, the deadline
 * and the time zone. `filters` are as in filters.h, or NULL.
 *
 * Whether or not it succeeds, `pin` is left fit for that user to see. It gains `filtered_by` and
 * `not_filtered`, and has a `title`. A reader from whom it names or quotes something hidden gets
 * ERROR_FORBIDDEN, and neither its words nor its SQL.
 */
Tile *tile_open(Services *services, Question asker, json_object *pin, gboolean is_owner, json_object *filters,
                GError **error);
void tile_free(Tile *tile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tile, tile_free)

/* What to give pipeline_ask(). It lives as long as the tile. */
const Question *tile_question(const Tile *tile);

/* Its query before any filter, for the caller to free; NULL if it has only SQL. */
json_object *tile_query(const Tile *tile);

/* About how many rows the largest of its tables has; 0 if that is not known. */
gint64 tile_largest_table(const Tile *tile);

/* What to give chat_ask(). If it was filtered, it mostly has no words, so that the turn is named after its
 * query. */
Question tile_first_turn(const Tile *tile);

/* Opens it and answers it, with no model. */
Answer *tile_ask(Services *services, Question asker, json_object *pin, gboolean is_owner,
                 json_object *filters, GError **error);

/* Makes a pin that will not be run fit to be shown, with no check of rights: so without its SQL. */
void tile_leave_closed(json_object *pin, gboolean is_owner);

/* Makes the user's own pin fit to be shown. `rights` are as for rights_show_saved(). Takes NULL. */
json_object *tile_show_own(Rights *rights, json_object *pin);
