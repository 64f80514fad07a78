#include "web/pages/grid.h"

#include "base/text.h"
#include "sql/schema.h"
#include "web/pages/page.h"

#define MAX_ALIGNED_PLACES 5 /* the style sheet has a class for each */
#define PROSE_CHARS 40       /* a longer text may wrap */

static gboolean
is_number_column(json_object *column)
{
    for (ValueType type = TYPE_TEXT; type <= TYPE_OTHER; type++) {
        if (g_strcmp0(json_get_string(column, "type"), value_type_name(type)) == 0)
            return value_type_is_number(type);
    }
    return FALSE;
}

/* The characters from the decimal point on. */
static gsize
places_of(json_object *cell)
{
    return cell == NULL ? 0 : strlen(strchrnul(json_object_get_string(cell), '.'));
}

static gsize
most_places(json_object *rows, gsize row_count, gsize column)
{
    gsize most = 0;
    for (gsize row = 0; row < row_count; row++)
        most = MAX(most, places_of(json_at(json_at(rows, row), column)));
    return most;
}

/* json-c keeps a number's text as it was written, so every digit reaches the page. */
static void
set_text(json_object *view, json_object *cell)
{
    gssize length = json_object_is_type(cell, json_type_string) ? json_object_get_string_len(cell) : -1;
    g_autofree char *without_nul = g_utf8_make_valid(json_object_get_string(cell), length);
    g_autofree char *text = text_shorten(without_nul, GRID_MAX_CELL_CHARS);
    json_set_string(view, "text", text);
    if (g_utf8_strlen(text, -1) > PROSE_CHARS)
        json_set_string(view, "style", "prose");
}

static void
add_cells(json_object *row_views, json_object *rows, gsize column, gboolean numeric)
{
    gsize places = numeric ? most_places(rows, json_length(row_views), column) : 0;
    for (gsize row = 0; row < json_length(row_views); row++) {
        json_object *cell = json_at(json_at(rows, row), column);
        json_object *view = json_push_object(json_at(row_views, row));
        if (cell != NULL)
            set_text(view, cell);
        if (!numeric)
            continue;
        gsize padding = cell == NULL || places > MAX_ALIGNED_PLACES ? 0 : places - places_of(cell);
        g_autofree char *style =
            padding == 0 ? g_strdup("number") : g_strdup_printf("number pad-%zu", padding);
        json_set_string(view, "style", style);
    }
}

json_object *
grid_view(json_object *result)
{
    json_object *columns = json_get(result, "columns");
    json_object *rows = json_get(result, "rows");
    if (json_length(columns) == 0)
        return NULL;

    gsize shown = MIN(json_length(rows), GRID_MAX_ROWS);
    json_object *view = json_object_new_object();
    page_set_count(view, "count", (gint64)shown);
    json_set_bool(view, "cut", json_get_bool(result, "truncated") || shown < json_length(rows));
    json_object *row_views = json_add_array(view, "rows");
    for (gsize row = 0; row < shown; row++)
        json_object_array_add(row_views, json_object_new_array());

    json_object *headings = json_add_array(view, "columns");
    for (gsize i = 0; i < json_length(columns); i++) {
        json_object *column = json_at(columns, i);
        json_object *heading = json_push_object(headings);
        json_set_string(heading, "name", json_get_string(column, "name"));
        json_set_string(heading, "type", json_get_string(column, "type"));
        json_set_bool(heading, "numeric", is_number_column(column));
        add_cells(row_views, rows, i, is_number_column(column));
    }
    return view;
}
