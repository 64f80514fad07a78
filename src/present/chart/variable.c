#include "present/chart/variable.h"

#include "base/array.h"
#include "base/text.h"
#include "present/chart/calendar.h"
#include "present/chart/slots.h"
#include "present/table.h"

#define LONGEST_TEXT 200
#define LONGEST_NAME 60
#define LARGEST_VALUE 1e300 /* so that differences stay finite and ratios stay above zero */
#define MOST_WHOLE_STEPS 60 /* whole numbers that lie further apart are only names */

static char *
one_line(const char *text, gsize max_chars)
{
    g_autofree char *shortened = text_shorten(text, max_chars);
    return text_squeeze(shortened);
}

static void
set_name(Variable *variable, const char *name)
{
    g_free(variable->name);
    g_free(variable->words);
    variable->name = one_line(name, LONGEST_NAME);
    variable->words = g_strdup(variable->name);
    /* "VAT" keeps its capitals. */
    if (variable->words[0] != '\0' && !g_ascii_isupper(variable->words[1]))
        variable->words[0] = g_ascii_tolower(variable->words[0]);
}

static Variable *
variable_new(const char *name, guint rows)
{
    Variable *variable = g_new(Variable, 1);
    *variable = (Variable){ .kind = VARIABLE_LABEL,
                            .shown.of = -1,
                            .asked = { NAN, NAN },
                            .today = NAN,
                            .texts = g_ptr_array_new_full(rows, g_free),
                            .values = g_new0(double, rows) };
    set_name(variable, name);
    return variable;
}

void
variable_free(Variable *variable)
{
    g_free(variable->name);
    g_free(variable->words);
    g_ptr_array_unref(variable->texts);
    g_free(variable->values);
    g_free(variable);
}

const char *
variable_text(const Variable *variable, guint row)
{
    return g_ptr_array_index(variable->texts, row);
}

static double
number_of(const char *text)
{
    double value = text_is_number(text) ? g_ascii_strtod(text, NULL) : NAN;
    return fabs(value) > LARGEST_VALUE ? NAN : fabs(value) < 1 / LARGEST_VALUE ? 0 : value;
}

/* NAN where the text has no place on an axis. */
static double
value_of(const Format *format, const char *text)
{
    if (format->kind == FORMAT_PERIOD || format->kind == FORMAT_DATE)
        return calendar_parse(text);
    if (format->kind != FORMAT_PART || text_is_number(text))
        return number_of(text);
    if (format->part == PART_QUARTER)
        return text[0] == 'Q' ? number_of(text + 1) : NAN;
    int place = text_choice(text, format->part == PART_MONTH ? month_names : weekday_names);
    return place < 0 ? NAN : (double)place + 1;
}

static void
survey(Variable *variable)
{
    variable->extent = EXTENT_EMPTY;
    variable->whole = TRUE;
    for (guint row = 0; row < variable->texts->len; row++) {
        double value = variable->values[row];
        variable->whole &= isnan(value) || value == floor(value);
        extent_add(&variable->extent, value);
    }
}

static VariableKind
kind_of(const Variable *variable, gboolean lists_rows, gboolean all_placed)
{
    const Format *format = &variable->shown.format;
    if (variable->shown.use == USE_KEY)
        return VARIABLE_KEY;
    if (all_placed && format_is_amount(format) && (variable->shown.use != USE_DIMENSION || lists_rows))
        return VARIABLE_MEASURE;
    if (!all_placed || variable->extent.low > variable->extent.high)
        return VARIABLE_LABEL;
    if (format->kind == FORMAT_PERIOD || format->kind == FORMAT_DATE)
        return VARIABLE_TIME;
    gboolean counts = (format_is_amount(format) || format->kind == FORMAT_PART) && variable->whole &&
                      variable->extent.high - variable->extent.low <= MOST_WHOLE_STEPS;
    return counts || format->kind == FORMAT_BIN ? VARIABLE_STEP : VARIABLE_LABEL;
}

