#include "store/shape.h"

json_object *
shape_time(gint64 time)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(time / 1000);
    g_autofree char *seconds = g_date_time_format(date, "%FT%T");
    g_autofree char *text = g_strdup_printf("%s.%03dZ", seconds, (int)(time % 1000));
    return json_object_new_string(text);
}

static json_object *
shape_cell(const StoreRows *rows, guint column, MemberType type)
{
    const char *text = store_text(rows, column);
    if (text == NULL)
        return NULL;
    switch (type) {
    case MEMBER_TEXT:
        return json_object_new_string(text);
    case MEMBER_INT:
        return json_object_new_int64(store_int(rows, column));
    case MEMBER_FLAG:
        return json_object_new_boolean(store_int(rows, column) != 0);
    case MEMBER_TIME:
        return shape_time(store_int(rows, column));
    case MEMBER_JSON:
        return json_new_raw(g_strdup(text));
    case MEMBER_TREE:
        return json_parse(text, strlen(text), JSON_OWN_DEPTH, NULL);
    }
    g_assert_not_reached();
}

json_object *
shape_rows(Store *store, const char *sql, StoreArgs args, const Member *members, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(store, sql, args, error);
    if (rows == NULL)
        return NULL;
    json_object *list = json_object_new_array();
    while (store_next(rows)) {
        json_object *object = json_push_object(list);
        for (guint i = 0; members[i].name != NULL; i++)
            json_set(object, members[i].name, shape_cell(rows, i, members[i].type));
    }
    return list;
}

json_object *
shape_row(Store *store, const char *sql, StoreArgs args, const Member *members, const char *noun,
          GError **error)
{
    g_autoptr(json_object) list = shape_rows(store, sql, args, members, error);
    if (list != NULL && json_length(list) == 0)
        shape_fail_missing(noun, error);
    return json_object_get(json_at(list, 0));
}

gboolean
shape_change_row(Store *store, const char *sql, StoreArgs args, const char *noun, GError **error)
{
    gint64 changed = store_change(store, sql, args, error);
    return changed == 0 ? shape_fail_missing(noun, error) : changed > 0;
}

gboolean
shape_fail_missing(const char *noun, GError **error)
{
    return fail_with(error, ERROR_NOT_FOUND, "you have no %s with this id", noun);
}
