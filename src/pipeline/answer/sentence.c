#include "pipeline/answer/sentence.h"

#include <math.h>

#include "base/regex.h"
#include "base/text.h"
#include "english/words.h"
#include "present/heading.h"

#define LONGEST_VALUE 120
#define MOST_COLUMNS_TOLD 4

/* A column's name as words: "unit_price" is "unit price", and "AVG(o.total)" is "average total". */
static char *
label_of(const ResultColumn *column)
{
    static const char *const functions[][2] = { { "count", "count" },
                                                { "sum", "total" },
                                                { "avg", "average" },
                                                { "min", "lowest" },
                                                { "max", "highest" } };
    static Regex simple = REGEX("^(?:\\w+\\((?:distinct )?)?(?:\\w+\\.)?[\"`]?([\\w ]*|\\*)[\"`]?\\)?$");
    g_autofree char *subject = regex_capture(&simple, column->name);
    if (subject == NULL)
        return g_strdup("result");

    g_autoptr(GPtrArray) words = words_split(subject);
    for (gsize i = 0; i < G_N_ELEMENTS(functions); i++) {
        gsize length = strlen(functions[i][0]);
        if (g_ascii_strncasecmp(column->name, functions[i][0], length) != 0 ||
            strchr("(", column->name[length]) == NULL)
            continue;
        if (i == 0 || column->name[length] == '\0')
            return g_strdup(functions[i][1]);
        g_ptr_array_insert(words, 0, g_strdup(functions[i][1]));
    }
    g_ptr_array_add(words, NULL);
    return words->len > 1 ? g_strjoinv(" ", (GStrv)words->pdata) : g_strdup("result");
}

/* Whether its numbers are amounts, and not years or identifiers. */
static gboolean
is_amount(const Rows *rows, guint column)
{
    if (!value_type_is_number(rows->columns[column].type))
        return FALSE;
    Numbers numbers = { INFINITY, -INFINITY, TRUE, column == 0 && rows->column_count > 1 };
    for (gsize row = 0; row < rows->row_count; row++) {
        const char *text = rows_cell(rows, row, column)->text;
        if (text == NULL)
            continue;
        double number = g_ascii_strtod(text, NULL);
        numbers.low = fmin(numbers.low, number);
        numbers.high = fmax(numbers.high, number);
        numbers.whole &= number == floor(number);
    }
    return heading_number_use(rows->columns[column].name, numbers) == NUMBERS_AMOUNTS;
}

/* Whether this column and the next are a first and a last name, which this row has both of. */
static gboolean
names_person(const Rows *rows, gsize row, guint column)
{
    return column + 1 < rows->column_count &&
           headings_name_person(rows->columns[column].name, rows->columns[column + 1].name) &&
           rows_cell(rows, row, column)->text != NULL && rows_cell(rows, row, column + 1)->text != NULL;
}

