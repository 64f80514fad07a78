#include "store/uploads/uploads.h"

#include "store/owner.h"
#include "store/readers.h"
#include "store/shape.h"

#define SUMMARY_COLUMNS                                                                                      \
    "name, NULLIF(owner, ''), file_name, file, bytes, version, row_count, question_count,"                   \
    " (SELECT count(*) FROM upload_readers WHERE upload = uploads.name), created_at, updated_at"

// clang-format off
#define SUMMARY_MEMBERS                                                                                      \
    { "source" }, { "owner" }, { "filename" }, { "file" }, { "bytes", MEMBER_INT }, { "version" },           \
    { "row_count", MEMBER_INT }, { "question_count", MEMBER_INT }, { "is_shared", MEMBER_FLAG },             \
    { "created_at", MEMBER_TIME }, { "updated_at", MEMBER_TIME }
// clang-format on

static const Member summary_members[] = { SUMMARY_MEMBERS, { NULL } };

/* The upload `name`, or with NULL all of them. */
static json_object *
select_visible(Store *store, const char *columns, const Member *members, const User *user, const char *name,
               GError **error)
{
    g_autofree char *groups = readers_groups(user != NULL ? *user : (User){ 0 });
    /* "$3 IS NULL OR …" would keep SQLite from its indexes. */
    g_autofree char *sql = g_strdup_printf(
        "SELECT %s FROM uploads WHERE %s AND %s"
        " ORDER BY CASE WHEN owner = $1 THEN 0 ELSE 1 END, updated_at DESC, name",
        columns, user != NULL ? "(owner = $1 OR name IN " SHARED_WITH_USER("upload") ")" : "$2 IS NOT NULL",
        name != NULL ? "name = $3" : "$3 IS NULL");
    return shape_rows(store, sql, STORE_ARGS(store_owner(user != NULL ? user->name : NULL), groups, name),
                      members, error);
}

static json_object *
select_one(Store *store, const char *columns, const Member *members, const User *user, const char *name,
           GError **error)
{
    g_autoptr(json_object) found = select_visible(store, columns, members, user, name, error);
    if (found != NULL && json_length(found) == 0)
        return fail_null(error, ERROR_NOT_FOUND, "there is no source \"%s\"", name);
    return json_object_get(json_at(found, 0));
}

json_object *
uploads_list(Store *store, const User *user, GError **error)
{
    return select_visible(store, SUMMARY_COLUMNS, summary_members, user, NULL, error);
}

gint64
uploads_checksum(Store *store)
{
    g_autoptr(StoreRows) sum = store_query(
        store, "SELECT CAST(sum(1 + updated_at % 1000000007) AS BIGINT) FROM uploads", STORE_NO_ARGS, NULL);
    return sum != NULL && store_next(sum) ? store_int(sum, 0) : -1;
}

json_object *
upload_find(Store *store, const User *user, const char *name, GError **error)
{
    return select_one(store, SUMMARY_COLUMNS, summary_members, user, name, error);
}

gboolean
upload_is_owned_by(json_object *upload, User user)
{
    return g_strcmp0(json_get_string(upload, "owner"), user.name) == 0;
}

json_object *
upload_get(Store *store, const User *user, const char *name, GError **error)
{
    static const Member members[] = {
        SUMMARY_MEMBERS, { "choices", MEMBER_TREE }, { "report", MEMBER_TREE }, { NULL }
    };
    g_autoptr(json_object) upload =
        select_one(store, SUMMARY_COLUMNS ", choices, report", members, user, name, error);
    if (upload != NULL && user != NULL && upload_is_owned_by(upload, *user) &&
        !readers_describe(store, "upload", name, upload, error))
        return NULL;
    return g_steal_pointer(&upload);
}

json_object *
upload_get_own(Store *store, User user, const char *name, GError **error)
{
    g_autoptr(json_object) upload = upload_get(store, &user, name, error);
    if (upload != NULL && !upload_is_owned_by(upload, user))
        return fail_null(error, ERROR_FORBIDDEN, "only the owner of a file may change it");
    return g_steal_pointer(&upload);
}

