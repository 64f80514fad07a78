#include "store/boards/boards.h"

#include "base/text.h"
#include "store/shape.h"

/*
 * $1 is the user and $2 their groups, each between commas. A group's name has no comma, and replace() is the
 * one way to search a text that both engines have.
 */
#define VISIBLE_BOARDS                                                                                       \
    "SELECT id, NULLIF(owner, ''), title, is_default, filters, created_at,"                                  \
    " (SELECT count(*) FROM pins WHERE board = boards.id),"                                                  \
    " (SELECT count(*) FROM board_readers WHERE board = boards.id)"                                          \
    " FROM boards WHERE (owner = $1 OR id IN (SELECT board FROM board_readers"                               \
    " WHERE (is_group = 0 AND $1 <> '' AND name IN ($1, '*'))"                                               \
    " OR (is_group = 1 AND replace($2, ',' || name || ',', '') <> $2)))"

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

static char *
groups_between_commas(User user)
{
    g_autofree char *joined = user.groups != NULL ? g_strjoinv(",", (GStrv)user.groups) : NULL;
    return g_strconcat(",", joined != NULL ? joined : "", ",", NULL);
}

gboolean
board_is_owned_by(json_object *board, User user)
{
    return g_strcmp0(json_get_string(board, "owner"), user.name) == 0;
}

static gboolean
add_readers(Store *store, json_object *board, GError **error)
{
    g_autoptr(StoreRows) rows =
        store_query(store, "SELECT is_group, name FROM board_readers WHERE board = $1 ORDER BY name",
                    STORE_ARGS(json_get_string(board, "id")), error);
    json_object *readers = json_add_array(board, "readers");
    json_object *groups = json_add_array(board, "groups");
    while (rows != NULL && store_next(rows))
        json_push_string(store_int(rows, 0) != 0 ? groups : readers, store_text(rows, 1));
    return rows != NULL;
}

json_object *
board_get(Store *store, User user, const char *id, GError **error)
{
    g_autofree char *groups = groups_between_commas(user);
    g_autoptr(json_object) board =
        shape_row(store, VISIBLE_BOARDS " AND id = $3", STORE_ARGS(store_owner(user.name), groups, id),
                  members, "board", error);
    if (board == NULL || (board_is_owned_by(board, user) && !add_readers(store, board, error)))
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
    g_autofree char *groups = groups_between_commas(user);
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
replace_readers(Store *store, const char *id, gboolean is_group, json_object *names, GError **error)
{
    if (names == NULL)
        return TRUE;
    if (json_length(names) > BOARD_READERS_MAX)
        return fail_with(error, ERROR_BAD_REQUEST, "a board may be shared with %d users and as many groups",
                         BOARD_READERS_MAX);
    gboolean is_done = store_execute(store, "DELETE FROM board_readers WHERE board = $1 AND is_group = $2",
                                     STORE_ARGS(id, is_group), error);
    for (gsize i = 0; is_done && i < json_length(names); i++)
        is_done = store_execute(store, "INSERT INTO board_readers VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                                STORE_ARGS(id, is_group, json_object_get_string(json_at(names, i))), error);
    return is_done;
}

static gboolean
apply_change(Store *store, const char *id, const BoardChange *change, GError **error)
{
    const char *filters = change->filters != NULL ? json_text(change->filters) : NULL;
    return store_execute(
               store,
               "UPDATE boards SET title = COALESCE($2, title), filters = COALESCE($3, filters) WHERE id = $1",
               STORE_ARGS(id, change->title, filters), error) &&
           replace_readers(store, id, FALSE, change->readers, error) &&
           replace_readers(store, id, TRUE, change->groups, error);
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
