#include "web/answer/grid.h"

#include "base/text.h"
#include "sql/schema.h"
#include "web/answer/sorting.h"
#include "web/page.h"

#define MAX_ALIGNED_PLACES 24
#define PROSE_CHARS 40 /* a longer text may wrap */
#define LONG_FRACTION 7

static gboolean
is_number_column(json_object *column)
{
    for (ValueType type = TYPE_TEXT; type <= TYPE_OTHER; type++) {
        if (g_strcmp0(json_get_string(column, "type"), value_type_name(type)) == 0)
            return value_type_is_number(type);
    }
    return FALSE;
}

/* How many characters a number has from its decimal point on. */
static gsize
places_of(json_object *cell)
{
    return cell == NULL ? 0 : strlen(strchrnul(json_object_get_string(cell), '.'));
}

static gsize
most_places(json_object *rows, gsize column)
{
    gsize most = 0;
    for (gsize row = 0; row < json_length(rows); row++)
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

/*
 * Where the minor digits of a long fraction begin, after two decimal places and four significant figures; or
 * NULL.
 */
static const char *
tail_of(const char *number)
{
    const char *point = strchrnul(number, '.');
    if (strlen(point) <= LONG_FRACTION || strspn(point + 1, G_CSET_DIGITS) != strlen(point + 1))
        return NULL;
    const char *first = number + strspn(number, "-0.");
    gsize kept = MAX((gsize)(point - number) + 3, (gsize)(first - number) + 4 + (first < point));
    return kept < strlen(number) ? number + kept : NULL;
}

/* Pads a number with spaces, so that its decimal point lines up with the others in its column. */
static void
style_number(json_object *view, gsize places)
{
    json_set_string(view, "style", "number");
    g_autofree char *number = g_strdup(json_get_string(view, "text"));
    if (number == NULL)
        return;
    gsize own = strlen(strchrnul(number, '.'));
    if (own < places && places <= MAX_ALIGNED_PLACES) {
        g_autofree char *pad = g_strnfill(places - own, ' ');
        json_set_string(view, "pad", pad);
    }
    const char *tail = text_is_number(number) ? tail_of(number) : NULL;
    if (tail != NULL) {
        json_set_string(view, "tail", tail);
        json_set(view, "text", json_object_new_string_len(number, (int)(tail - number)));
    }
}

static void
add_cells(json_object *row_views, json_object *rows, gsize column, gboolean numeric)
{
    gsize places = numeric ? most_places(rows, column) : 0;
    for (gsize row = 0; row < json_length(row_views); row++) {
        json_object *cell = json_at(json_at(rows, row), column);
        json_object *view = json_push_object(json_at(row_views, row));
        if (cell != NULL)
            set_text(view, cell);
        if (numeric)
            style_number(view, places);
    }
}

/*
 * Each click on a heading moves on from ascending order to descending, and then back to the query's own
 * order.
 */
static void
add_heading(json_object *heading, json_object *column, guint number, const ViewOptions *view_options)
{
    json_set_string(heading, "name", json_get_string(column, "name"));
    json_set_string(heading, "type", json_get_string(column, "type"));
    json_set_bool(heading, "numeric", is_number_column(column));
    json_set_int(heading, "number", number);

    gboolean sorted = view_options->sort == number;
    if (sorted)
        json_set_string(heading, "order", view_options->descending ? "descending" : "ascending");
    ViewOptions next = *view_options;
    next.sort = sorted && view_options->descending ? 0 : number;
    next.descending = sorted;
    next.page = MIN(next.page, 1);
    view_options_set_link(heading, "link", &next);
}

static void
set_page_link(json_object *view, const char *key, ViewOptions view_options, guint page)
{
    view_options.page = page;
    view_options_set_link(view, key, &view_options);
}

/*
 * Returns the rows of the chosen page, for the caller to free, and adds their position and the paging links
 * to `view`.
 */
static json_object *
turn_to_page(json_object *view, json_object *rows, const ViewOptions *view_options)
{
    gsize count = json_length(rows);
    gsize size = view_options->page == VIEW_OPTIONS_ALL_ROWS ? GRID_MAX_ROWS : GRID_PAGE_ROWS;
    guint pages = (guint)MAX((count + size - 1) / size, 1);
    guint page = CLAMP(view_options->page, 1, pages);
    gsize first = (page - 1) * size;
    gsize end = MIN(first + size, count);

    page_set_count(view, "count", (gint64)count);
    page_set_count(view, "first", (gint64)first + 1);
    page_set_count(view, "last", (gint64)end);
    json_set_bool(view, "paged", pages > 1);
    if (page > 1)
        set_page_link(view, "previous_link", *view_options, page - 1);
    if (page < pages && size == GRID_PAGE_ROWS)
        set_page_link(view, "next_link", *view_options, page + 1);
    if (count > GRID_PAGE_ROWS && size == GRID_MAX_ROWS)
        set_page_link(view, "fewer_link", *view_options, 1);
    else if (pages > 1 && count <= GRID_MAX_ROWS)
        set_page_link(view, "all_link", *view_options, VIEW_OPTIONS_ALL_ROWS);

    json_object *shown = json_object_new_array();
    for (gsize row = first; row < end; row++)
        json_object_array_add(shown, json_object_get(json_at(rows, row)));
    return shown;
}

json_object *
grid_view(json_object *result, const ViewOptions *view_options)
{
    json_object *columns = json_get(result, "columns");
    if (json_length(columns) == 0)
        return NULL;
    json_object *rows = json_get(result, "rows");
    json_object *sorted_by = view_options->sort == 0 ? NULL : json_at(columns, view_options->sort - 1);
    g_autoptr(json_object) sorted =
        sorted_by == NULL ? json_object_get(rows)
                          : sorted_json_rows(rows, view_options->sort - 1, is_number_column(sorted_by),
                                             view_options->descending);

    json_object *view = json_object_new_object();
    json_set_bool(view, "cut", json_get_bool(result, "truncated"));
    json_set_bool(view, "sorted", sorted_by != NULL);
    g_autoptr(json_object) shown = turn_to_page(view, sorted, view_options);
    json_object *row_views = json_add_array(view, "rows");
    for (gsize row = 0; row < json_length(shown); row++)
        json_object_array_add(row_views, json_object_new_array());

    json_object *headings = json_add_array(view, "columns");
    for (guint i = 0; i < json_length(columns); i++) {
        add_heading(json_push_object(headings), json_at(columns, i), i + 1, view_options);
        add_cells(row_views, shown, i, is_number_column(json_at(columns, i)));
    }
    return view;
}
