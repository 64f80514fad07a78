#include "store/chat/links.h"

#include "base/text.h"
#include "store/shape.h"

#define COLUMNS "id, NULLIF(owner, ''), source, question, sql, created_at, footprint, meaning, standing"
#define SAME                                                                                                 \
    "WHERE owner = $1 AND source = $2 AND question = $3 AND sql = $4 AND COALESCE(meaning, '') = "           \
    "COALESCE($5, '')"

static const Member members[] = {
    { "id" },        { "owner" },   { "source" },   { "question" }, { "sql" }, { "created_at", MEMBER_TIME },
    { "footprint" }, { "meaning" }, { "standing" }, { NULL },
};

json_object *
link_add(Store *store, const char *user, const SavedQuery *query, GError **error)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    const char *owner = store_owner(user);
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL ||
        !store_execute(
            store,
            "INSERT INTO links SELECT $6, $1, $2, $3, $4, $7, NULL, $5, NULL WHERE NOT EXISTS (SELECT 1 FROM "
            "links " SAME ")"
            " AND (SELECT count(*) FROM links WHERE owner = $1) < $8",
            STORE_ARGS(owner, query->source, query->question, query->sql, query->meaning, id, store_now(),
                       LINKS_MAX),
            error))
        return NULL;
    g_autoptr(json_object) found =
        shape_rows(store, "UPDATE links SET footprint = $6, standing = $7 " SAME " RETURNING " COLUMNS,
                   STORE_ARGS(owner, query->source, query->question, query->sql, query->meaning,
                              query->footprint, query->standing),
                   members, error);
    if (found == NULL || !store_commit(transaction, error))
        return NULL;
    if (json_length(found) == 0)
        return fail_null(error, ERROR_CONFLICT, "a user may have %d shared links; revoke one first",
                         LINKS_MAX);
    return json_object_get(json_at(found, 0));
}

json_object *
link_get(Store *store, const char *id, GError **error)
{
    g_autoptr(json_object) found =
        shape_rows(store, "SELECT " COLUMNS " FROM links WHERE id = $1", STORE_ARGS(id), members, error);
    if (found != NULL && json_length(found) == 0)
        return fail_null(error, ERROR_NOT_FOUND, "there is no such link; it may have been revoked");
    return json_object_get(json_at(found, 0));
}

json_object *
links_list(Store *store, const char *user, GError **error)
{
    return shape_rows(store, "SELECT " COLUMNS " FROM links WHERE owner = $1 ORDER BY created_at DESC, id",
                      STORE_ARGS(store_owner(user)), members, error);
}

json_object *
link_delete(Store *store, Viewer viewer, const char *id, GError **error)
{
    return shape_row(store, "DELETE FROM links WHERE id = $1 AND (owner = $2 OR $3 = 1) RETURNING " COLUMNS,
                     STORE_ARGS(id, store_owner(viewer.user), viewer.admin), members, "link", error);
}
