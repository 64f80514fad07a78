#include "web/mcp/fit.h"

#include <linkhash.h>

#include "base/array.h"
#include "base/text.h"

#define MOST_BYTES 40000
#define MOST_ROWS 200
#define MOST_ROWS_BYTES 24000 /* of MOST_BYTES */
#define ROOM_FOR_NOTE 500
#define SHORTEST_CUT_TEXT 16

static gsize
size_of(json_object *value)
{
    return strlen(json_text(value));
}

/* In these, a null or an empty list means something. */
static gboolean
is_data(const char *key)
{
    return g_str_equal(key, "rows") || g_str_equal(key, "query") || g_str_equal(key, "key");
}

static void
drop_empty_members(json_object *value)
{
    for (gsize i = 0; i < json_length(value); i++)
        drop_empty_members(json_at(value, i));
    if (!json_object_is_type(value, json_type_object))
        return;
    json_object_object_foreach(value, key, member)
    {
        gboolean is_empty = json_object_is_type(member, json_type_array) && json_length(member) == 0;
        if (member == NULL || (is_empty && !is_data(key)))
            json_object_object_del(value, key);
        else if (!is_data(key))
            drop_empty_members(member);
    }
}

static gboolean
shrink_text(json_object *value)
{
    g_autofree char *valid = g_utf8_make_valid(json_object_get_string(value), -1);
    gsize length = (gsize)g_utf8_strlen(valid, -1);
    g_autofree char *shorter = text_shorten(valid, MAX(length / 2, SHORTEST_CUT_TEXT));
    return length > SHORTEST_CUT_TEXT && json_object_set_string(value, shorter);
}

/* Makes the largest part of `value` smaller, and returns that part's name; NULL if it cannot. */
static const char *
shrink(json_object *value, const char *name)
{
    if (json_object_is_type(value, json_type_string))
        return shrink_text(value) ? name : NULL;
    json_object *largest = NULL;
    gsize most = 0;
    gsize count = json_length(value);
    for (gsize i = 0; i < count; i++) {
        gsize size = size_of(json_at(value, i));
        largest = size > most ? json_at(value, i) : largest;
        most = MAX(most, size);
    }
    if (count > 1 && most * 2 < size_of(value)) {
        gsize dropped = MAX(1, count / 8);
        json_object_array_del_idx(value, count - dropped, dropped);
        return name;
    }
    if (json_object_is_type(value, json_type_object)) {
        json_object_object_foreach(value, key, member)
        {
            gsize size = size_of(member);
            if (size > most)
                largest = member, name = key, most = size;
        }
    }
    return largest != NULL ? shrink(largest, name) : NULL;
}

static void
fit_rest(json_object *content, gsize most_bytes, GString *note)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    /* Part of a query would be another query. */
    if (json_get(content, "query") != NULL && size_of(content) > most_bytes) {
        json_object_object_del(content, "query");
        g_ptr_array_add(parts, g_strdup("query"));
    }
    for (const char *part; size_of(content) > most_bytes && (part = shrink(content, "")) != NULL;) {
        if (!array_has_text(parts, part))
            g_ptr_array_add(parts, g_strdup(part));
    }
    g_autofree char *list = text_list(parts, "and");
    if (parts->len > 0)
        g_string_append_printf(note, "For its size, this result lacks some of its %s. Ask for less.", list);
}

/* Returns whether it left any out. */
static gboolean
fit_rows(json_object *rows, GString *note)
{
    gsize count = json_length(rows);
    gsize kept = 0;
    for (gsize bytes = 0; kept < MIN(count, MOST_ROWS); kept++) {
        bytes += size_of(json_at(rows, kept)) + 1;
        if (bytes > MOST_ROWS_BYTES)
            break;
    }
    if (kept == count)
        return FALSE;
    json_object_array_del_idx(rows, kept, count - kept);
    g_string_append_printf(note,
                           "%sOnly the first %zu rows are here, so do not count or add them up. Aggregate, "
                           "filter, or ask for fewer and shorter columns.",
                           note->len > 0 ? " " : "", kept);
    return TRUE;
}

gboolean
fit_is_small_enough(json_object *content)
{
    drop_empty_members(content);
    return size_of(content) <= MOST_BYTES - ROOM_FOR_NOTE;
}

void
fit_for_assistant(json_object *content)
{
    json_object *rows = json_object_get(json_get(content, "rows"));
    json_object_object_del(content, "rows");
    drop_empty_members(content);
    g_autoptr(GString) note = g_string_new(NULL);
    fit_rest(content, MOST_BYTES - ROOM_FOR_NOTE - (rows != NULL ? MOST_ROWS_BYTES : 0), note);
    if (rows != NULL && fit_rows(json_set(content, "rows", rows), note))
        json_set_bool(content, "truncated", TRUE);
    if (note->len > 0)
        json_set_string(content, "cut", note->str);
}
