#include "planner/period.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "planner/english.h"

#define FIRST_YEAR 1000
#define LAST_YEAR 2200
#define MAX_UNITS 999

static const char *const grain_names[] = { "", "day", "week", "month", "quarter", "year", NULL };

const char *
grain_name(Grain grain)
{
    return grain_names[grain];
}

static GDate
date_of(guint32 day)
{
    GDate date = { 0 };
    g_date_set_julian(&date, day);
    return date;
}

/* 0 if there is no such day. */
static guint32
day_of(guint year, guint month, guint day)
{
    GDate date = { 0 };
    if (month > 12 || day > 31 || !g_date_valid_dmy(day, month, year))
        return 0;
    g_date_set_dmy(&date, day, month, year);
    return g_date_get_julian(&date);
}

guint
day_year(guint32 day)
{
    GDate date = date_of(day);
    return g_date_get_year(&date);
}

void
day_append(GString *out, guint32 day)
{
    GDate date = date_of(day);
    g_string_append_printf(out, "%04u-%02u-%02u", g_date_get_year(&date), g_date_get_month(&date),
                           g_date_get_day(&date));
}

gboolean
period_is_whole_years(const Period *period)
{
    return (period->from == 0 || period->from == day_of(day_year(period->from), 1, 1)) &&
           (period->until == 0 || period->until == day_of(day_year(period->until), 1, 1));
}

static guint32
shift(guint32 day, Grain grain, int count)
{
    if (grain == GRAIN_DAY || grain == GRAIN_WEEK)
        return day + count * (grain == GRAIN_WEEK ? 7 : 1);
    int months = count * (grain == GRAIN_YEAR ? 12 : grain == GRAIN_QUARTER ? 3 : 1);
    GDate date = date_of(day);
    (months < 0 ? g_date_subtract_months : g_date_add_months)(&date, abs(months));
    return g_date_get_julian(&date);
}

/* The calendar's day, week (from Monday), month, quarter or year that holds `day`. */
static Period
around(guint32 day, Grain grain, gboolean relative)
{
    GDate date = date_of(day);
    guint month = g_date_get_month(&date);
    if (grain == GRAIN_WEEK)
        day -= g_date_get_weekday(&date) - G_DATE_MONDAY;
    else if (grain != GRAIN_DAY)
        day = day_of(g_date_get_year(&date),
                     grain == GRAIN_YEAR      ? 1
                     : grain == GRAIN_QUARTER ? month - (month - 1) % 3
                                              : month,
                     1);
    return (Period){ day, shift(day, grain, 1), relative };
}

Period
period_of_last_days(const GDate *today, guint days)
{
    return (Period){ g_date_get_julian(today) - days, g_date_get_julian(today) + 1, TRUE };
}

typedef struct {
    const Question *question;
    guint at;
    guint32 today;
} Cursor;

static gboolean
take(Cursor *cursor, const char *words)
{
    gboolean found = english_list_has(words, question_word(cursor->question, cursor->at));
    cursor->at += found;
    return found;
}

/* 0 if there is none in that range. "3rd" is 3. */
static guint
take_number(Cursor *cursor, guint least, guint most)
{
    const char *word = question_word(cursor->question, cursor->at);
    char *rest = NULL;
    guint64 number = g_ascii_strtoull(word, &rest, 10);
    if (rest == word)
        number = MAX(english_number(word), 0);
    else if (*rest != '\0' && !english_list_has("st|nd|rd|th", rest))
        return 0;
    if (number < least || number > most)
        return 0;
    cursor->at++;
    return number;
}

static Grain
take_grain(Cursor *cursor)
{
    if (*question_word(cursor->question, cursor->at) == '\0')
        return GRAIN_NONE;
    int grain = text_choice(cursor->question->words[cursor->at].singular, grain_names);
    cursor->at += grain > 0;
    return MAX(grain, GRAIN_NONE);
}

/* The place, from 1, of the first list that has the word; or 0. */
static guint
take_listed(Cursor *cursor, const char *const *lists)
{
    for (guint i = 0; lists[i] != NULL; i++)
        if (take(cursor, lists[i]))
            return i + 1;
    return 0;
}

/* Reads the year after a day, a month or a quarter. With none, it is the latest such that has begun. */
static gboolean
place_in_year(Cursor *cursor, guint month, guint day, Grain grain, Period *period)
{
    Cursor ahead = *cursor;
    take(&ahead, ",|of|in");
    guint this_year = day_year(cursor->today);
    guint year = take_number(&ahead, FIRST_YEAR, LAST_YEAR);
    gboolean relative = year == 0;
    if (relative) {
        gboolean last = take(&ahead, "last");
        if ((last || take(&ahead, "this")) && take(&ahead, "year"))
            year = this_year - last;
    }
    if (year != 0)
        *cursor = ahead;
    else
        year = this_year - (day_of(this_year, month, day) > cursor->today);
    guint32 first = day_of(year, month, day);
    if (first != 0)
        *period = around(first, grain, relative);
    return first != 0;
}

static gboolean
read_month(Cursor *cursor, Period *period)
{
    static const char *const months[] = { "january|jan", "february|feb", "march|mar",
                                          "april|apr",   "may",          "june|jun",
                                          "july|jul",    "august|aug",   "september|sep|sept",
                                          "october|oct", "november|nov", "december|dec",
                                          NULL };
    guint day = take_number(cursor, 1, 31);
    if (day != 0)
        take(cursor, "of");
    guint month = take_listed(cursor, months);
    if (month != 0 && day == 0)
        day = take_number(cursor, 1, 31);
    return month != 0 && place_in_year(cursor, month, MAX(day, 1), day ? GRAIN_DAY : GRAIN_MONTH, period);
}

