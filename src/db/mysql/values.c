/* The types and values of a MySQL result. */
#include "db/mysql/connection.h"

#define BINARY_CHARSET 63

/* MariaDB stores JSON as text, and marks it as JSON only in this attribute. */
static gboolean
is_marked_json(const MYSQL_FIELD *field)
{
    MARIADB_CONST_STRING format;
    mariadb_field_attr(&format, field, MARIADB_FIELD_ATTR_FORMAT_NAME);
    return format.length == strlen("json") && memcmp(format.str, "json", format.length) == 0;
}

static ValueType
field_type(const MYSQL_FIELD *field)
{
    switch (field->type) {
    case MYSQL_TYPE_TINY:
    case MYSQL_TYPE_SHORT:
    case MYSQL_TYPE_INT24:
    case MYSQL_TYPE_LONG:
    case MYSQL_TYPE_LONGLONG:
    case MYSQL_TYPE_YEAR:
    case MYSQL_TYPE_BIT:
        return TYPE_INTEGER;
    case MYSQL_TYPE_DECIMAL:
    case MYSQL_TYPE_NEWDECIMAL:
        return TYPE_DECIMAL;
    case MYSQL_TYPE_FLOAT:
    case MYSQL_TYPE_DOUBLE:
        return TYPE_FLOAT;
    case MYSQL_TYPE_DATE:
    case MYSQL_TYPE_NEWDATE:
        return TYPE_DATE;
    case MYSQL_TYPE_TIME:
        return TYPE_TIME;
    case MYSQL_TYPE_DATETIME:
    case MYSQL_TYPE_TIMESTAMP:
        return TYPE_TIMESTAMP;
    case MYSQL_TYPE_JSON:
        return TYPE_JSON;
    case MYSQL_TYPE_NULL:
        return TYPE_OTHER;
    default:
        if (field->charsetnr == BINARY_CHARSET)
            return TYPE_BYTES;
        return is_marked_json(field) ? TYPE_JSON : TYPE_TEXT;
    }
}

void
my_write_columns(MYSQL_RES *result, Output *output)
{
    const MYSQL_FIELD *fields = mysql_fetch_fields(result);
    output_set_width(output, mysql_num_fields(result));
    for (guint i = 0; i < output->column_count; i++)
        output_set_column(output, i, fields[i].name, field_type(&fields[i]));
}

static gboolean
fits_as_bits(const MYSQL_FIELD *field, const char *value, gsize length)
{
    return length > 0 && length == (field->length + 7) / 8 &&
           (guchar)value[0] >> (field->length - 1) % 8 <= 1;
}

/*
 * A BIT column comes as bytes, but many expressions of that type come as digits. MariaDB marks those as
 * binary. MySQL does not, and only their size tells.
 */
static gboolean
comes_as_bits(const MYSQL_FIELD *field, const char *value, gsize length)
{
    return field->type == MYSQL_TYPE_BIT &&
           (strspn(value, "0123456789") < length ||
            (!(field->flags & BINARY_FLAG) && fits_as_bits(field, value, length)));
}

static void
write_bits(Output *output, guint column, const char *bytes, gsize length)
{
    guint64 number = 0;
    for (gsize i = 0; i < length; i++)
        number = number << 8 | (guchar)bytes[i];
    GString *digits = output_buffer(output, column);
    g_string_printf(digits, "%" G_GUINT64_FORMAT, number);
    output_set_text(output, column, digits->str, digits->len, TYPE_INTEGER);
}

void
my_write_cells(MYSQL_RES *result, MYSQL_ROW row, Output *output)
{
    const MYSQL_FIELD *fields = mysql_fetch_fields(result);
    const unsigned long *lengths = mysql_fetch_lengths(result);
    for (guint i = 0; i < output->column_count; i++) {
        ValueType type = output->columns[i].type;
        if (row[i] != NULL && type == TYPE_BYTES)
            output_set_bytes(output, i, row[i], lengths[i]);
        else if (row[i] != NULL && comes_as_bits(&fields[i], row[i], lengths[i]))
            write_bits(output, i, row[i], lengths[i]);
        else
            output_set_text(output, i, row[i], lengths[i], type);
    }
}
