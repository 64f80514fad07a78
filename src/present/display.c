#include "present/display.h"

#include "base/regex.h"
#include "base/text.h"
#include "present/decimal.h"

#define FLOAT_DIGITS 13 /* beyond these, a sum of floats has noise */

static const char *const use_names[] = { "dimension", "key",   "measure", "earlier", "change",
                                         "growth",    "share", "running", NULL };

Display *
display_new(guint count)
{
    Arena *arena = arena_new();
    Display *display = arena_alloc(arena, sizeof *display);
    *display = (Display){ count, arena_alloc(arena, (count + 1) * sizeof(DisplayColumn)), .arena = arena };
    for (guint i = 0; i < count; i++)
        display->columns[i] = (DisplayColumn){ "", .of = -1, .output = -1 };
    return display;
}

void
display_free(Display *display)
{
    if (display != NULL)
        arena_free(display->arena);
}

static int
most_places(const Rows *rows, guint column, int shift)
{
    int most = 0;
    for (gsize row = 0; row < rows->row_count && most <= MOST_STORED_DECIMALS; row++) {
        const Cell *cell = rows_cell(rows, row, column);
        Decimal number;
        if (!decimal_read(cell->text, &number) || number.digits[0] == '\0')
            continue;
        number.exponent += shift;
        if (cell->type == TYPE_FLOAT)
            number = decimal_round(number, FLOAT_DIGITS - number.exponent);
        most = MAX(most, decimal_places(&number));
    }
    return most;
}

/* A measure, its earlier value and its change are read against each other. */
static int
most_places_among_kin(const Display *display, const Rows *rows, guint column)
{
    const DisplayColumn *own = &display->columns[column];
    int measure = own->use == USE_EARLIER || own->use == USE_CHANGE ? own->of : (int)column;
    int most = 0;
    for (guint i = 0; i < display->count; i++) {
        const DisplayColumn *other = &display->columns[i];
        gboolean compares = (other->use == USE_EARLIER || other->use == USE_CHANGE) && other->of == measure;
        if (i == column || (int)i == measure || (compares && measure >= 0)) {
            int places = most_places(rows, i, other->format.shift);
            most = MAX(most, places);
        }
    }
    return most;
}

static int
fitting_decimals(const Format *format, int places, gboolean is_stored)
{
    int usual = format_usual_places(format);
    if (places > usual)
        return is_stored && places <= MOST_STORED_DECIMALS ? places : usual;
    return places > 0 && format->kind == FORMAT_CURRENCY ? usual : places;
}

void
display_finish(Display *display, const Rows *rows)
{
    static Regex cents = REGEX("(?: in)? (?:cents?|pence)\\b");
    for (guint i = 0; i < display->count; i++) {
        Format *format = &display->columns[i].format;
        if (format->kind == FORMAT_CURRENCY && format->shift != 0)
            display->columns[i].heading =
                arena_take(display->arena, regex_replace(&cents, display->columns[i].heading, ""));
        if (!format_is_amount(format) || format->has_decimals || rows->row_count == 0)
            continue;
        gboolean is_stored = display->lists_rows || display->columns[i].use == USE_DIMENSION;
        format->decimals = fitting_decimals(format, most_places_among_kin(display, rows, i), is_stored);
        format->has_decimals = TRUE;
    }
}

static void
set_day(json_object *object, const char *key, Day day)
{
    char text[DAY_TEXT_SIZE];
    json_set_string(object, key, day != 0 ? day_format(day, text) : NULL);
}

static Day
get_day(json_object *object, const char *key)
{
    const char *text = json_get_string(object, key);
    return text != NULL ? day_parse(text) : 0;
}

json_object *
display_to_json(const Display *display)
{
    json_object *object = json_object_new_object();
    json_set_bool(object, "whole", display->is_whole);
    json_set_bool(object, "lists_rows", display->lists_rows);
    json_set_bool(object, "uneven", display->is_uneven);
    set_day(object, "from", display->days.from);
    set_day(object, "until", display->days.until);
    set_day(object, "today", display->today);
    json_object *entries = json_add_array(object, "columns");
    for (guint i = 0; i < display->count; i++) {
        const DisplayColumn *column = &display->columns[i];
        json_object *entry = json_push_object(entries);
        g_autofree char *format = format_to_text(&column->format);
        json_set_string(entry, "heading", column->heading);
        json_set_string(entry, "format", format);
        json_set_string(entry, "use", use_names[column->use]);
        json_set(entry, "of", column->of >= 0 ? json_object_new_int(column->of) : NULL);
        json_set_bool(entry, "adds_up", column->adds_up);
        json_set_bool(entry, "continues", column->continues);
        json_set(entry, "output", column->output >= 0 ? json_object_new_int(column->output) : NULL);
    }
    return object;
}

static int
read_place(json_object *entry, const char *key, gint64 count)
{
    gint64 place = json_get_int(entry, key);
    return json_get(entry, key) != NULL && place >= 0 && place < count ? (int)place : -1;
}

static Display *
read_display(json_object *object)
{
    json_object *entries = json_get(object, "columns");
    g_autoptr(Display) display = display_new(json_length(entries));
    display->is_whole = json_get_bool(object, "whole");
    display->lists_rows = json_get_bool(object, "lists_rows");
    display->is_uneven = json_get_bool(object, "uneven");
    display->days = (DayRange){ get_day(object, "from"), get_day(object, "until") };
    display->today = get_day(object, "today");
    for (guint i = 0; i < display->count; i++) {
        DisplayColumn *column = &display->columns[i];
        json_object *entry = json_at(entries, i);
        const char *heading = json_get_string(entry, "heading");
        const char *format = json_get_string(entry, "format");
        const char *use = json_get_string(entry, "use");
        if (heading == NULL || format == NULL || use == NULL || !format_parse(format, &column->format, NULL))
            return NULL;
        column->heading = arena_printf(display->arena, "%s", heading);
        column->use = MAX(text_choice(use, use_names), 0);
        column->of = read_place(entry, "of", display->count);
        column->adds_up = json_get_bool(entry, "adds_up");
        column->continues = i > 0 && json_get_bool(entry, "continues");
        column->output = read_place(entry, "output", G_MAXINT);
    }
    return g_steal_pointer(&display);
}

Display *
display_of_result(json_object *result)
{
    json_object *stated = json_get(result, "display");
    gsize count = json_length(json_get(result, "columns"));
    Display *display = json_length(json_get(stated, "columns")) == count ? read_display(stated) : NULL;
    if (display != NULL)
        return display;
    g_autoptr(Rows) rows = rows_from_json(result);
    return display_guess(rows);
}
