#include "present/pivot.h"

#include "base/array.h"
#include "base/text.h"
#include "present/table.h"

/* Unless it was asked for, a pivot that is wider than this is turned if that makes it narrower. */
#define COMFORTABLE_COLUMNS 13

/* One row or one column of the pivot. */
typedef struct {
    json_object *row; /* the first of the result's that has it */
    guint index;      /* in the order in which they appear */
    double rank;      /* what they are sorted by */
    double *totals;   /* for each of the result's columns */
} PivotLine;

typedef struct {
    GArray *columns;  /* guint: the result's that name its lines */
    GPtrArray *lines; /* PivotLine */
    guint *line_of;   /* for each of the result's rows, a line's `index` */
} PivotAxis;

typedef struct {
    json_object *rows;
    Display *display;
    Arena *arena;
    GArray *measures; /* guint: columns of the result */
    PivotAxis down, across;
    int *cells; /* for each pair of lines, a row of the result; or -1 */
} Pivot;

static void
pivot_clear(Pivot *pivot)
{
    PivotAxis *axes[] = { &pivot->down, &pivot->across };
    for (gsize i = 0; i < G_N_ELEMENTS(axes); i++) {
        g_array_unref(axes[i]->columns);
        g_ptr_array_unref(axes[i]->lines);
    }
    g_array_unref(pivot->measures);
    display_free(pivot->display);
    arena_free(pivot->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pivot, pivot_clear)

static guint
column_at(const GArray *columns, guint index)
{
    return g_array_index(columns, guint, index);
}

/* Whether a column is more of the group that the one before it shows: a last name, or a code's meaning. */
static gboolean
goes_with_last(const Display *display, guint i)
{
    const DisplayColumn *column = &display->columns[i];
    if (column->output >= 0)
        return column->output == column[-1].output;
    return column->continues || column[-1].use == USE_KEY;
}

static gboolean
sort_columns(Pivot *pivot, gboolean takes_first)
{
    const Display *display = pivot->display;
    guint *group_of = arena_alloc(pivot->arena, (display->count + 1) * sizeof *group_of);
    guint groups = 0;
    for (guint i = 0; i < display->count; i++) {
        if (display->columns[i].use >= USE_MEASURE)
            g_array_append_val(pivot->measures, i);
        else
            group_of[i] = i > 0 && group_of[i - 1] > 0 && goes_with_last(display, i) ? groups : ++groups;
    }
    for (guint i = 0; i < display->count; i++) {
        if (group_of[i] > 0)
            g_array_append_val(
                group_of[i] == (takes_first ? 1 : groups) ? pivot->across.columns : pivot->down.columns, i);
    }
    return groups >= 2 && pivot->measures->len > 0 && !display->lists_rows;
}

static void
find_lines(Pivot *pivot, PivotAxis *axis)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    axis->line_of = arena_alloc(pivot->arena, (json_length(pivot->rows) + 1) * sizeof *axis->line_of);
    for (gsize i = 0; i < json_length(pivot->rows); i++) {
        json_object *row = json_at(pivot->rows, i);
        g_autoptr(GString) key = g_string_new(NULL);
        for (guint j = 0; j < axis->columns->len; j++)
            g_string_append_printf(key, "%s,", json_text(json_at(row, column_at(axis->columns, j))));
        PivotLine *line = g_hash_table_lookup(known, key->str);
        if (line == NULL) {
            PivotLine fresh = { row, axis->lines->len, axis->lines->len,
                                arena_alloc(pivot->arena, pivot->display->count * sizeof(double)) };
            g_ptr_array_add(axis->lines, line = arena_copy(pivot->arena, &fresh));
            g_hash_table_insert(known, g_strdup(key->str), line);
        }
        axis->line_of[i] = line->index;
        for (guint j = 0; j < pivot->measures->len; j++)
            line->totals[column_at(pivot->measures, j)] +=
                json_object_get_double(json_at(row, column_at(pivot->measures, j)));
    }
}

/* FALSE if two rows fall in one cell, as those of two people with one name do. */
static gboolean
find_cells(Pivot *pivot)
{
    gsize count = (gsize)pivot->down.lines->len * pivot->across.lines->len;
    pivot->cells = memset(arena_alloc(pivot->arena, count * sizeof(int)), -1, count * sizeof(int));
    for (gsize i = 0; i < json_length(pivot->rows); i++) {
        int *cell =
            &pivot->cells[pivot->down.line_of[i] * pivot->across.lines->len + pivot->across.line_of[i]];
        if (*cell >= 0)
            return FALSE;
        *cell = (int)i;
    }
    return TRUE;
}

