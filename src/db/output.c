#include "db/output.h"

#include "db/mask.h"
#include "sql/guard/redact_error.h"

void
output_clear(Output *output)
{
    for (guint i = 0; i < output->column_count; i++) {
        g_free(output->columns[i].name);
        if (output->buffers[i] != NULL)
            g_string_free(output->buffers[i], TRUE);
    }
    g_free(output->columns);
    g_free(output->cells);
    g_free(output->buffers);
}

void
output_set_width(Output *output, guint column_count)
{
    output->column_count = column_count;
    output->columns = g_new0(ResultColumn, column_count);
    output->cells = g_new0(Cell, column_count);
    output->buffers = g_new0(GString *, column_count);
}

void
output_set_column(Output *output, guint column, const char *name, ValueType type)
{
    output->columns[column] = (ResultColumn){ g_utf8_make_valid(name, (gssize)redact_heading(name)), type };
}

GString *
output_buffer(Output *output, guint column)
{
    if (output->buffers[column] == NULL)
        output->buffers[column] = g_string_new(NULL);
    return g_string_truncate(output->buffers[column], 0);
}

static void
append_hex(GString *out, const guchar *bytes, gsize length)
{
    static const char digits[] = "0123456789abcdef";
    g_string_append(out, "\\x");
    for (gsize i = 0; i < length; i++) {
        g_string_append_c(out, digits[bytes[i] >> 4]);
        g_string_append_c(out, digits[bytes[i] & 0xf]);
    }
}

static void
append_as_utf8(GString *out, const char *text, const char *end)
{
    const char *stop = NULL;
    while (!g_utf8_validate_len(text, end - text, &stop)) {
        g_string_append_len(out, text, stop - text);
        if (*stop == '\0')
            g_string_append_c(out, '\0');
        else
            append_hex(out, (const guchar *)stop, 1);
        text = stop + 1;
    }
    g_string_append_len(out, text, end - text);
}

static gboolean
has_room(const Output *output, gsize length)
{
    return output->row_bytes + length <= output->max_row_bytes;
}

static gboolean
is_free_form(ValueType type)
{
    return type == TYPE_TEXT || type == TYPE_JSON || type == TYPE_OTHER;
}

void
output_set_text(Output *output, guint column, const char *text, gsize length, ValueType type)
{
    if (text != NULL && output->masks_credentials && is_free_form(type) &&
        value_is_credential(text, length)) {
        type = TYPE_TEXT;
        text = CREDENTIAL_MASK;
        length = strlen(CREDENTIAL_MASK);
    }
    if (text != NULL && has_room(output, length) && !g_utf8_validate_len(text, length, NULL)) {
        GString *valid = output_buffer(output, column);
        append_as_utf8(valid, text, text + length);
        text = valid->str;
        length = valid->len;
    }
    output->cells[column] = (Cell){ text, length, type };
    output->row_bytes += length;
}

void
output_set_bytes(Output *output, guint column, const void *bytes, gsize length)
{
    GString *hex = output_buffer(output, column);
    gsize hex_length = strlen("\\x") + 2 * length;
    if (has_room(output, hex_length))
        append_hex(hex, bytes, length);
    output->cells[column] = (Cell){ hex->str, hex->len, TYPE_BYTES };
    output->row_bytes += hex_length;
}

void
output_begin(Output *output)
{
    if (!output->begun)
        output->sink->begin(output->sink->data, output->columns, output->column_count);
    output->begun = TRUE;
}

gboolean
output_end_row(Output *output, GError **error)
{
    if (output->stopped)
        return TRUE;
    if (!has_room(output, 0))
        return output_fail_too_large(output, error);
    output->row_bytes = 0;
    output_begin(output);
    output->stopped = !output->sink->row(output->sink->data, output->cells);
    return TRUE;
}

gboolean
output_fail_too_large(const Output *output, GError **error)
{
    g_autofree char *limit = g_format_size_full(output->max_row_bytes, G_FORMAT_SIZE_IEC_UNITS);
    return fail_with(error, ERROR_TOO_LARGE,
                     "a value or a row is larger than %s: select a part of it, or raise max_mb", limit);
}
