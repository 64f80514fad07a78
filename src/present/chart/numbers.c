/* The measures of a single row, written large, each with its change. */
#include "base/array.h"
#include "present/chart/draw.h"

#define LONGEST_EXACT 16 /* characters */
#define LONG_TEXT 10

static double
companion_value(const Sheet *sheet, const Variable *measure, ColumnUse use)
{
    const Variable *companion = sheet_companion(sheet, measure, use);
    return companion != NULL ? companion->values[0] : NAN;
}

/* Takes `text`. */
static void
set_taken(json_object *number, const char *key, char *text)
{
    json_set_string(number, key, text);
    g_free(text);
}

/* The difference of two percentages is in points. Their growth is shown only where it was asked for. */
static char *
difference_text(const Variable *measure, double change)
{
    Format format = measure->shown.format;
    format.is_signed = TRUE;
    if (format.kind != FORMAT_PERCENT)
        return format_number(&format, change);
    format.kind = FORMAT_NUMBER;
    g_autofree char *points = format_number(&format, change);
    return g_strconcat(points, " points", NULL);
}

static void
add_change(json_object *number, const Sheet *sheet, const Variable *measure)
{
    const Variable *earlier = sheet_companion(sheet, measure, USE_EARLIER);
    const Variable *growth = sheet_companion(sheet, measure, USE_GROWTH);
    double change = companion_value(sheet, measure, USE_CHANGE);
    if (isnan(change))
        change = measure->values[0] - companion_value(sheet, measure, USE_EARLIER);
    double way = isnan(change) ? companion_value(sheet, measure, USE_GROWTH) : change;
    if (isnan(way))
        return;
    json_set_string(number, "way", way > 0 ? "up" : way < 0 ? "down" : "level");

    double before = measure->values[0] - change;
    if (growth != NULL)
        json_set_string(number, "growth", variable_text(growth, 0));
    else if (before != 0 && measure->shown.format.kind != FORMAT_PERCENT)
        set_taken(number, "growth",
                  format_number(&(Format){ FORMAT_PERCENT, .is_signed = TRUE }, 100 * change / fabs(before)));
    if (!isnan(change)) {
        set_taken(number, "change", difference_text(measure, change));
        set_taken(number, "earlier",
                  earlier != NULL ? g_strdup(variable_text(earlier, 0))
                                  : format_number(&measure->shown.format, before));
    }
    const char *moved = json_get_string(number, json_get(number, "growth") != NULL ? "growth" : "change");
    if (moved != NULL) {
        gsize sign_length = strspn(moved, "+-");
        set_taken(number, "sign", g_strndup(moved, sign_length));
        json_set_string(number, "size", moved + sign_length);
    }
}

void
draw_numbers(json_object *view, const Sheet *sheet)
{
    json_set_string(view, "title", sheet->label == NULL ? NULL : variable_text(sheet->label, 0));
    json_set_bool(view, "needs_sentence", sheet->is_uneven);
    FOR_EACH (const Variable, measure, sheet->measures) {
        json_object *number = draw_add(view, "numbers");
        const char *full = variable_text(measure, 0);
        g_autofree char *text = g_utf8_strlen(full, -1) <= LONGEST_EXACT
                                    ? g_strdup(full)
                                    : format_short(&measure->shown.format, measure->values[0]);
        json_set_string(number, "name", measure->name);
        json_set_string(number, "text", text);
        json_set_string(number, "full", full);
        json_set_bool(number, "is_long", g_utf8_strlen(text, -1) > LONG_TEXT);
        draw_link(number, sheet, measure, 0);
        if (!sheet->is_uneven)
            add_change(number, sheet, measure);
        const Variable *share = sheet_companion(sheet, measure, USE_SHARE);
        json_set_string(number, "share", share != NULL ? variable_text(share, 0) : NULL);
    }
}
