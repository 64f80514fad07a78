#include "store/chat/pins.h"

#include "base/text.h"
#include "store/shape.h"

#define OWN_PINS                                                                                             \
    "SELECT id, source, question, sql, created_at, footprint, meaning, standing FROM pins"                   \
    " WHERE owner = COALESCE($1, '')"

static const Member members[] = {
    { "id" },        { "source" },  { "question" }, { "sql" }, { "created_at", MEMBER_TIME },
    { "footprint" }, { "meaning" }, { "standing" }, { NULL },
};

static gboolean
is_same(json_object *known, const SavedQuery *pin)
{
    return g_str_equal(json_get_string(known, "source"), pin->source) &&
           g_str_equal(json_get_string(known, "question"), pin->question) &&
           g_str_equal(json_get_string(known, "sql"), pin->sql) &&
           g_strcmp0(json_get_string(known, "meaning"), pin->meaning) == 0;
}

static json_object *
renew(Store *store, StoreTransaction *transaction, json_object *known, const SavedQuery *pin, GError **error)
{
    json_set_string(known, "footprint", pin->footprint);
    json_set_string(known, "standing", pin->standing);
    return store_execute(store, "UPDATE pins SET footprint = $2, standing = $3 WHERE id = $1",
                         STORE_ARGS(json_get_string(known, "id"), pin->footprint, pin->standing), error) &&
                   store_commit(transaction, error)
               ? json_object_get(known)
               : NULL;
}

json_object *
pin_add(Store *store, const char *user, const SavedQuery *pin, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autoptr(json_object) board = transaction != NULL ? pins_list(store, user, error) : NULL;
    if (board == NULL)
        return NULL;
    for (gsize i = 0; i < json_length(board); i++) {
        if (is_same(json_at(board, i), pin))
            return renew(store, transaction, json_at(board, i), pin, error);
    }
    if (json_length(board) >= PINS_MAX)
        return fail_null(error, ERROR_CONFLICT, "a board holds %d pins; remove one first", PINS_MAX);

    char id[ID_LENGTH + 1];
    text_new_id(id);
    if (!store_execute(store, "INSERT INTO pins VALUES ($1, COALESCE($2, ''), $3, $4, $5, $6, $7, $8, $9)",
                       STORE_ARGS(id, user, pin->source, pin->question, pin->sql, store_now(), pin->footprint,
                                  pin->meaning, pin->standing),
                       error) ||
        !store_commit(transaction, error))
        return NULL;
    return pin_get(store, user, id, error);
}

json_object *
pin_get(Store *store, const char *user, const char *id, GError **error)
{
    return shape_row(store, OWN_PINS " AND id = $2", STORE_ARGS(user, id), members, "pin", error);
}

json_object *
pins_list(Store *store, const char *user, GError **error)
{
    return shape_rows(store, OWN_PINS " ORDER BY created_at DESC, id", STORE_ARGS(user), members, error);
}

gboolean
pin_delete(Store *store, const char *user, const char *id, GError **error)
{
    return shape_change_row(store, "DELETE FROM pins WHERE owner = COALESCE($1, '') AND id = $2",
                            STORE_ARGS(user, id), "pin", error);
}
