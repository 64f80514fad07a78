#include "sheets/layout/beside.h"

#include "base/array.h"
#include "sheets/layout/headings.h"
#include "sheets/layout/totals.h"

#define UNEVEN_SHARE 10 /* tables differ in length if one has a row more in this many */

/* Some neighbouring columns, taken as a table. */
typedef struct {
    GPtrArray *rows;          /* SheetRow: their part of each row that has any */
    const SheetRow *headings; /* among them; NULL if they make no table */
    guint first;              /* the index of the first row of data */
    guint length;             /* rows of data, up to the first that only other columns fill */
    gboolean has_holes;       /* more of the same data follows after that one */
} ColumnBlock;

static void
block_clear(ColumnBlock *block)
{
    g_ptr_array_unref(block->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ColumnBlock, block_clear)

/* The first column from `column` on that some row fills, or else that none does; or SHEET_MAX_COLUMNS. */
static guint
next_column(const GPtrArray *rows, guint column, gboolean wants_filled)
{
    for (; column < SHEET_MAX_COLUMNS; column++) {
        gboolean is_filled = FALSE;
        for (guint i = 0; i < rows->len && !is_filled; i++)
            is_filled = *sheet_row_text(rows->pdata[i], column) != '\0';
        if (is_filled == wants_filled)
            break;
    }
    return column;
}

/* Where columns are filled again, after the first gap from `column` on. */
static guint
next_block(const GPtrArray *rows, guint column)
{
    return next_column(rows, next_column(rows, column, FALSE), TRUE);
}

gboolean
beside_has_gap(const GPtrArray *rows)
{
    return next_block(rows, next_column(rows, 0, TRUE)) < SHEET_MAX_COLUMNS;
}

/* Whether `row` has words where `data` has a figure or a date, as new headings do. */
static gboolean
starts_anew(const SheetRow *row, const SheetRow *data)
{
    for (guint i = 0; i < row->count; i++) {
        if (cell_is_words(sheet_row_cell(row, i)) && *sheet_row_text(data, i) != '\0' &&
            !cell_is_words(sheet_row_cell(data, i)))
            return TRUE;
    }
    return FALSE;
}

static void
measure_block(ColumnBlock *block, const GPtrArray *rows)
{
    guint next = block->first;
    gboolean has_ended = FALSE;
    FOR_EACH (const SheetRow, whole, rows) {
        const SheetRow *row = next < block->rows->len ? block->rows->pdata[next] : NULL;
        if (row == NULL || whole->number <= block->headings->number)
            continue;
        if (whole->number != row->number) {
            has_ended = TRUE;
            continue;
        }
        next++;
        if (row->filled < 2 || totals_has_label(row))
            continue;
        if (has_ended) {
            block->has_holes = !starts_anew(row, block->rows->pdata[block->first]);
            return;
        }
        block->length++;
    }
}

static ColumnBlock
block_of(const GPtrArray *rows, guint first, guint end)
{
    ColumnBlock block = { g_ptr_array_new_with_free_func((GDestroyNotify)sheet_row_free) };
    g_autoptr(GPtrArray) head = g_ptr_array_new();
    g_autoptr(SheetRow) part = sheet_row_new();
    FOR_EACH (const SheetRow, row, rows) {
        sheet_row_slice(row, first, end, part);
        if (part->filled > 0)
            g_ptr_array_add(block.rows, sheet_row_copy(part));
    }
    for (guint i = 0; i < MIN(block.rows->len, HEAD_ROWS); i++)
        g_ptr_array_add(head, block.rows->pdata[i]);
    HeadRows found = headings_find(head);
    block.first = found.titles + 1;
    if (found.headings != NULL && found.headings->filled > 1 && block.first < block.rows->len) {
        block.headings = found.headings;
        measure_block(&block, rows);
    }
    return block;
}

/* Columns of figures alone, such as "Actual" beside "Budget", need the labels to their left. */
static gboolean
has_labels(const ColumnBlock *block)
{
    const char *heading = sheet_row_text(block->headings, 0);
    return cell_is_words(sheet_row_cell(block->rows->pdata[block->first], 0)) ||
           heading_is_identifier(heading) || g_ascii_strcasecmp(heading, "year") == 0 ||
           g_ascii_strcasecmp(heading, "date") == 0;
}

/* "Town, Sales" twice is one table if the towns are the same in each row. */
static gboolean
lists_others(const ColumnBlock *left, const ColumnBlock *right)
{
    if (!g_str_equal(sheet_row_text(left->headings, 0), sheet_row_text(right->headings, 0)))
        return FALSE;
    for (guint i = 0; i < MIN(left->length, right->length); i++) {
        if (!g_str_equal(sheet_row_text(left->rows->pdata[left->first + i], 0),
                         sheet_row_text(right->rows->pdata[right->first + i], 0)))
            return TRUE;
    }
    return FALSE;
}

/* An empty column may be only for the look, so it takes more than that. */
static gboolean
are_apart(const ColumnBlock *left, const ColumnBlock *right)
{
    if (left->length == 0 || right->length == 0 || left->has_holes || right->has_holes)
        return FALSE;
    guint longer = MAX(left->length, right->length), shorter = MIN(left->length, right->length);
    gboolean is_uneven = (longer - shorter) * UNEVEN_SHARE >= longer;
    gboolean is_level = left->headings->number == right->headings->number;
    return lists_others(left, right) || (has_labels(right) && (is_uneven || !is_level)) ||
           (is_uneven && right->length > left->length + 1);
}

GArray *
beside_find_tables(const GPtrArray *rows)
{
    GArray *starts = g_array_new(FALSE, TRUE, sizeof(guint));
    g_array_set_size(starts, 1);
    guint first = next_column(rows, 0, TRUE);
    for (guint column = next_block(rows, first), end; column < SHEET_MAX_COLUMNS; column = end) {
        end = next_block(rows, column);
        g_auto(ColumnBlock) left = block_of(rows, first, column);
        g_auto(ColumnBlock) right = block_of(rows, column, end);
        if (are_apart(&left, &right)) {
            g_array_append_val(starts, column);
            first = column;
        }
    }
    return starts;
}
