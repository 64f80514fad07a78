#include "store/engine.h"

StoreRows *
store_rows_new(void)
{
    StoreRows *rows = g_new0(StoreRows, 1);
    rows->cells = g_ptr_array_new_with_free_func(g_free);
    return rows;
}

void
store_rows_free(StoreRows *rows)
{
    g_ptr_array_unref(rows->cells);
    g_free(rows);
}

guint
store_row_count(const StoreRows *rows)
{
    return rows->columns == 0 ? 0 : rows->cells->len / rows->columns;
}

gboolean
store_next(StoreRows *rows)
{
    if (rows->passed == store_row_count(rows))
        return FALSE;
    rows->passed++;
    return TRUE;
}

const char *
store_text(const StoreRows *rows, guint column)
{
    g_assert(rows->passed > 0 && column < rows->columns);
    return g_ptr_array_index(rows->cells, (gsize)(rows->passed - 1) * rows->columns + column);
}

gint64
store_int(const StoreRows *rows, guint column)
{
    const char *text = store_text(rows, column);
    return text == NULL ? 0 : g_ascii_strtoll(text, NULL, 10);
}

double
store_real(const StoreRows *rows, guint column)
{
    const char *text = store_text(rows, column);
    return text == NULL ? 0 : g_ascii_strtod(text, NULL);
}

gint64
store_now(void)
{
    return g_get_real_time() / 1000;
}

char *
store_pattern(const char *part)
{
    if (part == NULL)
        return NULL;
    GString *pattern = g_string_new("%");
    for (const char *at = part; *at != '\0'; at++) {
        if (strchr("%_\\", *at) != NULL)
            g_string_append_c(pattern, '\\');
        g_string_append_c(pattern, *at);
    }
    return g_string_free(g_string_append_c(pattern, '%'), FALSE);
}
