#include "web/answer/grid.h"

#include "base/text.h"
#include "present/table.h"
#include "web/answer/sorting.h"
#include "web/page.h"

#define PROSE_CHARS 40 /* a longer text may wrap */

typedef struct {
    const Display *display;
    const Rows *rows;
    const guint *order; /* the columns that are shown */
    guint count;
    const ViewOptions *options;
} Grid;

/* The exact value is for a hover and for copying, where it is not what the cell shows. */
static void
add_cell(json_object *view, const Grid *grid, gsize row, guint column)
{
    const DisplayColumn *shown = &grid->display->columns[column];
    g_autofree char *whole = table_cell(grid->display, grid->rows, row, column);
    g_autofree char *text = whole != NULL ? text_shorten(whole, GRID_MAX_CELL_CHARS) : NULL;
    const char *exact = rows_cell(grid->rows, row, column)->text;
    if (text != NULL)
        json_set_string(view, "text", text);
    if (text != NULL && shown->format.kind != FORMAT_TEXT && g_strcmp0(whole, exact) != 0)
        json_set_string(view, "exact", exact);
    if (table_column_is_figures(shown))
        json_set_string(view, "style", "number");
    else if (shown->use == USE_KEY)
        json_set_string(view, "style", "key");
    else if (text != NULL && g_utf8_strlen(text, -1) > PROSE_CHARS)
        json_set_string(view, "style", "prose");
}

static void
add_row(json_object *views, const Grid *grid, gsize row)
{
    json_object *cells = json_object_new_array();
    json_object_array_add(views, cells);
    for (guint i = 0; i < grid->count; i++)
        add_cell(json_push_object(cells), grid, row, grid->order[i]);
    if (grid->options->drill != NULL) {
        g_autofree char *link = g_strdup_printf("%s&row=%zu", grid->options->drill, row);
        json_set_string(json_at(cells, 0), "link", link);
    }
}

static void
add_totals(json_object *view, const Grid *grid)
{
    json_object *cells = json_add_array(view, "totals");
    for (guint i = 1; i < grid->count; i++) {
        Decimal total;
        json_object *cell = json_push_object(cells);
        json_set_string(cell, "text", "");
        if (!table_total(grid->display, grid->rows, grid->order[i], &total))
            continue;
        g_autofree char *exact = decimal_to_text(&total, 0);
        g_autofree char *text = format_text(&grid->display->columns[grid->order[i]].format, exact);
        json_set_string(cell, "text", text);
        json_set_string(cell, "exact", exact);
    }
}

/*
 * Each click on a heading moves on from ascending order to descending, and then back to the query's own
 * order.
 */
static void
add_heading(json_object *heading, const Grid *grid, guint column)
{
    guint number = column + 1;
    json_set_string(heading, "name", table_heading(grid->display, column));
    json_set_bool(heading, "numeric", table_column_is_figures(&grid->display->columns[column]));
    json_set_int(heading, "number", number);

    gboolean sorted = grid->options->sort == number;
    if (sorted)
        json_set_string(heading, "order", grid->options->descending ? "descending" : "ascending");
    ViewOptions next = *grid->options;
    next.sort = sorted && grid->options->descending ? 0 : number;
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

/* Adds the position of the chosen page and the paging links to `view`. Returns its first row. */
static gsize
turn_to_page(json_object *view, gsize count, const ViewOptions *view_options, gsize *end)
{
    gsize size = view_options->page == VIEW_OPTIONS_ALL_ROWS ? GRID_MAX_ROWS : GRID_PAGE_ROWS;
    guint pages = (guint)MAX((count + size - 1) / size, 1);
    guint page = CLAMP(view_options->page, 1, pages);
    gsize first = (page - 1) * size;
    *end = MIN(first + size, count);

    page_set_count(view, "count", (gint64)count);
    page_set_count(view, "first", (gint64)first + 1);
    page_set_count(view, "last", (gint64)*end);
    json_set_bool(view, "paged", pages > 1);
    if (page > 1)
        set_page_link(view, "previous_link", *view_options, page - 1);
    if (page < pages && size == GRID_PAGE_ROWS)
        set_page_link(view, "next_link", *view_options, page + 1);
    if (count > GRID_PAGE_ROWS && size == GRID_MAX_ROWS)
        set_page_link(view, "fewer_link", *view_options, 1);
    else if (pages > 1 && count <= GRID_MAX_ROWS)
        set_page_link(view, "all_link", *view_options, VIEW_OPTIONS_ALL_ROWS);
    return first;
}

json_object *
grid_view(json_object *result, const ViewOptions *view_options)
{
    if (json_length(json_get(result, "columns")) == 0)
        return NULL;
    g_autoptr(Rows) rows = rows_from_json(result);
    g_autoptr(Display) display = display_of_result(result);
    g_autofree guint *order = g_new(guint, display->count);
    Grid grid = { display, rows, order, table_column_order(display, order), view_options };
    guint sort = view_options->sort <= display->count ? view_options->sort : 0;
    g_autofree gsize *sorted =
        sort > 0 ? sorted_rows(rows, sort - 1, &display->columns[sort - 1].format, view_options->descending)
                 : NULL;

    json_object *view = json_object_new_object();
    json_set_bool(view, "cut", rows->truncated);
    json_set_bool(view, "sorted", sort > 0);
    json_object *headings = json_add_array(view, "columns");
    for (guint i = 0; i < grid.count; i++)
        add_heading(json_push_object(headings), &grid, order[i]);
    json_object *row_views = json_add_array(view, "rows");
    gsize end = 0;
    for (gsize at = turn_to_page(view, rows->row_count, view_options, &end); at < end; at++)
        add_row(row_views, &grid, sorted != NULL ? sorted[at] : at);
    if (table_has_totals(display, rows))
        add_totals(view, &grid);
    return view;
}