static char *
read_text(json_object *row, const Display *display, guint column)
{
    g_autofree char *text = table_json_cell(display, row, column);
    g_autofree char *line = one_line(text != NULL ? text : NO_VALUE, LONGEST_TEXT);
    return g_strdup(*line == '\0' ? "(empty)" : line);
}

Variable *
variable_read(json_object *result, const Display *display, guint column)
{
    json_object *rows = json_get(result, "rows");
    gboolean is_continued = column + 1 < display->count && display->columns[column + 1].continues;
    Variable *variable = variable_new(table_heading(display, column), json_length(rows));
    variable->column = (int)column;
    variable->shown = display->columns[column];
    variable->shown.heading = NULL;

    static const char *const beyond_numbers[] = { "NaN", "Infinity", "-Infinity", NULL };
    gboolean all_placed = !is_continued;
    for (gsize row = 0; row < json_length(rows); row++) {
        const char *stored = json_object_get_string(json_at(json_at(rows, row), column));
        g_ptr_array_add(variable->texts, read_text(json_at(rows, row), display, column));
        variable->values[row] = stored == NULL ? NAN : value_of(&variable->shown.format, stored);
        all_placed &= stored == NULL || !isnan(variable->values[row]) ||
                      (format_is_amount(&variable->shown.format) &&
                       (text_is_number(stored) || g_strv_contains(beyond_numbers, stored)));
    }
    survey(variable);
    variable->kind = kind_of(variable, display->lists_rows, all_placed);
    slots_find(variable);
    slots_fit_days(variable, display);
    return variable;
}

gboolean
variable_absorb(Variable *years, const Variable *part)
{
    const Format *format = &part->shown.format;
    int months = format->part == PART_MONTH ? 1 : format->part == PART_QUARTER ? 3 : 0;
    if (years->kind != VARIABLE_TIME || years->shown.format.kind != FORMAT_PERIOD ||
        years->shown.format.unit != UNIT_YEAR || years->shown.format.is_fiscal ||
        part->kind != VARIABLE_STEP || format->kind != FORMAT_PART || months == 0 || part->extent.low < 1 ||
        part->extent.high * months > 12)
        return FALSE;
    for (guint row = 0; row < years->texts->len; row++) {
        if (isnan(years->values[row]) != isnan(part->values[row]))
            return FALSE;
    }

    years->shown.format.unit = months == 1 ? UNIT_MONTH : UNIT_QUARTER;
    for (guint row = 0; row < years->texts->len; row++) {
        if (isnan(years->values[row]))
            continue;
        years->values[row] = calendar_add_months(years->values[row], ((int)part->values[row] - 1) * months);
        g_free(years->texts->pdata[row]);
        years->texts->pdata[row] = slot_text(years, years->values[row]);
    }
    set_name(years, part->name);
    survey(years);
    slots_find(years);
    return TRUE;
}

Variable *
variable_join(const GPtrArray *variables)
{
    guint rows = ((const Variable *)variables->pdata[0])->texts->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    FOR_EACH (const Variable, variable, variables) {
        if (variable->kind != VARIABLE_KEY || names->len == 0)
            g_ptr_array_add(names, names->len == 0 ? variable->name : variable->words);
    }
    g_autofree char *name = text_list(names, "and");
    Variable *joined = variable_new(name, rows);
    for (guint row = 0; row < rows; row++) {
        GString *text = g_string_new(NULL);
        FOR_EACH (const Variable, variable, variables)
            g_string_append_printf(text, "%s%s", text->len == 0 ? "" : " · ", variable_text(variable, row));
        g_ptr_array_add(joined->texts, g_string_free(text, FALSE));
    }
    return joined;
}

guint
variable_distinct(const Variable *variable)
{
    g_autoptr(GTree) seen = g_tree_new((GCompareFunc)strcmp);
    FOR_EACH (char, text, variable->texts)
        g_tree_insert(seen, text, text);
    return (guint)g_tree_nnodes(seen);
}
