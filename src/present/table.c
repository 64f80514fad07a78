#include "present/table.h"

#include <math.h>

#include "present/heading.h"

#define FLOAT_DIGITS 14 /* beyond these, a sum of floats has noise */

static gboolean
is_continued(const Display *display, guint column)
{
    return column + 1 < display->count && display->columns[column + 1].continues;
}

guint
table_column_order(const Display *display, guint *order)
{
    guint count = 0;
    for (int keys = FALSE; keys <= TRUE; keys++) {
        for (guint i = 0; i < display->count; i++) {
            if (!display->columns[i].continues && (display->columns[i].use == USE_KEY) == keys)
                order[count++] = i;
        }
    }
    return count;
}

gboolean
table_column_is_figures(const DisplayColumn *column)
{
    return format_is_amount(&column->format);
}

const char *
table_heading(const Display *display, guint column)
{
    const char *heading = display->columns[column].heading;
    if (!is_continued(display, column))
        return heading;
    /* "Manager first name" and "Manager last name" are "Manager". */
    const char *next = display->columns[column + 1].heading;
    gsize shared = 0;
    for (gsize i = 0; heading[i] != '\0' && heading[i] == next[i]; i++)
        shared = heading[i] == ' ' ? i : shared;
    if (shared > 0)
        return arena_strndup(display->arena, heading, shared);
    return headings_name_person(heading, next) || headings_name_person(next, heading)
               ? "Name"
               : arena_printf(display->arena, "%s, %s", heading, next);
}

/* Whether it continues a name and yet is said first, as a first name that is stored after the last is. */
static gboolean
goes_first(const Display *display, guint column)
{
    return display->columns[column].continues &&
           headings_name_person(display->columns[column].heading, display->columns[column - 1].heading);
}

/* Takes `whole`, which may be NULL, and gives it with the column's part of the name. */
static char *
add_part(const Display *display, guint column, char *whole, const char *text)
{
    if (text == NULL)
        return whole;
    g_autofree char *before = whole;
    g_autofree char *part = format_text(&display->columns[column].format, text);
    if (before == NULL)
        return g_steal_pointer(&part);
    return goes_first(display, column) ? g_strconcat(part, " ", before, NULL)
                                       : g_strconcat(before, " ", part, NULL);
}

char *
table_cell(const Display *display, const Rows *rows, gsize row, guint column)
{
    char *whole = NULL;
    do {
        const Cell *cell = rows_cell(rows, row, column);
        g_autofree char *without_nul =
            cell->text != NULL ? g_utf8_make_valid(cell->text, cell->length) : NULL;
        whole = add_part(display, column, whole, without_nul);
    } while (is_continued(display, column++));
    return whole;
}

char *
table_json_cell(const Display *display, json_object *row, guint column)
{
    char *whole = NULL;
    do
        whole = add_part(display, column, whole, json_object_get_string(json_at(row, column)));
    while (is_continued(display, column++));
    return whole;
}

char *
table_row_name(const Display *display, const Rows *rows, gsize row)
{
    g_autoptr(GString) name = g_string_new(NULL);
    gboolean has_value = FALSE;
    for (guint i = 0; i < display->count; i++) {
        const DisplayColumn *column = &display->columns[i];
        if (column->use != USE_DIMENSION || column->continues ||
            (display->lists_rows && format_is_amount(&column->format)))
            continue;
        g_autofree char *cell = table_cell(display, rows, row, i);
        g_string_append_printf(name, "%s%s", name->len > 0 ? " · " : "", cell != NULL ? cell : NO_VALUE);
        has_value |= cell != NULL;
    }
    return has_value ? g_strdup(name->str) : NULL;
}

gboolean
table_number(const Rows *rows, gsize row, guint column, Decimal *number)
{
    const Cell *cell = rows_cell(rows, row, column);
    if (!decimal_read(cell->text, number))
        return FALSE;
    if (cell->type == TYPE_FLOAT && decimal_places(number) > 0)
        *number = decimal_round(*number, MAX(FLOAT_DIGITS - number->exponent, 2));
    return TRUE;
}

int
table_find_use(const Display *display, ColumnUse use, int of)
{
    for (guint i = 0; of >= 0 && i < display->count; i++) {
        if (display->columns[i].use == use && display->columns[i].of == of)
            return (int)i;
    }
    return -1;
}

static gboolean
has_periods(const Display *display)
{
    for (guint i = 0; i < display->count; i++) {
        if (display->columns[i].format.kind == FORMAT_PERIOD)
            return TRUE;
    }
    return FALSE;
}

static gboolean
add_column(const Rows *rows, guint column, Decimal *total)
{
    gboolean has_values = FALSE;
    int places = G_MAXINT;
    *total = (Decimal){ 0 };
    for (gsize row = 0; row < rows->row_count; row++) {
        const Cell *cell = rows_cell(rows, row, column);
        Decimal number;
        if (cell->text != NULL && !(decimal_read(cell->text, &number) && decimal_add(total, &number)))
            return FALSE;
        if (cell->text != NULL && cell->type == TYPE_FLOAT && number.digits[0] != '\0')
            places = MIN(places, MAX(FLOAT_DIGITS - 1 - number.exponent, 2));
        has_values |= cell->text != NULL;
    }
    if (places != G_MAXINT)
        *total = decimal_round(*total, places);
    return has_values;
}

static gboolean
total_growth(const Display *display, const Rows *rows, int measure, Decimal *growth)
{
    int earlier = table_find_use(display, USE_EARLIER, measure);
    Decimal now;
    Decimal before;
    if (earlier < 0 || !table_total(display, rows, measure, &now) ||
        !table_total(display, rows, earlier, &before))
        return FALSE;
    double base = decimal_to_double(&before);
    return base != 0 && decimal_of_double(100 * (decimal_to_double(&now) - base) / fabs(base), growth);
}

gboolean
table_total(const Display *display, const Rows *rows, guint column, Decimal *total)
{
    const DisplayColumn *shown = &display->columns[column];
    /* Each period has its own baseline, so those do not make one earlier total. */
    gboolean compares = shown->use == USE_EARLIER || shown->use == USE_CHANGE || shown->use == USE_GROWTH;
    if (!display->is_whole || rows->truncated || rows->row_count < 2 || (compares && has_periods(display)))
        return FALSE;
    if (shown->use == USE_GROWTH)
        return total_growth(display, rows, shown->of, total);
    if (!shown->adds_up || !add_column(rows, column, total))
        return FALSE;
    /* Some engines round each share. */
    if (shown->use == USE_SHARE)
        *total = decimal_round(*total, 1);
    return TRUE;
}

char *
table_total_text(const Display *display, const Rows *rows, guint column)
{
    Decimal total;
    g_autofree char *exact = table_total(display, rows, column, &total) ? decimal_to_text(&total, 0) : NULL;
    return exact != NULL ? format_text(&display->columns[column].format, exact) : NULL;
}

gboolean
table_has_totals(const Display *display, const Rows *rows)
{
    Decimal total;
    for (guint i = 1; i < display->count && display->columns[0].use < USE_MEASURE; i++) {
        if (table_total(display, rows, i, &total))
            return TRUE;
    }
    return FALSE;
}
