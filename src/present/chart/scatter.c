/* Draws scatter charts. */
#include "present/chart/draw.h"

#define MOST_POINTS 2000
#define MOST_TIPS 300 /* more points overlap too much to be pointed at */

void
draw_scatter(json_object *view, const Sheet *sheet)
{
    const Variable *x = sheet->measures->pdata[0];
    const Variable *y = sheet->measures->pdata[1];
    Scale x_scale = scale_new(x->extent, FALSE, x->whole);
    Scale y_scale = scale_new(y->extent, FALSE, y->whole);
    draw_set(view, "title", "%s against %s", y->name, x->name);
    json_object *panel = draw_panel(view, y->name, PANEL_HEIGHT * 5 / 4);
    json_set_string(panel, "x_name", x->name);
    json_set_int(panel, "radius", sheet->rows > MOST_TIPS ? 3 : 5);
    draw_x_axis(panel, &x_scale);
    draw_y_axis(panel, &y_scale);

    json_object *points = json_add_array(panel, "points");
    guint rows = MIN(sheet->rows, MOST_POINTS);
    for (guint row = 0; row < rows; row++) {
        if (isnan(x->values[row]) || isnan(y->values[row]))
            continue;
        json_object *point = json_push_object(points);
        draw_set(point, "x", "%.1f", 100 * scale_place(&x_scale, x->values[row]));
        json_set_int(point, "y", lround(draw_y(panel, &y_scale, y->values[row])));
        if (sheet->rows <= MOST_TIPS)
            draw_set(point, "tip", "%s%s%s: %s\n%s: %s", sheet->label ? variable_text(sheet->label, row) : "",
                     sheet->label ? "\n" : "", x->name, variable_text(x, row), y->name,
                     variable_text(y, row));
    }
    if (rows < sheet->rows)
        draw_note(view, "Only the first %u rows are drawn.", rows);
    if (json_length(points) < rows)
        draw_note(view, "Rows that lack a number are not drawn: %zu.", rows - json_length(points));
}
