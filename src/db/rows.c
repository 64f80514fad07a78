#include "db/rows.h"

#define LARGEST_EXACT_INTEGER "9007199254740992" /* 2^53 */

Rows *
rows_new(const ResultColumn *columns, guint count)
{
    Rows *rows = g_new0(Rows, 1);
    rows->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    rows->texts = g_string_chunk_new(1024);
    rows->column_count = count;
    rows->columns = g_new(ResultColumn, count);
    for (guint i = 0; i < count; i++)
        rows->columns[i] =
            (ResultColumn){ g_string_chunk_insert(rows->texts, columns[i].name), columns[i].type };
    return rows;
}

void
rows_add(Rows *rows, const Cell *cells)
{
    for (guint i = 0; i < rows->column_count; i++) {
        Cell cell = cells[i];
        if (cell.text != NULL)
            cell.text = g_string_chunk_insert_len(rows->texts, cell.text, cell.length);
        g_array_append_val(rows->cells, cell);
    }
    rows->row_count++;
}

const Cell *
rows_cell(const Rows *rows, gsize row, guint column)
{
    return &g_array_index(rows->cells, Cell, row * rows->column_count + column);
}

void
rows_free(Rows *rows)
{
    if (rows == NULL)
        return;
    g_array_unref(rows->cells);
    g_string_chunk_free(rows->texts);
    g_free(rows->columns);
    g_free(rows);
}

gboolean
value_starts_like(const char *text, const char *shape)
{
    for (; *shape != '\0'; text++, shape++) {
        if (*shape == '9' ? !g_ascii_isdigit(*text) : *text != *shape)
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_exact_in_a_double(const char *digits)
{
    gsize count = strlen(digits);
    gsize most = strlen(LARGEST_EXACT_INTEGER);
    return count < most || (count == most && strcmp(digits, LARGEST_EXACT_INTEGER) <= 0);
}

/* Appends nothing, and gives FALSE, for what no JSON number can hold. */
static gboolean
append_number(const Cell *cell, GString *out)
{
    gboolean negative = cell->text[0] == '-';
    const char *digits = cell->text + negative;
    while (digits[0] == '0' && g_ascii_isdigit(digits[1])) /* MySQL's ZEROFILL */
        digits++;
    if (!g_ascii_isdigit(digits[0]) || (cell->type == TYPE_INTEGER && !is_exact_in_a_double(digits)))
        return FALSE;
    if (negative)
        g_string_append_c(out, '-');
    g_string_append(out, digits);
    return TRUE;
}

void
cell_append_json(const Cell *cell, GString *out)
{
    if (cell->text == NULL)
        g_string_append(out, "null");
    else if ((cell->type != TYPE_INTEGER && cell->type != TYPE_FLOAT) || !append_number(cell, out))
        json_append_string(out, cell->text, cell->length);
}

void
rows_append_columns_json(const Rows *rows, GString *out)
{
    g_string_append_c(out, '[');
    for (guint i = 0; i < rows->column_count; i++) {
        json_append_text(out, i > 0 ? ",{\"name\":" : "{\"name\":", rows->columns[i].name);
        json_append_text(out, ",\"type\":", value_type_name(rows->columns[i].type));
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

void
rows_append_json(const Rows *rows, GString *out)
{
    g_string_append_c(out, '[');
    for (gsize row = 0; row < rows->row_count; row++) {
        g_string_append(out, row > 0 ? ",[" : "[");
        for (guint column = 0; column < rows->column_count; column++) {
            if (column > 0)
                g_string_append_c(out, ',');
            cell_append_json(rows_cell(rows, row, column), out);
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, ']');
}

static ValueType
type_named(const char *name)
{
    ValueType type = TYPE_TEXT;
    while (type < TYPE_OTHER && g_strcmp0(name, value_type_name(type)) != 0)
        type++;
    return type;
}

/* json-c keeps a number's text as it was written, so no digit is lost. */
static Cell
cell_from_json(json_object *value, ValueType type)
{
    const char *text = json_object_get_string(value);
    if (json_object_is_type(value, json_type_string))
        return (Cell){ text, json_object_get_string_len(value), type };
    return (Cell){ text, text != NULL ? strlen(text) : 0,
                   json_object_is_type(value, json_type_double) ? TYPE_FLOAT : type };
}

Rows *
rows_from_json(json_object *result)
{
    json_object *headings = json_get(result, "columns");
    guint count = json_length(headings);
    g_autofree ResultColumn *columns = g_new(ResultColumn, count);
    for (guint i = 0; i < count; i++) {
        const char *name = json_get_string(json_at(headings, i), "name");
        columns[i] = (ResultColumn){ (char *)(name != NULL ? name : ""),
                                     type_named(json_get_string(json_at(headings, i), "type")) };
    }
    Rows *rows = rows_new(columns, count);
    rows->truncated = json_get_bool(result, "truncated");
    json_object *values = json_get(result, "rows");
    g_autofree Cell *cells = g_new(Cell, count);
    for (gsize row = 0; row < json_length(values); row++) {
        for (guint i = 0; i < count; i++)
            cells[i] = cell_from_json(json_at(json_at(values, row), i), columns[i].type);
        rows_add(rows, cells);
    }
    return rows;
}
