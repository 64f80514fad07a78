/* The types and values of a SQLite result. SQLite gives a type to each value, not to its column. */
#include <math.h>
#include <stdio.h>

#include "db/sqlite/sqlite.h"

/* The first word that a declared type holds decides, much as for SQLite's own affinities. */
static const struct {
    const char *word;
    ValueType type;
} declared_types[] = {
    { "bool", TYPE_BOOLEAN },   { "timestamp", TYPE_TIMESTAMP }, { "datetime", TYPE_TIMESTAMP },
    { "date", TYPE_DATE },      { "time", TYPE_TIME },           { "json", TYPE_JSON },
    { "point", TYPE_OTHER },    { "interval", TYPE_OTHER },      { "int", TYPE_INTEGER },
    { "serial", TYPE_INTEGER }, { "char", TYPE_TEXT },           { "clob", TYPE_TEXT },
    { "text", TYPE_TEXT },      { "string", TYPE_TEXT },         { "uuid", TYPE_TEXT },
    { "blob", TYPE_BYTES },     { "binary", TYPE_BYTES },        { "real", TYPE_FLOAT },
    { "floa", TYPE_FLOAT },     { "doub", TYPE_FLOAT },          { "dec", TYPE_DECIMAL },
    { "num", TYPE_DECIMAL },    { "money", TYPE_DECIMAL },
};

ValueType
sqlite_declared_type(const char *declared)
{
    for (gsize i = 0; declared != NULL && i < G_N_ELEMENTS(declared_types); i++) {
        if (strcasestr(declared, declared_types[i].word) != NULL)
            return declared_types[i].type;
    }
    return TYPE_OTHER;
}

/* Text is a date or a time if its column is declared so, or if it is an expression's and looks like one. */
static ValueType
text_type(const char *declared, ValueType column, const char *text)
{
    if (declared != NULL)
        return column == TYPE_DATE || column == TYPE_TIME || column == TYPE_TIMESTAMP || column == TYPE_JSON
                   ? column
                   : TYPE_TEXT;
    if (!value_starts_like(text, "9999-99-99"))
        return TYPE_TEXT;
    const char *rest = text + strlen("9999-99-99");
    if (*rest == '\0')
        return TYPE_DATE;
    gboolean has_time = (*rest == ' ' || *rest == 'T') && value_starts_like(rest + 1, "99:99");
    return has_time && rest[1 + strspn(rest + 1, "0123456789:.+-Z")] == '\0' ? TYPE_TIMESTAMP : TYPE_TEXT;
}

static ValueType
value_type(sqlite3_stmt *statement, int column, ValueType column_type)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return TYPE_INTEGER;
    case SQLITE_FLOAT:
        return TYPE_FLOAT;
    case SQLITE_BLOB:
        return TYPE_BYTES;
    case SQLITE_TEXT: {
        const char *text = (const char *)sqlite3_column_text(statement, column);
        return text_type(sqlite3_column_decltype(statement, column), column_type, text != NULL ? text : "");
    }
    default:
        return TYPE_OTHER;
    }
}

void
sqlite_write_columns(sqlite3_stmt *statement, gboolean has_row, Output *output)
{
    output_set_width(output, sqlite3_column_count(statement));
    for (int i = 0; i < (int)output->column_count; i++) {
        ValueType type = sqlite_declared_type(sqlite3_column_decltype(statement, i));
        if (type == TYPE_OTHER && has_row)
            type = value_type(statement, i, type);
        output_set_column(output, i, sqlite3_column_name(statement, i), type);
    }
}

/* A fast path for numbers with few decimals, such as prices. FALSE for any other number. */
static gboolean
append_short_decimal(GString *out, double value)
{
    double millionths = round(fabs(value) * 1e6);
    if (millionths >= 1e15 || millionths / 1e6 != fabs(value))
        return FALSE;
    char text[32];
    int length = snprintf(text, sizeof text, "%s%lld.%06lld", signbit(value) ? "-" : "",
                          (long long)millionths / 1000000, (long long)millionths % 1000000);
    while (text[length - 1] == '0' && text[length - 2] != '.')
        length--;
    g_string_append_len(out, text, length);
    return TRUE;
}

/* The fewest digits that read back as the same number. SQLite's own text stops at 15. */
static void
append_float(GString *out, double value)
{
    static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
    if (append_short_decimal(out, value))
        return;
    if (isinf(value)) {
        g_string_append(out, value > 0 ? "Infinity" : "-Infinity");
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
            break;
    }
    g_string_append(out, text);
    if (strpbrk(text, ".e") == NULL)
        g_string_append(out, ".0");
}

void
sqlite_write_cells(sqlite3_stmt *statement, Output *output)
{
    for (int i = 0; i < (int)output->column_count; i++) {
        ValueType type = value_type(statement, i, output->columns[i].type);
        if (type == TYPE_FLOAT) {
            GString *text = output_buffer(output, i);
            append_float(text, sqlite3_column_double(statement, i));
            output_set_text(output, i, text->str, text->len, type);
        } else if (type == TYPE_BYTES) {
            const void *bytes = sqlite3_column_blob(statement, i);
            output_set_bytes(output, i, bytes, bytes != NULL ? sqlite3_column_bytes(statement, i) : 0);
        } else {
            const char *text = (const char *)sqlite3_column_text(statement, i);
            output_set_text(output, i, text, sqlite3_column_bytes(statement, i), type);
        }
    }
}
