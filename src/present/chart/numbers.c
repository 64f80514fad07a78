/* The measures of a single row, written large. */
#include "base/array.h"
#include "present/chart/draw.h"

#define LONGEST_EXACT 19 /* characters */
#define MOST_PLACES 4

/* In pixels. draw_text_width() is for text of BASE_SIZE, and bold digits are wider. */
enum { LARGEST_SIZE = 48, WIDEST = 290, BASE_SIZE = 11 };

void
draw_numbers(json_object *view, const Sheet *sheet)
{
    json_set_string(view, "title", sheet->label == NULL ? NULL : variable_text(sheet->label, 0));
    json_object *numbers = json_add_array(view, "numbers");
    FOR_EACH (const Variable, measure, sheet->measures) {
        const char *exact = variable_text(measure, 0);
        gboolean fits = strlen(exact) <= LONGEST_EXACT && strlen(strchrnul(exact, '.')) <= 1 + MOST_PLACES;
        g_autofree char *abridged = number_abridge(measure->values[0]);
        gboolean rounded = !fits && g_ascii_strtod(abridged, NULL) != measure->values[0];
        g_autofree char *text = g_strconcat(rounded ? "≈" : "", fits ? exact : abridged, NULL);
        int size = MIN(LARGEST_SIZE, WIDEST * BASE_SIZE / draw_text_width(text));

        json_object *number = json_push_object(numbers);
        json_set_string(number, "name", measure->name);
        json_set_string(number, "text", text);
        json_set_string(number, "exact", exact);
        json_set_int(number, "size", size);
        json_set_int(number, "width", draw_text_width(text) * size / BASE_SIZE);
    }
}
