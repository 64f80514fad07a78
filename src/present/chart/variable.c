#include "present/chart/variable.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "present/heading.h"

#define LONGEST_TEXT 200
#define LONGEST_NAME 60
#define LARGEST_VALUE 1e300 /* so that differences stay finite and ratios stay above zero */

static Variable *
variable_new(char *name, guint rows)
{
    Variable *variable = g_new(Variable, 1);
    *variable = (Variable){ .name = name,
                            .part = PART_LABEL,
                            .texts = g_ptr_array_new_full(rows, g_free),
                            .values = g_new0(double, rows),
                            .extent = EXTENT_EMPTY,
                            .whole = TRUE };
    return variable;
}

void
variable_free(Variable *variable)
{
    g_free(variable->name);
    g_ptr_array_unref(variable->texts);
    g_free(variable->values);
    g_free(variable);
}

const char *
variable_text(const Variable *variable, guint row)
{
    return g_ptr_array_index(variable->texts, row);
}

static void
replace_text(Variable *variable, guint row, char *text)
{
    g_free(variable->texts->pdata[row]);
    variable->texts->pdata[row] = text;
}

static char *
one_line(const char *text, gsize max_chars)
{
    g_autofree char *shortened = text_shorten(text, max_chars);
    return text_squeeze(shortened);
}

/*
 * Makes the variable a time. Takes `times`, which has one for each row, and rewrites the texts in one format.
 */
static void
become_time(Variable *variable, double *times)
{
    g_free(variable->values);
    variable->values = times;
    variable->part = PART_TIME;
    variable->extent = EXTENT_EMPTY;
    for (guint row = 0; row < variable->texts->len; row++) {
        extent_add(&variable->extent, times[row]);
        if (!isnan(times[row]))
            variable->grain = MAX(variable->grain, calendar_grain(times[row]));
    }
    for (guint row = 0; row < variable->texts->len; row++) {
        if (!isnan(times[row]))
            replace_text(variable, row, calendar_format(times[row], variable->grain));
    }
}

static gboolean
is_null(const Variable *variable, guint row)
{
    return g_str_equal(variable_text(variable, row), "NULL");
}

static void
read_times(Variable *variable, const char *words)
{
    static Regex month = REGEX("\\b(?:month|mon|ym|period)\\b");
    static Regex week = REGEX("\\b(?:week|wk|season)\\b");
    g_autofree double *times = g_new(double, variable->texts->len);
    TimeGrain grain = GRAIN_YEAR;
    for (guint row = 0; row < variable->texts->len; row++) {
        const char *text = variable_text(variable, row);
        times[row] = calendar_parse(text);
        /* "2024-05" may be a year's fifth week. */
        gboolean like_month = strlen(text) == strlen("2024-05") && strchr(text, 'Q') == NULL;
        if ((isnan(times[row]) && !is_null(variable, row)) || (like_month && regex_matches(&week, words)))
            return;
        if (like_month || (strlen(text) > strlen("2024-05") && regex_matches(&month, words)))
            grain = GRAIN_MONTH;
        else if (strchr(text, 'Q') != NULL)
            grain = GRAIN_QUARTER;
    }
    variable->grain = grain;
    become_time(variable, g_steal_pointer(&times));
}

/* FALSE unless every cell is a number or stands for the lack of one. */
static gboolean
read_numbers(Variable *variable)
{
    static const char *const lacking[] = { "NULL", "NaN", "Infinity", "-Infinity", NULL };
    for (guint row = 0; row < variable->texts->len; row++) {
        const char *text = variable_text(variable, row);
        if (!text_is_number(text) && !g_strv_contains(lacking, text))
            return FALSE;
        double value = text_is_number(text) ? g_ascii_strtod(text, NULL) : NAN;
        value = fabs(value) > LARGEST_VALUE ? NAN : fabs(value) < 1 / LARGEST_VALUE ? 0 : value;
        variable->values[row] = value;
        variable->whole &= isnan(value) || value == floor(value);
        extent_add(&variable->extent, value);
    }
    return TRUE;
}

static gboolean
is_whole_within(const Variable *variable, double low, double high)
{
    return variable->whole && variable->extent.low >= low && variable->extent.high <= high;
}

