#include "sheets/row.h"

#include "base/error.h"
#include "base/text.h"

#define SUMMARY_CHARS 80

SheetRow *
sheet_row_new(void)
{
    SheetRow *row = g_new0(SheetRow, 1);
    row->bytes = g_string_new(NULL);
    return row;
}

SheetRow *
sheet_row_copy(const SheetRow *row)
{
    SheetRow *copy = g_memdup2(row, sizeof *row);
    copy->bytes = g_string_new_len(row->bytes->str, (gssize)row->bytes->len);
    return copy;
}

void
sheet_row_free(SheetRow *row)
{
    g_string_free(row->bytes, TRUE);
    g_free(row);
}

void
sheet_row_reset(SheetRow *row, guint number)
{
    row->number = number;
    row->count = row->filled = row->fields = 0;
    g_string_truncate(row->bytes, 0);
}

static gboolean
is_ascii(const char *text, gsize length)
{
    for (gsize i = 0; i < length; i++) {
        if ((guchar)text[i] == 0 || (guchar)text[i] > 127)
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_space_at(const char *at)
{
    if ((guchar)*at <= 127)
        return g_ascii_isspace(*at);
    return g_unichar_isspace(g_utf8_get_char(at)) || strncmp(at, BYTE_ORDER_MARK, 3) == 0;
}

static void
append_cell(SheetRow *row, const char *text, gsize length, gboolean is_exact)
{
    row->starts[row->count++] = (guint32)row->bytes->len;
    g_string_append_c(row->bytes, (char)is_exact);
    g_string_append_len(row->bytes, text, (gssize)length);
    g_string_append_c(row->bytes, '\0');
}

static void
put_cell(SheetRow *row, guint column, const char *text, gsize length, gboolean is_exact)
{
    while (row->count < column)
        append_cell(row, "", 0, FALSE);
    append_cell(row, text, length, is_exact);
    row->filled++;
}

/*
 * Words that look alike must group together, though one has a no-break space, or an accent as a character of
 * its own, from U+0300 on. NULL if there is neither.
 */
static char *
made_uniform(const char *text, gsize length)
{
    if (memchr(text, '\xcc', length) == NULL && memmem(text, length, "\u00a0", 2) == NULL)
        return NULL;
    g_autofree char *composed = g_utf8_normalize(text, (gssize)length, G_NORMALIZE_NFC);
    g_auto(GStrv) words = g_strsplit(composed, "\u00a0", -1);
    return g_strjoinv(" ", words);
}

gboolean
sheet_row_set(SheetRow *row, guint column, const char *text, gsize length, gboolean is_exact, GError **error)
{
    gboolean is_plain = is_ascii(text, length);
    if (!is_plain && memchr(text, '\0', length) != NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "row %u has a zero byte, which is not text", row->number);
    if (!is_plain && !g_utf8_validate_len(text, length, NULL))
        return fail_with(error, ERROR_ENCODING,
                         "row %u is not in UTF-8; save the file as UTF-8, or name its encoding, such as "
                         "windows-1252",
                         row->number);

    const char *end = text + length;
    while (text < end && is_space_at(text))
        text = g_utf8_next_char(text);
    while (text < end && is_space_at(is_plain ? end - 1 : g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    if (text == end)
        return TRUE;
    if (column >= SHEET_MAX_COLUMNS)
        return fail_with(error, ERROR_TOO_LARGE, "row %u has more than %d columns", row->number,
                         SHEET_MAX_COLUMNS);
    if (row->bytes->len + length > SHEET_MAX_ROW_BYTES)
        return fail_with(error, ERROR_TOO_LARGE, "row %u holds more than 1 MB", row->number);

    g_autofree char *composed = is_plain ? NULL : made_uniform(text, end - text);
    put_cell(row, column, composed != NULL ? composed : text,
             composed != NULL ? strlen(composed) : (gsize)(end - text), is_exact);
    return TRUE;
}

void
sheet_row_slice(const SheetRow *row, guint first, guint end, SheetRow *part)
{
    sheet_row_reset(part, row->number);
    part->fields = CLAMP(row->fields, first, end) - first;
    for (guint i = first; i < MIN(end, row->count); i++) {
        SheetCell cell = sheet_row_cell(row, i);
        if (*cell.text != '\0')
            put_cell(part, i - first, cell.text, strlen(cell.text), cell.is_exact);
    }
}

char *
sheet_row_summary(const SheetRow *row)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < row->count; i++) {
        if (*sheet_row_text(row, i) != '\0')
            g_string_append_printf(line, "%s%s", line->len > 0 ? " · " : "", sheet_row_text(row, i));
    }
    g_autofree char *one_line = text_one_line(line->str);
    return text_shorten(one_line, SUMMARY_CHARS);
}
