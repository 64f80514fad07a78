#include "base/text_table.h"

#define WIDEST_COLUMN 80

static guint
width_of(const char *text)
{
    guint width = 0;
    for (const char *c = text; *c != '\0'; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return width;
}

char *
text_table(const GPtrArray *texts, guint count, const gboolean *is_right, gboolean has_totals)
{
    g_autofree guint *widths = g_new0(guint, count);
    /* A longer value is written whole, but does not widen its column. */
    for (guint i = 0; i < texts->len; i++)
        widths[i % count] = CLAMP(width_of(texts->pdata[i]), widths[i % count], WIDEST_COLUMN);

    GString *table = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        int padding = MAX(0, (int)widths[i % count] - (int)width_of(text));
        gboolean right = is_right != NULL && is_right[i % count];
        g_string_append_printf(line, "%*s%s%*s  ", right ? padding : 0, "", text, right ? 0 : padding, "");
        if ((i + 1) % count != 0)
            continue;
        g_string_append_printf(table, "%s\n", g_strchomp(line->str));
        g_string_truncate(line, 0);
        gboolean is_ruled = i + 1 == count || (has_totals && i + 1 + count == texts->len);
        for (guint column = 0; is_ruled && column < count; column++) {
            g_autofree char *rule = g_strnfill(widths[column], '-');
            g_string_append_printf(table, "%s%s", rule, column + 1 < count ? "  " : "\n");
        }
    }
    return g_string_free(table, FALSE);
}
