/* Helpers for GLib's pointer arrays. */
#pragma once

#include <glib.h>

/* Runs its statement once for each `type *item` of a GPtrArray. `break` and `continue` work as usual. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses
#define FOR_EACH(type, item, array)                                                                          \
    for (type *item = NULL, **item##_at = (type **)(array)->pdata,                                           \
              **item##_end = item##_at == NULL ? NULL : item##_at + (array)->len;                            \
         item##_at != item##_end && ((item = *item##_at), TRUE); item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

static inline gboolean
array_has(const GPtrArray *array, gconstpointer item)
{
    return g_ptr_array_find((GPtrArray *)array, item, NULL);
}

/* For an array of char *. */
static inline gboolean
array_has_text(const GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)texts, text, g_str_equal, NULL);
}

/* Appends `item` unless it is there already. */
static inline void
array_add_once(GPtrArray *array, gconstpointer item)
{
    if (!array_has(array, item))
        g_ptr_array_add(array, (gpointer)item);
}
