/* Draws the shares of a total as a ring, with the total in its middle and each share in its legend. */
#include "present/chart/draw.h"
#include "present/chart/parts.h"

#define OUTER 100 /* the template's drawing is twice this across */
#define INNER 64

static void
append_point(GString *path, double radius, double turn)
{
    g_string_append_printf(path, "%.2f %.2f", radius * sin(2 * G_PI * turn), -radius * cos(2 * G_PI * turn));
}

/* Each edge is two arcs, since one cannot go all the way round. */
static void
append_edge(GString *path, int radius, double from, double to)
{
    append_point(path, radius, from);
    for (int half = 1; half <= 2; half++) {
        g_string_append_printf(path, "A%d %d 0 0 %d ", radius, radius, to > from);
        append_point(path, radius, from + (to - from) * half / 2);
    }
}

static void
add_slice(json_object *panel, const Sheet *sheet, const Part *part, Extent turns)
{
    const Variable *measure = sheet_measure(sheet, 0);
    int hue = part->row < 0 ? HUE_GREY : (int)json_length(json_get(panel, "marks"));
    g_autofree char *name = part->row < 0 ? g_strdup_printf("%u others", part->count)
                                          : g_strdup(variable_text(sheet->label, (guint)part->row));
    g_autofree char *value = format_number(&measure->shown.format, part->value);
    g_autofree char *share = format_number(&(Format){ FORMAT_PERCENT, .decimals = 1, .has_decimals = TRUE },
                                           100 * (turns.high - turns.low));
    gboolean is_share = measure->shown.use == USE_SHARE;

    g_autoptr(GString) path = g_string_new("M");
    append_edge(path, OUTER, turns.low, turns.high);
    append_edge(g_string_append_c(path, 'L'), INNER, turns.high, turns.low);
    json_object *mark = draw_add(panel, "marks");
    draw_set(mark, "path", "%sZ", path->str);
    draw_set(mark, "style", "hue-%d", hue);
    draw_set(mark, "tip", "%s\n%s: %s%s%s", name, measure->name, value,
             is_share ? "" : "\nShare: ", is_share ? "" : share);
    draw_link(mark, sheet, measure, part->row);

    json_object *entry = draw_add(panel, "legend");
    g_autofree char *brief = draw_brief(&measure->shown.format, measure->extent, part->value);
    json_set_string(entry, "name", name);
    json_set_int(entry, "hue", hue);
    json_set_string(entry, "value", is_share ? NULL : brief);
    json_set_string(entry, "share", is_share ? value : share);
}

void
draw_pie(json_object *view, const Sheet *sheet)
{
    const Variable *measure = sheet_measure(sheet, 0);
    draw_set(view, "title", "%s by %s", measure->name, sheet->label->words);
    json_object *panel = draw_panel(view, LAYOUT_RING, 2 * OUTER);
    g_autoptr(GArray) parts = parts_largest(measure->values, sheet->rows, PLOT_HUES);
    double total = 0;
    for (guint i = 0; i < parts->len; i++)
        total += g_array_index(parts, Part, i).value;
    double turn = 0;
    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);
        add_slice(panel, sheet, part, (Extent){ turn, turn + part->value / total });
        turn += part->value / total;
    }
    /* Shares are rounded, so their sum may miss 100 by a little. */
    g_autofree char *text = draw_brief(&measure->shown.format, (Extent){ 0, total }, total);
    json_set_string(panel, "total", measure->shown.use == USE_SHARE ? NULL : text);
}
