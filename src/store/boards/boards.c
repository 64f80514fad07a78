#include "store/boards/boards.h"

#include "base/text.h"
#include "store/readers.h"
#include "store/shape.h"

#define VISIBLE_BOARDS                                                                                       \
    "SELECT id, NULLIF(owner, ''), title, is_default, filters, created_at,"                                  \
    " (SELECT count(*) FROM pins WHERE board = boards.id),"                                                  \
    " (SELECT count(*) FROM board_readers WHERE board = boards.id)"                                          \
    " FROM boards WHERE (owner = $1 OR id IN " SHARED_WITH_USER("board") ")"

static const Member members[] = {
    { "id" },
    { "owner" },
    { "title" },
    { "is_default", MEMBER_FLAG },
    { "filters", MEMBER_TREE },
    { "created_at", MEMBER_TIME },
    { "pin_count", MEMBER_INT },
    { "is_shared", MEMBER_FLAG },
    { NULL },
};

gboolean
board_is_owned_by(json_object *board, User user)
{
    return g_strcmp0(json_get_string(board, "owner"), user.name) == 0;
}

json_object *
board_get(Store *store, User user, const char *id, GError **error)
{
    g_autofree char *groups = readers_groups(user);
    g_autoptr(json_object) board =
        shape_row(store, VISIBLE_BOARDS " AND id = $3", STORE_ARGS(store_owner(user.name), groups, id),
                  members, "board", error);
    if (board == NULL ||
        (board_is_owned_by(board, user) && !readers_describe(store, "board", id, board, error)))
        return NULL;
    return g_steal_pointer(&board);
}

json_object *
board_get_own(Store *store, User user, const char *id, GError **error)
{
    g_autoptr(json_object) board = board_get(store, user, id, error);
    if (board != NULL && !board_is_owned_by(board, user))
        return fail_null(error, ERROR_FORBIDDEN, "only the owner of a board may change it");
    return g_steal_pointer(&board);
}

json_object *
boards_list(Store *store, User user, GError **error)
{
    g_autofree char *groups = readers_groups(user);
    json_object *boards = shape_rows(
        store,
        VISIBLE_BOARDS " ORDER BY CASE WHEN owner = $1 THEN is_default ELSE -1 END DESC, lower(title), id",
        STORE_ARGS(store_owner(user.name), groups), members, error);
    for (gsize i = 0; i < json_length(boards); i++)
        json_object_object_del(json_at(boards, i), "filters");
    return boards;
}

char *
board_default_id(Store *store, const char *owner, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    if (!store_execute(store, "INSERT INTO boards VALUES ($1, $2, $3, 1, '{}', $4) ON CONFLICT DO NOTHING",
                       STORE_ARGS(id, store_owner(owner), BOARD_DEFAULT_TITLE, store_now()), error))
        return NULL;
    g_autoptr(json_object) board =
        shape_row(store, "SELECT id FROM boards WHERE owner = $1 AND is_default = 1",
                  STORE_ARGS(store_owner(owner)), (const Member[]){ { "id" }, { NULL } }, "board", error);
    return g_strdup(json_get_string(board, "id"));
}

static gboolean
apply_change(Store *store, const char *id, const BoardChange *change, GError **error)
{
    const char *filters = change->filters != NULL ? json_text(change->filters) : NULL;
    return store_execute(
               store,
               "UPDATE boards SET title = COALESCE($2, title), filters = COALESCE($3, filters) WHERE id = $1",
               STORE_ARGS(id, change->title, filters), error) &&
           readers_replace(store, "board", id, change->readers, change->groups, error);
}

json_object *
board_add(Store *store, const char *owner, const BoardChange *board, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return NULL;
    gint64 added =
        store_change(store,
                     "INSERT INTO boards SELECT $1, $2, $3, 0, '{}', $4"
                     " WHERE (SELECT count(*) FROM boards WHERE owner = $2 AND is_default = 0) < $5",
                     STORE_ARGS(id, store_owner(owner), board->title, store_now(), BOARDS_MAX), error);
    if (added == 0)
        return fail_null(error, ERROR_CONFLICT, "a user may make %d boards; delete one first", BOARDS_MAX);
    return added > 0 && apply_change(store, id, board, error) && store_commit(transaction, error)
               ? board_get(store, (User){ owner }, id, error)
               : NULL;
}

json_object *
board_change(Store *store, User user, const char *id, const BoardChange *change, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autoptr(json_object) board = transaction != NULL ? board_get_own(store, user, id, error) : NULL;
    return board != NULL && apply_change(store, id, change, error) && store_commit(transaction, error)
               ? board_get(store, user, id, error)
               : NULL;
}

gboolean
board_delete(Store *store, User user, gboolean is_admin, const char *id, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    g_autoptr(json_object) own = is_admin ? NULL : board_get_own(store, user, id, error);
    return (is_admin || own != NULL) &&
           store_execute(store, "DELETE FROM pins WHERE board = $1", STORE_ARGS(id), error) &&
           shape_change_row(store, "DELETE FROM boards WHERE id = $1", STORE_ARGS(id), "board", error) &&
           store_commit(transaction, error);
}
