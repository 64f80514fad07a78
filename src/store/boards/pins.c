#include "store/boards/pins.h"

#include "base/text.h"
#include "store/shape.h"

#define PINS                                                                                                 \
    "SELECT id, board, source, question, title, sql, view_name, size, keeps_period, created_at, footprint,"  \
    " meaning, standing FROM pins"

static const Member members[] = {
    { "id" },
    { "board_id" },
    { "source" },
    { "question" },
    { "given_title" },
    { "sql" },
    { "view" },
    { "size" },
    { "keeps_period", MEMBER_FLAG },
    { "created_at", MEMBER_TIME },
    { "footprint" },
    { "meaning" },
    { "standing" },
    { NULL },
};

json_object *
pin_get(Store *store, const char *user, const char *id, GError **error)
{
    return shape_row(store, PINS " WHERE owner = $1 AND id = $2", STORE_ARGS(store_owner(user), id), members,
                     "pin", error);
}

json_object *
pin_find(Store *store, const char *id, GError **error)
{
    return shape_row(store, PINS " WHERE id = $1", STORE_ARGS(id), members, "pin", error);
}

json_object *
pins_list(Store *store, const char *user, GError **error)
{
    return shape_rows(store, PINS " WHERE owner = $1 ORDER BY created_at DESC, id",
                      STORE_ARGS(store_owner(user)), members, error);
}

json_object *
pins_of_board(Store *store, const char *board_id, GError **error)
{
    return shape_rows(store, PINS " WHERE board = $1 ORDER BY place, id", STORE_ARGS(board_id), members,
                      error);
}

/* Puts the pin at a `position` of a board, or with 0 at its end, and numbers the others around it. */
static gboolean
place_pin(Store *store, const char *id, const char *board_id, gint64 position, GError **error)
{
    g_autoptr(StoreRows) others =
        store_query(store, "SELECT id, place FROM pins WHERE board = $1 AND id <> $2 ORDER BY place, id",
                    STORE_ARGS(board_id, id), error);
    if (others == NULL)
        return FALSE;
    gint64 end = store_row_count(others) + 1;
    if (end > PINS_MAX)
        return fail_with(error, ERROR_CONFLICT, "a board holds %d pins; remove one first", PINS_MAX);
    position = position > 0 ? MIN(position, end) : end;
    for (gint64 number = 1; store_next(others); number++) {
        gint64 place = number < position ? number : number + 1;
        if (place != store_int(others, 1) && !store_execute(store, "UPDATE pins SET place = $2 WHERE id = $1",
                                                            STORE_ARGS(store_text(others, 0), place), error))
            return FALSE;
    }
    return store_execute(store, "UPDATE pins SET board = $2, place = $3 WHERE id = $1",
                         STORE_ARGS(id, board_id, position), error);
}

json_object *
pin_change(Store *store, User user, const char *id, const PinChange *change, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autoptr(json_object) pin = transaction != NULL ? pin_get(store, user.name, id, error) : NULL;
    if (pin == NULL)
        return NULL;
    const char *board_id = change->board_id != NULL ? change->board_id : json_get_string(pin, "board_id");
    if (change->position > 0 || g_strcmp0(board_id, json_get_string(pin, "board_id")) != 0) {
        g_autoptr(json_object) board = board_get_own(store, user, board_id, error);
        if (board == NULL || !place_pin(store, id, board_id, change->position, error))
            return NULL;
    }
    gboolean keeps_period =
        change->keeps_period != NULL ? *change->keeps_period : json_get_bool(pin, "keeps_period");
    return store_execute(
               store,
               "UPDATE pins SET title = NULLIF(COALESCE($2, title), ''),"
               " view_name = NULLIF(COALESCE($3, view_name), ''), size = NULLIF(COALESCE($4, size), ''),"
               " keeps_period = $5 WHERE id = $1",
               STORE_ARGS(id, change->title, change->view, change->size, keeps_period), error) &&
                   store_commit(transaction, error)
               ? pin_get(store, user.name, id, error)
               : NULL;
}

/* Gives the id of the same pin on that board, or else of a new one that is on no board yet. */
static char *
renew_or_insert(Store *store, const char *user, const SavedQuery *pin, const char *board_id, GError **error)
{
    const char *owner = store_owner(user);
    g_autoptr(StoreRows) same = store_query(
        store,
        "UPDATE pins SET footprint = $7, standing = $8 WHERE owner = $1 AND board = $2 AND source = $3"
        " AND question = $4 AND sql = $5 AND COALESCE(meaning, '') = COALESCE($6, '') RETURNING id",
        STORE_ARGS(owner, board_id, pin->source, pin->question, pin->sql, pin->meaning, pin->footprint,
                   pin->standing),
        error);
    if (same == NULL || store_next(same))
        return same != NULL ? g_strdup(store_text(same, 0)) : NULL;
    char id[ID_LENGTH + 1];
    text_new_id(id);
    return store_execute(
               store,
               "INSERT INTO pins (id, owner, source, question, sql, created_at, footprint, meaning, standing)"
               " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
               STORE_ARGS(id, owner, pin->source, pin->question, pin->sql, store_now(), pin->footprint,
                          pin->meaning, pin->standing),
               error)
               ? g_strdup(id)
               : NULL;
}

json_object *
pin_add(Store *store, User user, const SavedQuery *pin, const PinChange *change, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return NULL;
    g_autofree char *board_id =
        change->board_id != NULL ? g_strdup(change->board_id) : board_default_id(store, user.name, error);
    g_autofree char *id = board_id != NULL ? renew_or_insert(store, user.name, pin, board_id, error) : NULL;
    PinChange placed = *change;
    placed.board_id = board_id;
    g_autoptr(json_object) added = id != NULL ? pin_change(store, user, id, &placed, error) : NULL;
    return added != NULL && store_commit(transaction, error) ? g_steal_pointer(&added) : NULL;
}

gboolean
pin_delete(Store *store, const char *user, const char *id, GError **error)
{
    return shape_change_row(store, "DELETE FROM pins WHERE owner = $1 AND id = $2",
                            STORE_ARGS(store_owner(user), id), "pin", error);
}
