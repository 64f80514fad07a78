/*
 * The questions on boards, with the SQL that answered them. A pin belongs to the owner of its board. As JSON,
 * which the caller frees, one is {id, board_id, source, question, given_title, sql, view, size, keeps_period,
 * created_at, footprint, meaning, standing}.
 */
#pragma once

#include "store/boards/boards.h"

#define PINS_MAX 100 /* on each board */

/* What a pin or a shared link keeps of an answer. */
typedef struct {
    const char *source;
    const char *question;
    const char *sql;
    const char *footprint; /* never to be shown; may be NULL */
    const char *meaning;   /* likewise; see pipeline/saved.h */
    const char *standing;  /* see pipeline/standing.h; may be NULL */
} SavedQuery;

/* Where and how a pin is shown. What is NULL or 0 stays as it is, and "" takes a text away. */
typedef struct {
    const char *board_id;
    const char *title;
    const char *view;
    const char *size;
    gint64 position; /* from 1; past the end is the end */
    const gboolean *keeps_period;
} PinChange;

/*
 * Adds it at the end of its board, which unless `change` names one is the user's default board. If the same
 * query and meaning are there already, that pin is renewed and returned. It fails as board_get_own() does,
 * and with ERROR_CONFLICT on a board that is full.
 */
json_object *pin_add(Store *store, User user, const SavedQuery *pin, const PinChange *change, GError **error);

/* Another's pin is an ERROR_NOT_FOUND. */
json_object *pin_get(Store *store, const char *user, const char *id, GError **error);

/* Anyone's pin. The caller checks that its board is open to whoever asks. */
json_object *pin_find(Store *store, const char *id, GError **error);

/* An array of the user's pins on all their boards, newest first. */
json_object *pins_list(Store *store, const char *user, GError **error);

/* An array, in the board's order. */
json_object *pins_of_board(Store *store, const char *board_id, GError **error);

json_object *pin_change(Store *store, User user, const char *id, const PinChange *change, GError **error);

/* Also deletes its schedules. */
gboolean pin_delete(Store *store, const char *user, const char *id, GError **error);
