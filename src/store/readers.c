#include "store/readers.h"

char *
readers_groups(User user)
{
    g_autofree char *joined = user.groups != NULL ? g_strjoinv(",", (GStrv)user.groups) : NULL;
    return g_strconcat(",", joined != NULL ? joined : "", ",", NULL);
}

gboolean
readers_describe(Store *store, const char *noun, const char *key, json_object *thing, GError **error)
{
    g_autofree char *sql =
        g_strdup_printf("SELECT is_group, name FROM %s_readers WHERE %s = $1 ORDER BY name", noun, noun);
    g_autoptr(StoreRows) rows = store_query(store, sql, STORE_ARGS(key), error);
    json_object *readers = json_add_array(thing, "readers");
    json_object *groups = json_add_array(thing, "groups");
    while (rows != NULL && store_next(rows))
        json_push_string(store_int(rows, 0) != 0 ? groups : readers, store_text(rows, 1));
    return rows != NULL;
}

static gboolean
replace(Store *store, const char *noun, const char *key, gboolean is_group, json_object *names,
        GError **error)
{
    if (names == NULL)
        return TRUE;
    if (json_length(names) > READERS_MAX)
        return fail_with(error, ERROR_BAD_REQUEST, "each %s may be shared with %d users and as many groups",
                         noun, READERS_MAX);
    g_autofree char *clear =
        g_strdup_printf("DELETE FROM %s_readers WHERE %s = $1 AND is_group = $2", noun, noun);
    g_autofree char *insert =
        g_strdup_printf("INSERT INTO %s_readers VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", noun);
    gboolean is_done = store_execute(store, clear, STORE_ARGS(key, is_group), error);
    for (gsize i = 0; is_done && i < json_length(names); i++)
        is_done = store_execute(store, insert,
                                STORE_ARGS(key, is_group, json_object_get_string(json_at(names, i))), error);
    return is_done;
}

gboolean
readers_replace(Store *store, const char *noun, const char *key, json_object *users, json_object *groups,
                GError **error)
{
    return replace(store, noun, key, FALSE, users, error) && replace(store, noun, key, TRUE, groups, error);
}
