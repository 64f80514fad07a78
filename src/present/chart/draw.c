#include "present/chart/draw.h"

#include "base/array.h"
#include "base/text.h"

#define TEXT_GAP 8
#define WIDEST_SHORT_NAME 125
#define LONGEST_EXACT 7 /* characters of a value that is written beside its mark */

void
draw_set(json_object *object, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_set_string(object, key, text);
}

void
draw_note(json_object *view, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_push_string(json_get(view, "notes"), text);
}

void
draw_heading(json_object *view, const Plot *plot)
{
    const PlotForm *form = &plot->form;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Variable, measure, plot->drawn)
        g_ptr_array_add(names, names->len == 0 ? measure->name : measure->words);
    g_autofree char *measures = text_list(names, "and");
    draw_set(view, "title", "%s by %s%s%s", measures, form->across->words, form->split != NULL ? " and " : "",
             form->split != NULL ? form->split->words : "");
    if (plot->series_left_out > 0 && !form->with_others) {
        guint drawn = ((const GPtrArray *)plot->panels->pdata[0])->len;
        draw_note(view, "Only the %u largest of %u series are drawn.", drawn, drawn + plot->series_left_out);
    }
    g_autoptr(GPtrArray) partial = g_ptr_array_new();
    FOR_EACH (const Position, position, plot->positions) {
        if (position->is_partial && form->along)
            g_ptr_array_add(partial, (gpointer)position->text);
    }
    g_autofree char *periods = text_list(partial, "and");
    if (partial->len > 0)
        draw_note(view, "Incomplete: %s.", periods);
    if (plot->rows_left_out > 0)
        draw_note(view, "Rows with no %s are not drawn.", form->across->words);
}

json_object *
draw_panel(json_object *view, const char *layout, int height)
{
    json_object *panel = json_push_object(json_get(view, "panels"));
    json_set_string(panel, "layout", layout);
    json_set_int(panel, "height", height);
    json_set_int(panel, "left", TEXT_GAP);
    json_set_int(panel, "right", 0);
    return panel;
}

json_object *
draw_plot_panel(json_object *view, const Plot *plot, guint index, const char *layout)
{
    const GPtrArray *all_series = plot->panels->pdata[index];
    json_object *panel = draw_panel(view, layout, PANEL_HEIGHT * (plot->panels->len > 1 ? 2 : 3) / 3);
    if (plot->panels->len > 1)
        json_set_string(panel, "name", ((const Variable *)plot->drawn->pdata[index])->name);
    /* The panels of a split have the same series. */
    if (all_series->len == 1 || (index > 0 && plot->form.split != NULL))
        return panel;
    FOR_EACH (const Series, series, all_series) {
        json_object *entry = draw_add(panel, "legend");
        json_set_string(entry, "name", series->name);
        json_set_int(entry, "hue", series->hue);
    }
    return panel;
}

json_object *
draw_add(json_object *object, const char *key)
{
    json_object *list = json_get(object, key);
    return json_push_object(list != NULL ? list : json_add_array(object, key));
}

json_object *
draw_row(json_object *panel, const char *name, int height)
{
    json_object *row = draw_add(panel, "rows");
    json_set_string(row, "name", name);
    json_set_int(row, "height", height);
    if (draw_text_width(name) > WIDEST_SHORT_NAME)
        json_set_bool(panel, "has_long_names", TRUE);
    return row;
}

void
draw_place(json_object *object, const char *key, double share)
{
    draw_set(object, key, "%.5g%%", round(100000 * share) / 1000 + 0.0);
}

void
draw_box(json_object *mark, Extent across, Extent down)
{
    draw_place(mark, "x", across.low);
    draw_place(mark, "width", across.high - across.low);
    draw_place(mark, "y", down.low);
    draw_place(mark, "height", down.high - down.low);
}

json_object *
draw_label(json_object *layer, const char *style, double x, double y, const char *text)
{
    json_object *label = draw_add(layer, "labels");
    json_set_string(label, "style", style);
    draw_place(label, "x", x);
    draw_place(label, "y", y);
    json_set_string(label, "text", text);
    return label;
}

void
draw_link(json_object *mark, const Sheet *sheet, const Variable *measure, int row)
{
    if (row < 0)
        return;
    json_set_int(mark, "row", row);
    if (measure != NULL && (sheet->measures->len > 1 || measure != sheet_measure(sheet, 0)))
        json_set_int(mark, "column", measure->column);
}

/* What goes with a measure in a row. */
static void
draw_tip_row(GString *tip, const Sheet *sheet, const Variable *measure, guint row)
{
    FOR_EACH (const Variable, variable, sheet->variables) {
        if (variable->kind == VARIABLE_MEASURE && variable->shown.of == measure->column &&
            !array_has(sheet->measures, variable))
            g_string_append_printf(tip, "\n%s: %s", variable->name, variable_text(variable, row));
    }
}

void
draw_tip_value(GString *tip, const Series *series, guint position)
{
    int row = series->rows[position];
    double value = series->values[position];
    g_autofree char *text = row >= 0       ? g_strdup(variable_text(series->measure, (guint)row))
                            : isnan(value) ? g_strdup("no row")
                                           : format_number(&series->measure->shown.format, value);
    g_string_append_printf(tip, "\n%s: %s", series->name, text);
}

json_object *
draw_series_mark(json_object *layer, const Plot *plot, const Series *series, guint position)
{
    g_autoptr(GString) tip = g_string_new(plot_position(plot, position)->text);
    draw_tip_value(tip, series, position);
    if (series->rows[position] >= 0)
        draw_tip_row(tip, plot->sheet, series->measure, (guint)series->rows[position]);
    json_object *mark = draw_add(layer, "marks");
    draw_set(mark, "style", "hue-%d%s", series->hue,
             plot_position(plot, position)->is_partial ? " partial" : "");
    json_set_string(mark, "tip", tip->str);
    draw_link(mark, plot->sheet, series->measure, series->rows[position]);
    return mark;
}

void
draw_tip_total(json_object *mark, const GPtrArray *panel, guint position)
{
    const Format *format = &((const Series *)panel->pdata[0])->measure->shown.format;
    g_autofree char *total =
        format_number(format, panel_sum(panel, position, 1) + panel_sum(panel, position, -1));
    draw_set(mark, "tip", "%s\nTotal: %s", json_get_string(mark, "tip"), total);
}

char *
draw_brief(const Format *format, Extent among, double value)
{
    g_autofree char *longest = format_number(format, extent_reach(among));
    gboolean fits = isnan(value) || g_utf8_strlen(longest, -1) <= LONGEST_EXACT + format->is_signed;
    return fits ? format_number(format, value) : format_short(format, value);
}

void
draw_make_room(json_object *panel, const char *side, int pixels)
{
    json_set_int(panel, side, MAX(json_get_int(panel, side), pixels + TEXT_GAP));
}

double
draw_y(const Scale *scale, double value)
{
    return 1 - scale_place(scale, value);
}

static int
character_width(gunichar character)
{
    if (g_unichar_iszerowidth(character))
        return 0;
    if (g_unichar_iswide(character) || (character < 128 && strchr("mwMW@%", (int)character) != NULL))
        return 13;
    if (character < 128 && strchr(" .,:;'!|()-fijlrtI", (int)character) != NULL)
        return 5;
    return g_unichar_isupper(character) || character >= 0x370 ? 9 : 8;
}

int
draw_text_width(const char *text)
{
    int width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text))
        width += character_width(g_utf8_get_char(text));
    return width;
}