/* "Last December" is the latest one that has ended. */
static gboolean
read_last_month(Cursor *cursor, Period *period)
{
    if (!take(cursor, "last"))
        return FALSE;
    guint name = cursor->at;
    cursor->today = around(cursor->today, GRAIN_MONTH, TRUE).from - 1;
    return read_month(cursor, period) && cursor->at == name + 1;
}

static gboolean
read_quarter(Cursor *cursor, Period *period)
{
    static const char *const short_names[] = { "q1", "q2", "q3", "q4", NULL };
    static const char *const ordinals[] = { "first|1st", "second|2nd", "third|3rd", "fourth|4th", NULL };
    guint quarter = take_listed(cursor, short_names);
    if (quarter == 0 && ((quarter = take_listed(cursor, ordinals)) == 0 || !take(cursor, "quarter")))
        return FALSE;
    return place_in_year(cursor, quarter * 3 - 2, 1, GRAIN_QUARTER, period);
}

static gboolean
read_iso_date(Cursor *cursor, Period *period)
{
    const Word *word = &cursor->question->words[cursor->at++];
    if (word->kind != WORD_DATE && word->kind != WORD_QUOTED)
        return FALSE;
    const char *text = word->text;
    gsize length = strlen(text);
    if ((length != 7 && length != 10) || strspn(text, "0123456789-/") != length || g_ascii_isdigit(text[4]))
        return FALSE;
    guint32 day = day_of(g_ascii_strtoull(text, NULL, 10), g_ascii_strtoull(text + 5, NULL, 10),
                         length == 10 ? g_ascii_strtoull(text + 8, NULL, 10) : 1);
    if (day != 0)
        *period = around(day, length == 10 ? GRAIN_DAY : GRAIN_MONTH, FALSE);
    return day != 0;
}

static gboolean
read_year(Cursor *cursor, Period *period)
{
    take(cursor, "year");
    guint year = take_number(cursor, FIRST_YEAR, LAST_YEAR);
    if (year != 0)
        *period = around(day_of(year, 1, 1), GRAIN_YEAR, FALSE);
    return year != 0;
}

static gboolean
read_named_day(Cursor *cursor, Period *period)
{
    static const char *const days[] = { "yesterday", "today", "tomorrow", NULL };
    guint place = take_listed(cursor, days);
    *period = around(cursor->today + place - 2, GRAIN_DAY, TRUE);
    return place != 0;
}

static gboolean
read_to_date(Cursor *cursor, Period *period)
{
    Grain grain = take(cursor, "ytd") ? GRAIN_YEAR : take(cursor, "mtd") ? GRAIN_MONTH : GRAIN_NONE;
    if (grain == GRAIN_NONE && !((grain = take_grain(cursor)) && take(cursor, "to") && take(cursor, "date")))
        return FALSE;
    *period = (Period){ around(cursor->today, grain, TRUE).from, cursor->today + 1, TRUE };
    return TRUE;
}

static gboolean
read_ago(Cursor *cursor, Period *period)
{
    int count = take(cursor, "a") ? 1 : take_number(cursor, 1, MAX_UNITS);
    Grain grain = take_grain(cursor);
    if (count == 0 || grain == GRAIN_NONE || !take(cursor, "ago"))
        return FALSE;
    *period = around(shift(cursor->today, grain, -count), grain, TRUE);
    return TRUE;
}

/* "Last month" is the calendar's; "the last month", "past month" and "last 3 months" end today. */
static gboolean
read_relative(Cursor *cursor, Period *period)
{
    static const char *const sides[] = { "last|previous|past", "this|current", "next|coming", NULL };
    gboolean rolling = g_str_equal(question_word(cursor->question, cursor->at), "past") ||
                       (g_str_equal(question_word(cursor->question, cursor->at), "last") &&
                        g_str_equal(question_word(cursor->question, cursor->at - 1), "the"));
    guint place = take_listed(cursor, sides);
    int side = (int)place - 2;
    int count = side != 0 ? take_number(cursor, 1, MAX_UNITS) : 0;
    Grain grain = take_grain(cursor);
    if (place == 0 || grain == GRAIN_NONE || (grain == GRAIN_DAY && count == 0))
        return FALSE;
    guint32 other = shift(cursor->today, grain, side * MAX(count, 1));
    if (count == 0 && (!rolling || grain == GRAIN_QUARTER))
        *period = around(other, grain, TRUE);
    else
        *period = (Period){ MIN(other, cursor->today), MAX(other, cursor->today) + 1, TRUE };
    return TRUE;
}

guint
period_read(const Question *question, guint at, const GDate *today, Period *period)
{
    static gboolean (*const readers[])(Cursor *, Period *) = {
        read_iso_date, read_month, read_quarter,   read_year,       read_relative,
        read_to_date,  read_ago,   read_named_day, read_last_month,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
        Cursor cursor = { question, at, g_date_get_julian(today) };
        Period found = { 0 };
        if (readers[i](&cursor, &found)) {
            *period = found;
            return cursor.at;
        }
    }
    return 0;
}
