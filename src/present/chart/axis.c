#include "present/chart/axis.h"

#include "base/array.h"
#include "present/chart/calendar.h"
#include "present/chart/slots.h"

#define TICK_GAP 8
#define TIME_TICK 46       /* pixels, as for "27 Feb" */
#define SHORT_TIME_TICK 38 /* as for "2025" */

/* The least pixels of each width: see the container queries of static/chart.css. */
static const struct {
    int pixels;
    const char *only, *from;
} widths[] = { { 230, "if-small", "" },
               { 416, "if-medium", "from-medium" },
               { 672, "if-large", "if-large" } };

static int
room_at(json_object *panel, gsize width)
{
    gint64 margins = json_get_int(panel, "left") + json_get_int(panel, "right");
    return MAX(widths[width].pixels - (int)margins, 2 * TIME_TICK);
}

const char *
axis_room_for(json_object *panel, double share, int pixels)
{
    for (gsize width = 0; width < G_N_ELEMENTS(widths); width++) {
        if (share * room_at(panel, width) >= pixels)
            return widths[width].from;
    }
    return NULL;
}

static json_object *
add_tick(json_object *panel, gsize width, double place, const char *text)
{
    json_object *tick = draw_add(panel, "x_ticks");
    json_set_string(tick, "style", widths[width].only);
    draw_place(tick, "at", place);
    json_set_string(tick, "text", text);
    return tick;
}

/* Of `texts`, which lie evenly from `places.low` to `places.high`, as many as there is room for. */
static void
add_even_ticks(json_object *panel, const GPtrArray *texts, Extent places, gint64 first)
{
    int widest = 0;
    FOR_EACH (const char, text, texts)
        widest = MAX(widest, draw_text_width(text));
    if (places.high == 1)
        draw_make_room(panel, "right", widest / 2 - TICK_GAP);
    double apart = texts->len > 1 ? (places.high - places.low) / (texts->len - 1) : 1;
    for (gsize width = 0; width < G_N_ELEMENTS(widths); width++) {
        gint64 stride = (gint64)ceil((widest + TICK_GAP) / (apart * room_at(panel, width)));
        for (guint i = 0; i < texts->len; i++) {
            if ((first + i) % stride == 0)
                add_tick(panel, width, places.low + i * apart, texts->pdata[i]);
        }
    }
}

void
axis_values_down(json_object *panel, const Scale *scale)
{
    for (gint64 number = scale->first; number <= scale->last; number++) {
        json_object *tick = draw_add(panel, "y_ticks");
        g_autofree char *text = scale_tick_text(scale, number);
        json_set_string(tick, "text", text);
        json_set_string(tick, "style", number == 0 ? "zero" : "rule");
        draw_place(tick, "at", draw_y(scale, (double)number * scale->step));
        draw_make_room(panel, "left", draw_text_width(text));
    }
}

void
axis_values_across(json_object *panel, const Scale *scale)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (gint64 number = scale->first; number <= scale->last; number++)
        g_ptr_array_add(texts, scale_tick_text(scale, number));
    add_even_ticks(panel, texts, (Extent){ 0, 1 }, scale->first <= 0 && scale->last >= 0 ? scale->first : 0);
}

double
axis_place(const Plot *plot, guint position, gboolean in_slots)
{
    const Variable *across = plot->form.across;
    if (in_slots)
        return (position + 0.5) / plot->positions->len;
    if (slots_count(across) > 0)
        return (double)position / (plot->positions->len - 1);
    return (plot_position(plot, position)->value - across->extent.low) /
           (across->extent.high - across->extent.low);
}

static double
place_of_time(const Plot *plot, double time, gboolean in_slots)
{
    guint before = 0;
    while (before + 2 < plot->positions->len && plot_position(plot, before + 1)->value <= time)
        before++;
    double from = plot_position(plot, before)->value;
    double start = axis_place(plot, before, in_slots);
    if (time == from)
        return start;
    return start + (axis_place(plot, before + 1, in_slots) - start) * (time - from) /
                       (plot_position(plot, before + 1)->value - from);
}

