#include "jobs/reports/digest_table.h"

#include "jobs/reports/digest.h"
#include "jobs/reports/mail_charts.h"
#include "present/table.h"

typedef struct {
    const Display *display;
    guint columns[DIGEST_MAX_COLUMNS];
    guint count;
    guint left_out;
} ShownColumns;

/* They keep the page's order. Where there are too many, the first names come first, and the figures next. */
static ShownColumns
choose_columns(const Display *display)
{
    g_autofree guint *order = g_new(guint, display->count + 1);
    guint total = table_column_order(display, order);
    guint figures = 0;
    for (guint i = 0; i < total; i++)
        figures += digest_is_figure(display, order[i]);
    guint name_room =
        DIGEST_MAX_COLUMNS - MIN(figures, DIGEST_MAX_COLUMNS - MIN(total - figures, DIGEST_MAX_COLUMNS / 2));
    guint figure_room = DIGEST_MAX_COLUMNS - MIN(name_room, total - figures);

    ShownColumns shown = { display };
    for (guint i = 0; i < total; i++) {
        guint *room = digest_is_figure(display, order[i]) ? &figure_room : &name_room;
        if (*room > 0) {
            --*room;
            shown.columns[shown.count++] = order[i];
        }
    }
    shown.left_out = total - shown.count;
    return shown;
}

static void
push_cell(json_object *cells, const ShownColumns *shown, guint place, const char *text)
{
    json_object *cell = json_push_object(cells);
    json_set(cell, "text", digest_line(text, DIGEST_CELL_CHARS));
    json_set_bool(cell, "is_number",
                  table_column_is_figures(&shown->display->columns[shown->columns[place]]));
}

static void
add_row(json_object *lines, const ShownColumns *shown, const Rows *rows, gsize row)
{
    json_object *cells = json_add_array(json_push_object(lines), "cells");
    for (guint i = 0; i < shown->count; i++) {
        g_autofree char *text = table_cell(shown->display, rows, row, shown->columns[i]);
        push_cell(cells, shown, i, text != NULL ? text : NO_VALUE);
    }
}

static void
add_totals(json_object *table, const ShownColumns *shown, const Rows *rows)
{
    json_set_bool(table, "has_totals", TRUE);
    json_object *cells = json_add_array(json_push_object(json_get(table, "rows")), "cells");
    for (guint i = 0; i < shown->count; i++) {
        g_autofree char *total =
            i > 0 ? table_total_text(shown->display, rows, shown->columns[i]) : g_strdup("Total");
        push_cell(cells, shown, i, total != NULL ? total : "");
    }
}

static void
describe_rest(json_object *table, gsize shown, gsize total, gboolean is_cut, gboolean is_tail,
              guint hidden_columns)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    g_autofree char *count = format_number(&(const Format){ FORMAT_COUNT }, (double)total);
    if (shown < total || is_cut)
        g_string_printf(rest, "The %s %zu of %s%s rows.", is_tail ? "last" : "first", shown,
                        is_cut ? "more than " : "", count);
    if (hidden_columns > 0)
        g_string_append_printf(rest, "%s%u more column%s left out.", rest->len > 0 ? " " : "", hidden_columns,
                               hidden_columns == 1 ? " is" : "s are");
    json_set_string(table, "rest", rest->len > 0 ? rest->str : NULL);
}

json_object *
digest_table(json_object *answer, const Display *display, json_object *only_rows, guint max_rows,
             gboolean with_bars)
{
    const ShownColumns shown = choose_columns(display);
    json_object *table = json_object_new_object();
    json_object *headings = json_add_array(table, "columns");
    for (guint i = 0; i < shown.count; i++)
        push_cell(headings, &shown, i, table_heading(display, shown.columns[i]));

    g_autoptr(Rows) rows = rows_from_json(answer);
    json_object *all = json_get(answer, "rows"), *lines = json_add_array(table, "rows");
    gsize total = json_length(only_rows != NULL ? only_rows : all), count = MIN(total, max_rows);
    gboolean is_cut = only_rows == NULL && rows->truncated;
    /* Of figures over time, the latest are wanted. */
    gboolean is_tail = !is_cut && mail_chart_runs_forward(display, all);
    g_autoptr(json_object) part = json_object_new_array();
    for (gsize i = is_tail ? total - count : 0; json_length(part) < count; i++) {
        gsize row = only_rows != NULL ? json_object_get_uint64(json_at(only_rows, i)) : i;
        add_row(lines, &shown, rows, row);
        json_object_array_add(part, json_object_get(json_at(all, row)));
    }
    if (with_bars && shown.left_out == 0)
        mail_chart_add_bars(table, display, part);
    if (count == rows->row_count && table_has_totals(display, rows))
        add_totals(table, &shown, rows);
    describe_rest(table, count, total, is_cut, is_tail, shown.left_out);
    return table;
}
