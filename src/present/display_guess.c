/* How to show a result that has no Query, going by its headings and its values. */
#include <math.h>

#include "base/regex.h"
#include "base/text.h"
#include "present/display.h"
#include "present/format_guess.h"
#include "present/heading.h"

typedef struct {
    gsize values;  /* that are not NULL */
    gsize numbers; /* of those */
    gsize years, months, quarters, days;
    TimeUnit longest; /* the longest period that all the days start */
    Numbers range;
} ValueSurvey;

static TimeUnit
longest_started(const char *text, Day day)
{
    const char *time = text + strlen("2025-03-31");
    if (*time != '\0' && !value_starts_like(time + 1, "00:00:00"))
        return UNIT_SECOND;
    TimeUnit unit = UNIT_YEAR;
    while (unit > UNIT_WEEK && day_start_of(day, unit) != day)
        unit--;
    return unit > UNIT_WEEK ? unit : UNIT_DAY;
}

static ValueSurvey
survey_of(const Rows *rows, guint column)
{
    ValueSurvey survey = { .longest = UNIT_YEAR,
                           .range = { INFINITY, -INFINITY, TRUE, column == 0 && rows->column_count > 1 } };
    for (gsize row = 0; row < rows->row_count; row++) {
        const Cell *cell = rows_cell(rows, row, column);
        if (cell->text == NULL)
            continue;
        survey.values++;
        if (text_is_number(cell->text)) {
            double number = g_ascii_strtod(cell->text, NULL);
            survey.numbers++;
            survey.years += cell->length == strlen("2025") && number >= 1900 && number <= 2100;
            survey.range.low = fmin(survey.range.low, number);
            survey.range.high = fmax(survey.range.high, number);
            survey.range.whole &= number == floor(number);
        } else if (cell->length == strlen("2025-03")) {
            survey.months += value_starts_like(cell->text, "9999-99") && strcmp(cell->text + 5, "01") >= 0 &&
                             strcmp(cell->text + 5, "12") <= 0;
            survey.quarters += value_starts_like(cell->text, "9999-Q9");
        } else if (day_parse(cell->text) != 0) {
            survey.days++;
            survey.longest = MIN(survey.longest, longest_started(cell->text, day_parse(cell->text)));
        }
    }
    survey.range.leads &= survey.numbers > 0;
    return survey;
}

static Format
guess_days(const char *words, const ValueSurvey *survey)
{
    static Regex unit = REGEX("\\b(week|month|quarter|year)\\b");
    g_autofree char *name = regex_capture(&unit, words);
    int named = name != NULL ? text_choice(name, time_unit_names) : -1;
    if (named > 0 && (named == UNIT_WEEK ? survey->longest >= UNIT_DAY : (int)survey->longest >= named))
        return (Format){ FORMAT_PERIOD, .unit = named };
    return (Format){ FORMAT_DATE };
}

static Format
guess_numbers(const char *name, const char *words, const ValueSurvey *survey)
{
    static Regex part = REGEX("^(?:\\w+ )?(hour|month|quarter)(?: of \\w+| number| num)?$");
    g_autofree char *part_name = regex_capture(&part, words);
    Format format = format_of_name(name);
    switch (heading_number_use(name, survey->range)) {
    case NUMBERS_YEARS:
        return (Format){ FORMAT_PERIOD, .unit = UNIT_YEAR };
    case NUMBERS_CYCLE:
        return part_name != NULL ? (Format){ FORMAT_PART, .part = text_choice(part_name, date_part_names) }
                                 : (Format){ FORMAT_PLAIN };
    case NUMBERS_KEYS:
        return (Format){ FORMAT_PLAIN };
    default:
        /* 0.2 may be 20%, whatever its column is called. */
        if (format.kind == FORMAT_PERCENT && survey->numbers > 0 &&
            fmax(survey->range.high, -survey->range.low) <= 1)
            return (Format){ FORMAT_NUMBER };
        return format;
    }
}

static Format
guess_format(const Rows *rows, guint column)
{
    static Regex not_months = REGEX("\\b(?:week|wk|season)\\b");
    const char *name = rows->columns[column].name;
    ValueType type = rows->columns[column].type;
    g_autofree char *words = heading_in_words(name);
    ValueSurvey survey = survey_of(rows, column);
    /* SQLite cannot tell an expression's type if its first value is NULL. */
    if (value_type_is_number(type) ||
        (type == TYPE_OTHER && survey.values > 0 && survey.numbers == survey.values))
        return guess_numbers(name, words, &survey);
    if (survey.values == 0 || type == TYPE_BOOLEAN)
        return (Format){ type == TYPE_BOOLEAN ? FORMAT_FLAG : FORMAT_TEXT };
    if (survey.days == survey.values)
        return guess_days(words, &survey);
    if (survey.quarters == survey.values ||
        (survey.months == survey.values && !regex_matches(&not_months, words)))
        return (Format){ FORMAT_PERIOD, .unit = survey.quarters > 0 ? UNIT_QUARTER : UNIT_MONTH };
    if (survey.years == survey.values && heading_number_use(name, survey.range) == NUMBERS_YEARS)
        return (Format){ FORMAT_PERIOD, .unit = UNIT_YEAR };
    return (Format){ FORMAT_TEXT };
}

Display *
display_draft(const Rows *rows)
{
    Display *display = display_new(rows->column_count);
    display->is_whole = !rows->truncated;
    gboolean has_names = FALSE;
    for (guint i = 0; i < display->count; i++) {
        DisplayColumn *column = &display->columns[i];
        column->heading = arena_take(display->arena, heading_for_people(rows->columns[i].name));
        column->format = guess_format(rows, i);
        column->use = format_is_amount(&column->format) ? USE_MEASURE : USE_DIMENSION;
        column->continues = i > 0 && !column[-1].continues &&
                            (headings_name_person(rows->columns[i - 1].name, rows->columns[i].name) ||
                             headings_name_person(rows->columns[i].name, rows->columns[i - 1].name));
        has_names |= column->continues || heading_names_row(rows->columns[i].name);
    }
    for (guint i = 0; has_names && i < display->count; i++) {
        if (display->columns[i].use == USE_DIMENSION && heading_names_key(rows->columns[i].name))
            display->columns[i].use = USE_KEY;
    }
    return display;
}

Display *
display_guess(const Rows *rows)
{
    Display *display = display_draft(rows);
    display_finish(display, rows);
    return display;
}