static void
choose_part(Variable *variable, const char *words, gboolean numeric, gboolean leads)
{
    static const ChartPart parts[] = { [NUMBERS_AMOUNTS] = PART_MEASURE,
                                       [NUMBERS_YEARS] = PART_TIME,
                                       [NUMBERS_CYCLE] = PART_LABEL,
                                       [NUMBERS_KEYS] = PART_KEY };
    if (read_numbers(variable)) {
        Numbers numbers = { variable->extent.low, variable->extent.high, variable->whole, leads };
        ChartPart part = parts[heading_number_use(words, numbers)];
        /* A text column of digits holds codes, not amounts, unless they are years. */
        variable->part = part == PART_TIME || (part == PART_MEASURE && !numeric) ? PART_LABEL : part;
        if (part != PART_TIME && (numeric || !is_whole_within(variable, 1900, 2100) || part == PART_KEY))
            return;
        for (guint row = 0; row < variable->texts->len; row++) {
            if (!isnan(variable->values[row]))
                replace_text(variable, row, g_strdup_printf("%.0f", variable->values[row]));
        }
    }
    read_times(variable, words);
}

Variable *
variable_read(json_object *result, gsize column)
{
    /* SQLite cannot tell an expression's type if its first value is NULL. */
    static const char *const numeric[] = { "integer", "decimal", "float", "other", NULL };
    json_object *heading = json_at(json_get(result, "columns"), column);
    json_object *rows = json_get(result, "rows");
    const char *name = json_get_string(heading, "name");
    Variable *variable =
        variable_new(g_strdelimit(one_line(name, LONGEST_NAME), "_", ' '), json_length(rows));
    for (gsize row = 0; row < json_length(rows); row++) {
        json_object *cell = json_at(json_at(rows, row), column);
        const char *text = cell == NULL ? "NULL" : json_object_get_string(cell);
        g_ptr_array_add(variable->texts, one_line(*text == '\0' ? "(empty)" : text, LONGEST_TEXT));
    }

    g_autofree char *words = heading_in_words(name);
    gboolean leads = column == 0 && json_length(json_get(result, "columns")) > 1;
    choose_part(variable, words, g_strv_contains(numeric, json_get_string(heading, "type")), leads);
    for (guint row = 0; variable->part == PART_MEASURE && row < variable->texts->len; row++)
        replace_text(variable, row, text_group_digits(variable_text(variable, row)));
    return variable;
}

gboolean
variable_absorb(Variable *years, const Variable *part)
{
    static Regex month = REGEX("\\bmonth\\b");
    static Regex quarter = REGEX("\\bquarter\\b");
    gboolean monthly = regex_matches(&month, part->name);
    if (years->part != PART_TIME || years->grain != GRAIN_YEAR || part->part != PART_LABEL ||
        (!monthly && !regex_matches(&quarter, part->name)))
        return FALSE;

    g_autofree double *times = g_new(double, years->texts->len);
    for (guint row = 0; row < years->texts->len; row++) {
        int number = (int)g_ascii_strtoll(variable_text(part, row), NULL, 10);
        g_autofree char *text =
            g_strdup_printf(monthly ? "%s-%02d" : "%s-Q%d", variable_text(years, row), number);
        times[row] = calendar_parse(text);
        if (isnan(times[row]) || !text_is_number(variable_text(part, row)))
            return FALSE;
    }
    years->grain = monthly ? GRAIN_MONTH : GRAIN_QUARTER;
    become_time(years, g_steal_pointer(&times));
    g_free(years->name);
    years->name = g_strdup(part->name);
    return TRUE;
}

static gboolean
is_last_name(const GPtrArray *variables, guint index)
{
    return index > 0 && index < variables->len &&
           headings_name_person(((const Variable *)variables->pdata[index - 1])->name,
                                ((const Variable *)variables->pdata[index])->name);
}

Variable *
variable_join(const GPtrArray *variables)
{
    guint rows = ((const Variable *)variables->pdata[0])->texts->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < variables->len; i++)
        if (!is_last_name(variables, i))
            g_ptr_array_add(names, is_last_name(variables, i + 1) ? "name"
                                                                  : ((Variable *)variables->pdata[i])->name);
    Variable *joined = variable_new(text_list(names, "and"), rows);
    for (guint row = 0; row < rows; row++) {
        GString *text = g_string_new(NULL);
        for (guint i = 0; i < variables->len; i++) {
            g_string_append(text, i == 0 ? "" : is_last_name(variables, i) ? " " : " · ");
            g_string_append(text, variable_text(variables->pdata[i], row));
        }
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
