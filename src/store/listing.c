#include "store/listing.h"

gboolean
listing_read_cursor(const char *after, ListCursor *cursor, GError **error)
{
    *cursor = (ListCursor){ G_MAXINT64, "" };
    if (after == NULL)
        return TRUE;
    const char *gap = strchr(after, '_');
    g_autofree char *text = g_strndup(after, gap != NULL ? (gsize)(gap - after) : 0);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    if (gap == NULL || time == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "\"after\" must be the \"next\" of the page before");
    *cursor =
        (ListCursor){ g_date_time_to_unix(time) * 1000 + (g_date_time_get_microsecond(time) + 500) / 1000,
                      gap + 1 };
    return TRUE;
}

json_object *
listing_page(json_object *items, const char *name, const char *time, guint limit)
{
    g_autofree char *next = NULL;
    if (limit > 0 && json_length(items) > limit) {
        json_object *last = json_at(items, limit - 1);
        next = g_strconcat(json_get_string(last, time), "_", json_get_string(last, "id"), NULL);
        json_object_array_del_idx(items, limit, 1);
    }
    json_object *page = json_object_new_object();
    json_set(page, name, items);
    json_set_string(page, "next", next);
    return page;
}