gboolean
uploads_check_room(Store *store, const UploadSettings *limits, const char *owner, const char *name,
                   gint64 bytes, GError **error)
{
    g_autoptr(StoreRows) others = store_query(store,
                                              "SELECT count(*), CAST(sum(bytes) AS BIGINT),"
                                              " count(*) FILTER (WHERE name = $2),"
                                              " max(bytes) FILTER (WHERE name = $2),"
                                              " (SELECT CAST(sum(bytes) AS BIGINT) FROM uploads)"
                                              " FROM uploads WHERE owner = $1",
                                              STORE_ARGS(store_owner(owner), name), error);
    if (others == NULL || !store_next(others))
        return FALSE;
    gboolean is_new = store_int(others, 2) == 0;
    gint64 growth = bytes - store_int(others, 3);
    if (is_new && store_int(others, 0) >= limits->user_files)
        return fail_with(error, ERROR_TOO_LARGE, "you have reached the limit of %u files; delete one first",
                         limits->user_files);
    /* One who is over a limit that was lowered may still correct a file, or replace it with a smaller. */
    if (growth > 0 && store_int(others, 1) + growth > (gint64)limits->user_mb << 20)
        return fail_with(error, ERROR_TOO_LARGE,
                         "with this one, your files would pass the limit of %u MB; delete one first",
                         limits->user_mb);
    if (growth > 0 && store_int(others, 4) + growth > (gint64)limits->total_mb << 20)
        return fail_with(error, ERROR_TOO_LARGE,
                         "with this one, everyone's files would pass the server's limit of %u MB; delete "
                         "one, or ask an administrator to raise total_mb",
                         limits->total_mb);
    return TRUE;
}

static gboolean
insert(Store *store, StoreArgs row, GError **error)
{
    return store_execute(
        store, "INSERT INTO uploads VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9, $10, $11)", row, error);
}

/* Deletes the parts of the file that `upload` takes the place of. */
static gboolean
make_way(Store *store, json_object *upload, const char *replaced, GError **error)
{
    g_autoptr(json_object) old = upload_find(store, NULL, json_get_string(upload, "source"), error);
    if (old == NULL)
        return FALSE;
    if (!g_str_equal(json_get_string(old, "version"), replaced))
        return fail_with(error, ERROR_CONFLICT, "the file was changed meanwhile; look at it, and try again");
    const char *file = json_get_string(old, "file");
    return g_str_equal(file, json_get_string(upload, "file")) ||
           store_execute(store, "DELETE FROM upload_parts WHERE file = $1", STORE_ARGS(file), error);
}

static gboolean
update(Store *store, StoreArgs row, GError **error)
{
    return store_execute(store,
                         "UPDATE uploads SET file_name = $3, file = $4, bytes = $5, version = $6,"
                         " row_count = $7, question_count = $8, updated_at = $9, choices = $10, report = $11"
                         " WHERE name = $1 AND owner = $2",
                         row, error);
}

gboolean
upload_save(Store *store, const UploadSettings *limits, json_object *upload, const char *replaced,
            GError **error)
{
    const char *name = json_get_string(upload, "source");
    const char *owner = json_get_string(upload, "owner");
    gint64 bytes = json_get_int(upload, "bytes");
    StoreArgs row =
        STORE_ARGS(name, store_owner(owner), json_get_string(upload, "filename"),
                   json_get_string(upload, "file"), bytes, json_get_string(upload, "version"),
                   json_get_int(upload, "row_count"), json_get_int(upload, "question_count"), store_now(),
                   json_text(json_get(upload, "choices")), json_text(json_get(upload, "report")));
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL || !uploads_check_room(store, limits, owner, name, bytes, error))
        return FALSE;
    gboolean is_written = replaced == NULL
                              ? insert(store, row, error)
                              : make_way(store, upload, replaced, error) && update(store, row, error);
    return is_written && store_commit(transaction, error);
}

gboolean
upload_share(Store *store, User user, const char *name, json_object *readers, json_object *groups,
             GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    g_autoptr(json_object) upload = transaction != NULL ? upload_get_own(store, user, name, error) : NULL;
    return upload != NULL && readers_replace(store, "upload", name, readers, groups, error) &&
           store_commit(transaction, error);
}
