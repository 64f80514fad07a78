/* Makes a histogram of a list of numbers: it counts them in bands, as a query would, and draws that result.
 */
#include "present/chart/draw.h"

#define FEWEST_BANDS 6
#define MOST_BANDS 24

static double
band_width(const Variable *measure, guint count)
{
    double bands = CLAMP(2 * sqrt(count), FEWEST_BANDS, MOST_BANDS);
    return scale_round_step(fmax((measure->extent.high - measure->extent.low) / bands, measure->whole));
}

/* 0.3 / 0.1 is not quite 3, and must still be in the band that starts at 0.3. */
static double
band_of(double value, double width)
{
    return floor(value / width + 1e-9);
}

static void
describe_bands(json_object *result, const Variable *measure, double width)
{
    const Format *own = &measure->shown.format;
    Format band = { FORMAT_BIN, own->currency, .width = width, .shift = own->shift };
    g_autoptr(Display) display = display_new(2);
    display->is_whole = TRUE;
    /* A band of one whole number is that number. */
    display->columns[0] =
        (DisplayColumn){ measure->name, measure->whole && width == 1 ? *own : band, .of = -1 };
    display->columns[1] = (DisplayColumn){ "Rows", { FORMAT_COUNT }, USE_MEASURE, -1, .adds_up = TRUE };
    json_set(result, "display", display_to_json(display));
    for (guint i = 0; i < display->count; i++)
        json_set_string(draw_add(result, "columns"), "name", display->columns[i].heading);
}

static json_object *
count_in_bands(const Variable *measure, guint *missing)
{
    guint rows = measure->texts->len;
    double width = band_width(measure, rows);
    double first = band_of(measure->extent.low, width);
    guint counts[MOST_BANDS + 2] = { 0 };
    for (guint row = 0; row < rows; row++) {
        if (isnan(measure->values[row]))
            ++*missing;
        else
            counts[(guint)fmin(band_of(measure->values[row], width) - first, MOST_BANDS + 1)]++;
    }

    json_object *result = json_object_new_object();
    describe_bands(result, measure, width);
    json_object *bands = json_add_array(result, "rows");
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        if (counts[i] == 0)
            continue;
        json_object *band = json_object_new_array();
        json_object_array_add(bands, band);
        char start[G_ASCII_DTOSTR_BUF_SIZE];
        json_push_string(band, g_ascii_formatd(start, sizeof start, "%.15g", (first + i) * width));
        json_object_array_add(band, json_object_new_int64(counts[i]));
    }
    return result;
}

void
draw_distribution(json_object *view, const Sheet *sheet)
{
    const Variable *measure = sheet_measure(sheet, 0);
    guint missing = 0;
    g_autoptr(json_object) result = count_in_bands(measure, &missing);
    g_autoptr(Sheet) bands = sheet_read(result);
    g_autoptr(Plot) plot = plot_new(bands, (PlotForm){ bands->across, .along = TRUE });
    draw_columns(view, plot, FALSE);
    draw_set(view, "title", "Distribution of %s", measure->words);
    /* A band is no row of the answer. */
    json_set_bool(view, "is_derived", TRUE);
    if (missing > 0)
        draw_note(view, "Rows with no %s are not counted: %u.", measure->words, missing);
}