/* Clear `pivot` whatever this returns. */
static gboolean
pivot_read(Pivot *pivot, json_object *result, gboolean takes_first)
{
    *pivot = (Pivot){ json_get(result, "rows"),
                      display_of_result(result),
                      arena_new(),
                      g_array_new(FALSE, FALSE, sizeof(guint)),
                      { g_array_new(FALSE, FALSE, sizeof(guint)), g_ptr_array_new() },
                      { g_array_new(FALSE, FALSE, sizeof(guint)), g_ptr_array_new() } };
    if (json_length(pivot->rows) == 0 || !sort_columns(pivot, takes_first))
        return FALSE;
    find_lines(pivot, &pivot->down);
    find_lines(pivot, &pivot->across);
    return pivot->across.lines->len <= PIVOT_MAX_COLUMNS && pivot->down.lines->len <= PIVOT_MAX_ROWS &&
           find_cells(pivot);
}

/* How many columns it has that way round; 0 if it does not fit. */
static guint
width_of(json_object *result, gboolean takes_first)
{
    g_auto(Pivot) pivot;
    return pivot_read(&pivot, result, takes_first) ? pivot.across.lines->len : 0;
}

gboolean
pivot_fits(json_object *result)
{
    return width_of(result, FALSE) > 0 || width_of(result, TRUE) > 0;
}

/* Where a time or a number comes in its own order. Missing values come last. */
static double
place_of(json_object *cell)
{
    if (cell == NULL)
        return G_MAXDOUBLE;
    const char *text = json_object_get_string(cell);
    int named = MAX(text_choice(text, month_names), text_choice(text, weekday_names));
    if (named >= 0 || text_is_number(text))
        return named >= 0 ? named : g_ascii_strtod(text, NULL);
    double digits = 0; /* of "2025-03" or "2025-Q1" */
    for (; *text != '\0'; text++)
        digits = g_ascii_isdigit(*text) ? 10 * digits + g_ascii_digit_value(*text) : digits;
    return digits;
}

static int
compare_lines(gconstpointer a, gconstpointer b)
{
    double first = (*(PivotLine *const *)a)->rank;
    double second = (*(PivotLine *const *)b)->rank;
    return (first > second) - (first < second);
}

/* Times run in their order. Others keep the result's if it is sorted by them, and else start with the
 * largest. */
static void
sort_lines(const Pivot *pivot, PivotAxis *axis)
{
    guint first = column_at(axis->columns, 0);
    guint measure = column_at(pivot->measures, 0);
    gboolean has_order = pivot->display->columns[first].format.kind != FORMAT_TEXT &&
                         pivot->display->columns[first].use != USE_KEY;
    gboolean is_sorted = TRUE;
    for (gsize i = 1; i < json_length(pivot->rows); i++)
        is_sorted = is_sorted && axis->line_of[i] >= axis->line_of[i - 1];
    FOR_EACH (PivotLine, line, axis->lines) {
        if (has_order)
            line->rank = place_of(json_at(line->row, first));
        else if (!is_sorted && pivot->display->columns[measure].adds_up)
            line->rank = -line->totals[measure];
    }
    g_ptr_array_sort(axis->lines, compare_lines);
}

/* What `row` shows for the axis; with a NULL `row`, the axis's heading. */
static const char *
axis_text(const Pivot *pivot, const PivotAxis *axis, json_object *row)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < axis->columns->len; i++) {
        guint at = column_at(axis->columns, i);
        const DisplayColumn *column = &pivot->display->columns[at];
        gboolean has_name_beside = column->use == USE_KEY && i + 1 < axis->columns->len &&
                                   (row == NULL || json_at(row, column_at(axis->columns, i + 1)) != NULL);
        if (has_name_beside || column->continues)
            continue;
        g_autofree char *part = row != NULL ? table_json_cell(pivot->display, row, at)
                                            : g_strdup(table_heading(pivot->display, at));
        g_string_append_printf(text, "%s%s", text->len == 0 ? "" : " · ", part != NULL ? part : NO_VALUE);
    }
    return arena_take(pivot->arena, g_string_free(text, FALSE));
}

