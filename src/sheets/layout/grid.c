#include "sheets/layout/grid.h"

#include "base/array.h"
#include "sheets/layout/beside.h"
#include "sheets/layout/headings.h"
#include "sheets/layout/layout.h"
#include "sheets/report.h"

/* With an empty column among the others, up to this much is held back to see whether one side ends. */
#define HELD_ROWS 1000
#define HELD_BYTES (1 << 20)

struct SheetGrid {
    SheetLoad *load;
    SheetTable *sheet;
    GPtrArray *held; /* SheetRow */
    gsize held_bytes;
    GArray *starts;     /* each table's first column; NULL while rows are held */
    GPtrArray *layouts; /* SheetLayout, one for each of those */
    SheetRow *part;
};

SheetGrid *
grid_new(SheetLoad *load, SheetTable *sheet)
{
    SheetGrid *grid = g_new(SheetGrid, 1);
    *grid = (SheetGrid){ load, sheet, g_ptr_array_new_with_free_func((GDestroyNotify)sheet_row_free),
                         .layouts = g_ptr_array_new_with_free_func((GDestroyNotify)layout_free),
                         .part = sheet_row_new() };
    g_ptr_array_add(grid->layouts, layout_new(load, sheet));
    return grid;
}

void
grid_free(SheetGrid *grid)
{
    g_ptr_array_unref(grid->held);
    g_clear_pointer(&grid->starts, g_array_unref);
    g_ptr_array_unref(grid->layouts);
    sheet_row_free(grid->part);
    g_free(grid);
}

static guint
start_of(const SheetGrid *grid, guint table)
{
    return table < grid->layouts->len ? g_array_index(grid->starts, guint, table) : SHEET_MAX_COLUMNS;
}

static gboolean
deal_out(SheetGrid *grid, const SheetRow *row, GError **error)
{
    if (grid->layouts->len == 1)
        return layout_take(grid->layouts->pdata[0], row, error);
    for (guint i = 0; i < grid->layouts->len; i++) {
        sheet_row_slice(row, start_of(grid, i), start_of(grid, i + 1), grid->part);
        if (!layout_take(grid->layouts->pdata[i], grid->part, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
release_held(SheetGrid *grid, GError **error)
{
    SheetTable *first = grid->sheet;
    grid->starts = beside_find_tables(grid->held);
    if (first->keeps_totals || first->heading_row == NO_HEADING_ROW)
        g_array_set_size(grid->starts, 1);
    for (guint i = 1; i < grid->starts->len; i++) {
        SheetTable *sheet = load_add_sheet(grid->load, json_get_string(first->report, "sheet"), error);
        if (sheet == NULL)
            return FALSE;
        sheet->habits = first->habits;
        g_ptr_array_add(grid->layouts, layout_new(grid->load, sheet));
        report_note(first->report,
                    "From column %u on there are other rows, beyond an empty column, so they were read as "
                    "another table.",
                    start_of(grid, i) + 1);
    }
    FOR_EACH (const SheetRow, row, grid->held) {
        if (!deal_out(grid, row, error))
            return FALSE;
    }
    g_ptr_array_set_size(grid->held, 0);
    return TRUE;
}

gboolean
grid_take(SheetGrid *grid, const SheetRow *row, GError **error)
{
    if (grid->starts != NULL)
        return deal_out(grid, row, error);
    if (row->filled == 0)
        return TRUE;
    g_ptr_array_add(grid->held, sheet_row_copy(row));
    grid->held_bytes += row->bytes->len;
    gboolean has_enough = grid->held->len == HELD_ROWS || grid->held_bytes > HELD_BYTES ||
                          (grid->held->len == HEAD_ROWS && !beside_has_gap(grid->held));
    return !has_enough || release_held(grid, error);
}

gboolean
grid_finish(SheetGrid *grid, GError **error)
{
    if (grid->starts == NULL && !release_held(grid, error))
        return FALSE;
    FOR_EACH (SheetLayout, layout, grid->layouts) {
        if (!layout_finish(layout, error))
            return FALSE;
    }
    return TRUE;
}

SheetColumn *
grid_column_at(const SheetGrid *grid, guint row_number, guint column)
{
    if (grid->starts == NULL)
        return NULL;
    guint table = grid->layouts->len - 1;
    while (start_of(grid, table) > column)
        table--;
    const GPtrArray *columns = layout_table_at(grid->layouts->pdata[table], row_number)->columns;
    column -= start_of(grid, table);
    return column < columns->len ? columns->pdata[column] : NULL;
}
