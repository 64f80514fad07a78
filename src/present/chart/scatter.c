/* Draws each row as a point, by its first two measures. */
#include "present/chart/axis.h"

#define MOST_POINTS 2000
#define MOST_TIPS 400

static Scale
scale_of(const Variable *measure)
{
    return scale_new(measure->extent, FALSE, measure->whole, measure->shown.format);
}

void
draw_scatter(json_object *view, const Sheet *sheet)
{
    const Variable *x = sheet_measure(sheet, 0);
    const Variable *y = sheet_measure(sheet, 1);
    Scale x_scale = scale_of(x);
    Scale y_scale = scale_of(y);
    draw_set(view, "title", "%s against %s", y->name, x->words);
    json_object *panel = draw_panel(view, LAYOUT_AXES, PANEL_HEIGHT * 5 / 4);
    json_set_string(panel, "name", y->name);
    json_set_string(panel, "x_name", x->name);
    axis_values_down(panel, &y_scale);
    axis_values_across(panel, &x_scale);

    guint rows = MIN(sheet->rows, MOST_POINTS);
    for (guint row = 0; row < rows; row++) {
        if (isnan(x->values[row]) || isnan(y->values[row]))
            continue;
        json_object *point = draw_add(panel, "marks");
        draw_place(point, "cx", scale_place(&x_scale, x->values[row]));
        draw_place(point, "cy", draw_y(&y_scale, y->values[row]));
        if (sheet->rows > MOST_TIPS) {
            json_set_int(point, "radius", 3);
            continue;
        }
        draw_set(point, "tip", "%s%s%s: %s\n%s: %s", sheet->label ? variable_text(sheet->label, row) : "",
                 sheet->label ? "\n" : "", x->name, variable_text(x, row), y->name, variable_text(y, row));
        draw_link(point, sheet, NULL, (int)row);
    }
    gsize drawn = json_length(json_get(panel, "marks"));
    if (rows < sheet->rows)
        draw_note(view, "Only the first %u rows are drawn.", rows);
    if (drawn < rows)
        draw_note(view, "Rows that lack a number are not drawn: %zu.", rows - drawn);
}