static gboolean
has_total(const Pivot *pivot, guint column)
{
    return pivot->display->is_whole && pivot->display->columns[column].adds_up;
}

static void
add_totals(const Pivot *pivot, const double *totals, json_object *cells)
{
    for (guint i = 0; i < pivot->measures->len; i++) {
        guint column = column_at(pivot->measures, i);
        g_autofree char *text = has_total(pivot, column)
                                    ? format_number(&pivot->display->columns[column].format, totals[column])
                                    : g_strdup("");
        json_push_string(cells, text);
    }
}

static void
add_figures(const Pivot *pivot, int row, const char *drill, json_object *cells)
{
    for (guint i = 0; i < pivot->measures->len; i++) {
        guint column = column_at(pivot->measures, i);
        json_object *cell = json_push_object(cells);
        json_object *value = row >= 0 ? json_at(json_at(pivot->rows, row), column) : NULL;
        json_set_bool(cell, "is_empty", value == NULL);
        if (value == NULL)
            continue;
        json_set_string(
            cell, "text",
            arena_take(pivot->arena, format_value(&pivot->display->columns[column].format, value)));
        json_set_string(cell, "exact", json_object_get_string(value));
        if (drill != NULL)
            json_set_string(cell, "link",
                            arena_printf(pivot->arena, "%s&row=%d&column=%u", drill, row, column));
    }
}

static void
add_body(const Pivot *pivot, gboolean has_totals, const char *drill, json_object *view)
{
    double *all = arena_alloc(pivot->arena, pivot->display->count * sizeof *all);
    json_object *rows = json_add_array(view, "rows");
    FOR_EACH (const PivotLine, line, pivot->down.lines) {
        json_object *row = json_push_object(rows);
        json_set_string(row, "name", axis_text(pivot, &pivot->down, line->row));
        json_object *cells = json_add_array(row, "cells");
        FOR_EACH (const PivotLine, column, pivot->across.lines)
            add_figures(pivot, pivot->cells[line->index * pivot->across.lines->len + column->index], drill,
                        cells);
        if (has_totals)
            add_totals(pivot, line->totals, json_add_array(row, "totals"));
        for (guint i = 0; i < pivot->display->count; i++)
            all[i] += line->totals[i];
    }
    if (!has_totals)
        return;
    json_object *totals = json_add_array(view, "totals");
    FOR_EACH (const PivotLine, column, pivot->across.lines)
        add_totals(pivot, column->totals, totals);
    add_totals(pivot, all, totals);
}

json_object *
pivot_view(json_object *result, gboolean swaps, const char *drill)
{
    guint widths[] = { width_of(result, FALSE), width_of(result, TRUE) };
    gboolean was_asked_for = g_strcmp0(json_get_string(result, "view"), "pivot") == 0;
    gboolean is_turned = !was_asked_for && widths[0] > COMFORTABLE_COLUMNS && widths[1] < widths[0];
    g_auto(Pivot) pivot;
    if (!pivot_read(&pivot, result, widths[0] == 0 || (widths[1] > 0 && is_turned != swaps)))
        return NULL;
    sort_lines(&pivot, &pivot.down);
    sort_lines(&pivot, &pivot.across);

    json_object *view = json_object_new_object();
    json_set_bool(view, "can_swap", widths[0] > 0 && widths[1] > 0);
    json_set_bool(view, "is_whole", pivot.display->is_whole);
    json_set_string(view, "down", axis_text(&pivot, &pivot.down, NULL));
    json_set_string(view, "across", axis_text(&pivot, &pivot.across, NULL));
    json_object *columns = json_add_array(view, "columns");
    FOR_EACH (const PivotLine, line, pivot.across.lines)
        json_push_string(columns, axis_text(&pivot, &pivot.across, line->row));
    json_object *measures = json_add_array(view, "measures");
    gboolean has_totals = FALSE;
    for (guint i = 0; i < pivot.measures->len; i++) {
        json_push_string(measures, pivot.display->columns[column_at(pivot.measures, i)].heading);
        has_totals = has_totals || has_total(&pivot, column_at(pivot.measures, i));
    }
    add_body(&pivot, has_totals, drill, view);
    return view;
}