static char *
value_of(const Rows *rows, gsize row, guint column)
{
    const char *text = rows_cell(rows, row, column)->text;
    if (text == NULL || *text == '\0')
        return g_strdup(text == NULL ? "unknown (NULL)" : "empty");
    static Regex round_time = REGEX("^([-0-9: ]+?)(?: 00:00:00)?(?:\\.0+)?$");
    char *time = rows->columns[column].type == TYPE_TIMESTAMP ? regex_capture(&round_time, text) : NULL;
    if (time != NULL)
        return time;
    if (!is_amount(rows, column) || !text_is_number(text)) {
        g_autofree char *flat = text_squeeze(text);
        return text_shorten(flat, LONGEST_VALUE);
    }
    const char *point = strchr(text, '.');
    double number = g_ascii_strtod(text, NULL);
    if (point == NULL || strlen(point) <= 5 || fabs(number) >= 1e12)
        return text_group_digits(text);

    char rounded[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(rounded, sizeof rounded, fabs(number) >= 1 ? "%.2f" : "%.3g", number);
    g_autofree char *grouped = text_group_digits(rounded);
    return g_strconcat(fabs(g_ascii_strtod(rounded, NULL) - number) > 1e-9 * fabs(number) ? "about " : "",
                       grouped, NULL);
}

/* As value_of(), but a first name comes with the last. */
static char *
name_of(const Rows *rows, gsize row, guint column)
{
    g_autofree char *value = value_of(rows, row, column);
    if (!names_person(rows, row, column))
        return g_steal_pointer(&value);
    g_autofree char *last = value_of(rows, row, column + 1);
    return g_strconcat(value, " ", last, NULL);
}

static char *
tell_one_value(const char *question, const Rows *rows)
{
    static Regex counted = REGEX("^how many ([\\w ]+?) (?:are there|do we have)(?: in total)?[ ?.]*$");
    g_autofree char *value = value_of(rows, 0, 0);
    g_autofree char *things = regex_capture(&counted, question);
    if (things != NULL && rows->columns[0].type == TYPE_INTEGER && !g_str_equal(value, "1"))
        return g_strdup_printf("There are %s %s.", value, things);

    g_autofree char *label = label_of(&rows->columns[0]);
    label[0] = g_ascii_toupper(label[0]);
    return g_strdup_printf("%s: %s%s", label, value, g_str_has_suffix(value, ".") ? "" : ".");
}

static char *
tell_one_row(const Rows *rows)
{
    GString *sentence = g_string_new(NULL);
    for (guint column = 0; column < rows->column_count; column += 1 + names_person(rows, 0, column)) {
        g_autofree char *label =
            names_person(rows, 0, column) ? g_strdup("name") : label_of(&rows->columns[column]);
        g_autofree char *value = name_of(rows, 0, column);
        g_string_append_printf(sentence, "%s%s: %s", column > 0 ? "; " : "", label, value);
    }
    sentence->str[0] = g_ascii_toupper(sentence->str[0]);
    return g_string_free(g_string_append_c(sentence, '.'), FALSE);
}

/* The row whose value in `column` is greater than every other's, or -1. */
static gssize
sole_highest(const Rows *rows, guint column)
{
    gssize highest = -1;
    double most = -INFINITY;
    for (gsize row = 0; row < rows->row_count; row++) {
        const char *text = rows_cell(rows, row, column)->text;
        if (text != NULL && !text_is_number(text))
            return -1;
        double number = text != NULL ? g_ascii_strtod(text, NULL) : NAN;
        if (number >= most) {
            highest = number > most ? (gssize)row : -1;
            most = number;
        }
    }
    return highest;
}

static char *
tell_many_rows(const char *question, const Rows *rows, const char *count)
{
    static Regex about_the_lowest =
        REGEX("\\b(least|lowest|fewest|worst|bottom|smallest|cheapest|shortest|youngest|minimum)\\b");
    guint measure = rows->column_count - 1;
    gboolean is_ranking = (rows->column_count == 2 ||
                           (rows->column_count == 3 && (is_amount(rows, 1) || names_person(rows, 0, 0)))) &&
                          !is_amount(rows, 0) && is_amount(rows, measure) &&
                          !regex_matches(&about_the_lowest, question);
    gssize top = is_ranking ? sole_highest(rows, measure) : -1;
    if (top < 0 || rows_cell(rows, top, 0)->text == NULL)
        return g_strdup_printf("Found %s row%s.", count, rows->row_count == 1 ? "" : "s");

    g_autofree char *name = name_of(rows, top, 0);
    g_autofree char *label = label_of(&rows->columns[measure]);
    g_autofree char *value = value_of(rows, top, measure);
    return g_strdup_printf("%s leads in %s with %s.", name, label, value);
}

static char *
fill_in(json_object *phrases, const Rows *rows)
{
    gboolean one_value = rows->row_count == 1 && rows->column_count == 1 && !rows->truncated &&
                         rows_cell(rows, 0, 0)->text != NULL && json_get(phrases, "one_value") != NULL;
    const char *key = rows->truncated        ? "first_rows"
                      : rows->row_count == 0 ? "no_rows"
                      : one_value            ? "one_value"
                                             : "rows";
    const char *phrase = json_get_string(phrases, key);
    if (phrase == NULL)
        return NULL;

    /* Digits are not grouped: in many languages a comma would be read as the decimal mark. */
    g_autofree char *count = g_strdup_printf("%zu", rows->row_count);
    g_autofree char *value = one_value ? text_shorten(rows_cell(rows, 0, 0)->text, LONGEST_VALUE) : NULL;
    GString *sentence = g_string_new(phrase);
    g_string_replace(sentence, "{count}", count, 0);
    if (value != NULL)
        g_string_replace(sentence, "{value}", value, 0);
    return g_string_free(sentence, FALSE);
}

char *
sentence_for(const char *question, const Rows *rows, json_object *phrases)
{
    char *translated = fill_in(phrases, rows);
    if (translated != NULL)
        return translated;

    g_autofree char *digits = g_strdup_printf("%zu", rows->row_count);
    g_autofree char *count = text_group_digits(digits);
    if (rows->truncated)
        return g_strdup_printf("Showing the first %s rows; there are more.", count);
    if (rows->row_count == 0)
        return g_strdup("No rows matched.");
    if (rows->row_count == 1 && rows->column_count == 1)
        return tell_one_value(question, rows);
    if (rows->row_count == 1 && rows->column_count > 1 && rows->column_count <= MOST_COLUMNS_TOLD)
        return tell_one_row(rows);
    return tell_many_rows(question, rows, count);
}
