#include "present/chart/draw.h"

#include "base/array.h"
#include "base/text.h"

#define TEXT_GAP 8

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
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Variable, measure, plot->drawn)
        g_ptr_array_add(names, measure->name);
    g_autofree char *measures = text_list(names, "and");
    draw_set(view, "title", "%s by %s%s%s", measures, plot->across->name, plot->split != NULL ? " and " : "",
             plot->split != NULL ? plot->split->name : "");

    const GPtrArray *panel = plot->panels->pdata[0];
    json_object *legend = json_add_array(view, "legend");
    for (guint i = 0; panel->len > 1 && i < panel->len; i++)
        json_push_string(legend, ((const Series *)panel->pdata[i])->name);
    if (plot->split_values > PLOT_MAX_SERIES)
        draw_note(view, "Only the %d largest of %u series are drawn.", PLOT_MAX_SERIES, plot->split_values);
}

json_object *
draw_panel(json_object *view, const char *name, int height)
{
    json_object *panel = json_push_object(json_get(view, "panels"));
    json_set_string(panel, "name", name);
    json_set_int(panel, "height", height);
    json_set_int(panel, "left", TEXT_GAP);
    json_set_int(panel, "right", TEXT_GAP);
    return panel;
}

json_object *
draw_plot_panel(json_object *view, const Plot *plot, guint index, int height)
{
    const Variable *measure = plot->drawn->pdata[index];
    return draw_panel(view, plot->panels->len > 1 ? measure->name : NULL, height);
}

void
draw_make_room(json_object *panel, const char *side, const char *text)
{
    json_set_int(panel, side, MAX(json_get_int(panel, side), draw_text_width(text) + TEXT_GAP));
}

double
draw_y(json_object *panel, const Scale *scale, double value)
{
    return (double)json_get_int(panel, "height") * (1 - scale_place(scale, value));
}

static json_object *
add_tick(json_object *ticks, const Scale *scale, gint64 number)
{
    json_object *tick = json_push_object(ticks);
    g_autofree char *text = scale_tick_text(scale, number);
    json_set_string(tick, "text", text);
    json_set_string(tick, "rule", number == 0 ? "zero" : "rule");
    return tick;
}

void
draw_x_axis(json_object *panel, const Scale *scale)
{
    json_object *ticks = json_add_array(panel, "x_ticks");
    for (gint64 number = scale->first; number <= scale->last; number++) {
        json_object *tick = add_tick(ticks, scale, number);
        draw_set(tick, "at", "%.4g", 100 * scale_place(scale, (double)number * scale->step));
        json_set_bool(tick, "minor", number % 2 != 0 && scale->last - scale->first > 2);

        /* Half of a label lies beyond the axis's end. */
        int overhang = draw_text_width(json_get_string(tick, "text")) / 2;
        const char *side = number == scale->first ? "left" : "right";
        json_set_int(panel, side, MAX(json_get_int(panel, side), overhang));
    }
}

void
draw_y_axis(json_object *panel, const Scale *scale)
{
    json_object *ticks = json_add_array(panel, "y_ticks");
    for (gint64 number = scale->first; number <= scale->last; number++) {
        json_object *tick = add_tick(ticks, scale, number);
        json_set_int(tick, "at", lround(draw_y(panel, scale, (double)number * scale->step)));
        draw_make_room(panel, "left", json_get_string(tick, "text"));
    }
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

char *
draw_fit_text(const char *text, int pixels)
{
    gsize fitting = 0;
    for (const char *at = text; *at != '\0' && pixels >= 0; at = g_utf8_next_char(at)) {
        pixels -= character_width(g_utf8_get_char(at));
        fitting += pixels >= 0;
    }
    return text_shorten(text, fitting);
}