static TimeGrain
grain_of(const Plot *plot)
{
    int months = plot->form.across->months;
    if (months > 0)
        return months == 12 ? GRAIN_YEAR : months == 3 ? GRAIN_QUARTER : GRAIN_MONTH;
    TimeGrain grain = GRAIN_DAY;
    FOR_EACH (const Position, position, plot->positions)
        grain = MAX(grain, calendar_grain(position->value));
    return grain;
}

/* A tick shows its year or its day where that changes. */
static void
add_time_ticks(json_object *panel, const Plot *plot, gsize width, gboolean in_slots)
{
    const Variable *time = plot->form.across;
    TimeGrain grain = grain_of(plot);
    int pitch = grain == GRAIN_SECOND || time->shown.format.is_fiscal ? TIME_TICK * 4 / 3
                : grain <= GRAIN_MONTH                                ? SHORT_TIME_TICK
                                                                      : TIME_TICK;
    guint most = CLAMP((guint)(room_at(panel, width) / pitch) + !in_slots, 2, CALENDAR_MAX_TICKS);
    CalendarTick found[CALENDAR_MAX_TICKS];
    guint count = 0;
    if (slots_count(time) > 0 && plot->positions->len <= most) {
        FOR_EACH (const Position, position, plot->positions)
            found[count++] = calendar_tick(position->value, grain);
    } else {
        count = calendar_ticks(time->extent, grain, most, found);
    }
    const char *fiscal = time->shown.format.is_fiscal && grain <= GRAIN_QUARTER ? "FY" : "";
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = g_strconcat(found[i].context[0] == '\0' ? fiscal : "", found[i].text, NULL);
        json_object *tick = add_tick(panel, width, place_of_time(plot, found[i].time, in_slots), text);
        if (found[i].context[0] != '\0' && (i == 0 || !g_str_equal(found[i].context, found[i - 1].context))) {
            draw_set(tick, "context", "%s%s", fiscal, found[i].context);
            json_set_bool(panel, "has_context", TRUE);
        }
    }
}

/* Bands are named at their edges. */
static void
add_band_ticks(json_object *panel, const Plot *plot)
{
    const Variable *bands = plot->form.across;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint edge = 0; edge <= plot->positions->len; edge++)
        g_ptr_array_add(texts, scale_edge_text(bands->shown.format, slot_value(bands, edge)));
    add_even_ticks(panel, texts, (Extent){ 0, 1 }, 0);
}

static void
add_step_ticks(json_object *panel, const Plot *plot, gboolean in_slots)
{
    const Format *format = &plot->form.across->shown.format;
    gboolean is_name =
        format->kind == FORMAT_PART && (format->part == PART_MONTH || format->part == PART_WEEKDAY);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (const Position, position, plot->positions)
        g_ptr_array_add(texts, is_name ? g_strndup(position->text, strlen("Mon")) : g_strdup(position->text));
    Extent places = { axis_place(plot, 0, in_slots), axis_place(plot, texts->len - 1, in_slots) };
    add_even_ticks(panel, texts, places, 0);
}

void
axis_positions(json_object *panel, const Plot *plot, gboolean in_slots)
{
    if (plot->form.across->kind == VARIABLE_TIME) {
        draw_make_room(panel, "right", TIME_TICK / 5);
        for (gsize width = 0; width < G_N_ELEMENTS(widths); width++)
            add_time_ticks(panel, plot, width, in_slots);
    } else if (plot->form.across->shown.format.kind == FORMAT_BIN && in_slots) {
        add_band_ticks(panel, plot);
    } else {
        add_step_ticks(panel, plot, in_slots);
    }
}

void
axis_align(json_object *view)
{
    json_object *panels = json_get(view, "panels");
    gint64 left = 0;
    for (gsize i = 0; i < json_length(panels); i++)
        left = MAX(left, json_get_int(json_at(panels, i), "left"));
    for (gsize i = 0; i < json_length(panels); i++)
        json_set_int(json_at(panels, i), "left", left);
}
