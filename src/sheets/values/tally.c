#include "sheets/values/tally.h"

#include <math.h>

#include "sheets/values/stamp.h"

#define LONGEST_PLACEHOLDER 7 /* bytes */

static gboolean
is_among(const char *text, const char *const *words)
{
    for (; *words != NULL; words++) {
        if ((*text | 0x20) == (**words | 0x20) && g_ascii_strcasecmp(text, *words) == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean
cell_is_placeholder(const char *text)
{
    static const char *const words[] = { "n/a", "na",  "n.a.", "nan",     "null", "none",   "nil",
                                         "-",   "--",  "–",    "—",       "?",    ".",      "..",
                                         "tbd", "tbc", "\\N",  "unknown", "#N/A", "#NAME?", NULL };
    if (*text == '#' && g_ascii_isupper(text[1]) && g_str_has_suffix(text, "!"))
        return TRUE;
    return strnlen(text, LONGEST_PLACEHOLDER + 1) <= LONGEST_PLACEHOLDER && is_among(text, words);
}

int
cell_flag(const char *text)
{
    static const char *const yeses[] = { "yes", "y", "true", NULL }, *const noes[] = { "no", "n", "false",
                                                                                       NULL };
    return is_among(text, yeses) ? 1 : is_among(text, noes) ? 0 : -1;
}

gboolean
number_is_likely_serial(double number)
{
    return number >= 10000 && number <= 73050;
}

static void
add_sign(ColumnTally *tally, const Figure *figure, double value)
{
    tally->percents += figure->sign == SIGN_PERCENT;
    tally->unmarked += figure->sign != SIGN_PERCENT && value != 0;
    if (figure->unit != NULL && tally->unit == NULL) {
        tally->sign = figure->sign;
        tally->unit = figure->unit;
    }
    tally->has_other_units |=
        figure->unit != NULL && figure->unit != tally->unit && !g_str_equal(figure->unit, tally->unit);
}

static void
add_figure(ColumnTally *tally, const Figure *figure, const char *text)
{
    for (int by = BY_POINT; by < BY_EITHER; by++) {
        if (isnan(figure->value[by])) {
            tally->only_by[!by]++;
            continue;
        }
        tally->sum[by] += figure->value[by];
        tally->part_sum[by] += figure->value[by];
        tally->greatest[by] = MAX(tally->greatest[by], fabs(figure->value[by]));
        tally->decimals[by] = MAX(tally->decimals[by], figure->decimals[by]);
    }
    if (islessgreater(figure->value[BY_POINT], figure->value[BY_COMMA])) {
        tally->open_figures++;
        tally->open_commas += strchr(text, ',') != NULL;
    }
    double value = figure->value[isnan(figure->value[BY_POINT]) ? BY_COMMA : BY_POINT];
    tally->rises += tally->figures++ > 0 && value > tally->last;
    tally->last = value;
    tally->codes += figure->is_code;
    tally->dressed += !figure->is_bare;
    add_sign(tally, figure, value);

    Stamp stamp;
    tally->serials += figure->is_bare && (number_is_likely_serial(value) || stamp_of_digits(value, &stamp));
    tally->has_serial_times |= figure->is_bare && value != floor(value);
}

static void
add_stamp(ColumnTally *tally, const Stamp *stamp)
{
    gboolean is_open = stamp->is_open && stamp->fits_day_first && stamp->fits_month_first;
    tally->dates++;
    tally->only_day_first += !stamp->fits_month_first;
    tally->only_month_first += !stamp->fits_day_first;
    tally->open_dates += is_open;
    tally->open_dotted += is_open && stamp->is_dotted;
    tally->months += stamp->is_month;
    tally->times += stamp_has_time(stamp);
    tally->offsets += stamp->has_offset;
    tally->short_years += stamp->has_short_year;
}

void
column_tally_add(ColumnTally *tally, SheetCell cell)
{
    Figure figure;
    Stamp stamp;
    int flag;
    if (figure_read(cell, &figure)) {
        add_figure(tally, &figure, cell.text);
    } else if (stamp_read(cell.text, &stamp)) {
        add_stamp(tally, &stamp);
    } else if ((flag = cell_flag(cell.text)) >= 0) {
        tally->flags++;
        tally->yeses += flag;
    } else if (*cell.text == '\0' || cell_is_placeholder(cell.text)) {
        tally->placeholders += *cell.text != '\0';
        return;
    }
    tally->values++;
}
