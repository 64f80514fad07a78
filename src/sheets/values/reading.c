#include "sheets/values/reading.h"

#include <math.h>

static gboolean
apply_figure(const ColumnReading *reading, SheetCell cell, double *number)
{
    Figure figure;
    if (!figure_read(cell, &figure))
        return FALSE;
    *number = figure.value[reading->decimal == DECIMAL_COMMA];
    /* Among 12% and 15%, a bare 0.2 may be a fifth or a five-hundredth. */
    gboolean is_percent = figure.sign == SIGN_PERCENT;
    gboolean sign_fits =
        reading->takes_any_figure || *number == 0 || is_percent == reading->has_percent_signs;
    return !isnan(*number) && sign_fits;
}

static gboolean
apply_serial(const ColumnReading *reading, SheetCell cell, Stamp *stamp)
{
    Figure figure;
    if (!figure_read(cell, &figure) || !figure.is_bare)
        return FALSE;
    double number = figure.value[isnan(figure.value[BY_POINT]) ? BY_COMMA : BY_POINT];
    return stamp_of_digits(number, stamp) ||
           ((reading->takes_any_serial || number_is_likely_serial(number)) &&
            stamp_of_serial(number, reading->from_1904, stamp));
}

static gboolean
apply_date(const ColumnReading *reading, SheetCell cell, char *text)
{
    Stamp stamp;
    gboolean month_leads = reading->order == DAYS_MONTH_FIRST;
    if (!(stamp_read(cell.text, &stamp) || apply_serial(reading, cell, &stamp)) ||
        !(month_leads ? stamp.fits_month_first : stamp.fits_day_first) || stamp.has_offset != reading->in_utc)
        return FALSE;
    if (month_leads)
        stamp_swap(&stamp);
    stamp_format(&stamp, reading->with_time, text);
    return TRUE;
}

static gboolean
apply_flag(const char *text, double *number)
{
    *number = g_str_equal(text, "1") || g_ascii_strcasecmp(text, "x") == 0 ? 1
              : g_str_equal(text, "0")                                     ? 0
                                                                           : cell_flag(text);
    return *number >= 0;
}

void
reading_apply(const ColumnReading *reading, SheetCell cell, StoredCell *stored)
{
    stored->text = reading->kind == READ_DATE ? stored->stamp : cell.text;
    if (*cell.text == '\0')
        stored->kind = STORED_NOTHING;
    else if (reading->kind == READ_TEXT)
        stored->kind = STORED_TEXT;
    else if (reading->kind == READ_DATE)
        stored->kind = apply_date(reading, cell, stored->stamp) ? STORED_TEXT : STORED_MISFIT;
    else if (reading->kind == READ_FLAG)
        stored->kind = apply_flag(cell.text, &stored->number) ? STORED_NUMBER : STORED_MISFIT;
    else
        stored->kind = apply_figure(reading, cell, &stored->number) ? STORED_NUMBER : STORED_MISFIT;
}

static void
describe_dates(const ColumnReading *reading, const ColumnTally *tally, GString *words)
{
    if (reading->asks)
        g_string_append(words, ", with day and month in doubt");
    if (reading->order != DAYS_AUTO)
        g_string_append(words, reading->order == DAYS_DAY_FIRST ? ", day first" : ", month first");
    if (tally->figures > 0)
        g_string_append(words, ", from numbers");
    if (tally->months > 0)
        g_string_append(words, ", a month as its first day");
    if (tally->short_years > 0)
        g_string_append(words, ", two-digit years as 1930 to 2029");
    if (reading->in_utc)
        g_string_append(words, ", in UTC");
}

static void
describe_figures(const ColumnReading *reading, const ColumnTally *tally, GString *words)
{
    if (reading->unit != NULL)
        g_string_append_printf(words, " in %s", reading->unit);
    if (tally->has_other_units)
        g_string_append(words, ", whatever their currency or unit");
    if (reading->decimal == DECIMAL_COMMA)
        g_string_append(words, ", with a decimal comma");
    else if (tally->open_commas > 0 && tally->only_by[BY_POINT] == 0)
        g_string_append(words, ", with commas between thousands");
}

char *
reading_describe(const ColumnReading *reading, const ColumnTally *tally, gboolean *is_notable)
{
    static const char *const kinds[] = {
        [READ_TEXT] = "text",           [READ_NUMBER] = "numbers", [READ_MONEY] = "money",
        [READ_PERCENT] = "percentages", [READ_DATE] = "dates",     [READ_FLAG] = "yes or no",
    };
    static const char *const reasons[] = {
        [KEPT_PLAIN] = "",
        [KEPT_CODES] = ", as its digits are codes",
        [KEPT_MIXED] = ", as its values are of several kinds",
        [KEPT_UNITS] = ", as it has several currencies or units",
        [KEPT_OPEN_MARK] = ", until you say whether its decimal mark is a point or a comma",
    };
    GString *words = g_string_new(reading->with_time ? "dates with times" : kinds[reading->kind]);
    gsize plain_length = words->len;
    if (reading->kind == READ_DATE)
        describe_dates(reading, tally, words);
    else if (reading->kind == READ_TEXT)
        g_string_append(words, reasons[reading->kept]);
    else if (reading->kind != READ_FLAG)
        describe_figures(reading, tally, words);
    *is_notable = strchr(words->str + plain_length, ',') != NULL && reading->kept != KEPT_CODES;
    return g_string_free(words, FALSE);
}
