#include "sheets/values/stamp.h"

#include <math.h>

#include "base/calendar.h"
#include "sheets/values/months.h"

#define DAY_SECONDS 86400
#define LONGEST_STAMP 64
#define FIRST_SHORT_YEAR 30 /* as in Excel, 29 is 2029 and 30 is 1930 */
#define LAST_SERIAL 2957003 /* in the year 9999, whichever year it counts from */
#define LEAP_DAY_OF_1900 60 /* which never was, though spreadsheets count it */

/* The numbers of a date, and its month if that is named. */
typedef struct {
    int numbers[3], lengths[3];
    char after[3]; /* the byte that follows each */
    int count;
    int named_month;
    char after_month;
} DateParts;

static int
take_number(const char **at, int most_digits)
{
    int number = 0;
    for (int i = 0; i < most_digits && g_ascii_isdigit(**at); i++)
        number = number * 10 + (*(*at)++ - '0');
    return number;
}

static gboolean
take_word(const char **at, const char *word)
{
    gboolean found = g_ascii_strncasecmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static void
skip_spaces(const char **at)
{
    while (**at != '\0' && g_unichar_isspace(g_utf8_get_char(*at)))
        *at = g_utf8_next_char(*at);
}

static gboolean
read_offset(const char *at, Stamp *stamp)
{
    stamp->has_offset = take_word(&at, "Z") || take_word(&at, "UTC") || take_word(&at, "GMT");
    if ((*at == '+' || *at == '-') && g_ascii_isdigit(at[1])) {
        int sign = *at++ == '-' ? -1 : 1;
        int hours = take_number(&at, 2);
        at += *at == ':';
        stamp->offset = sign * (hours * 3600 + take_number(&at, 2) * 60);
        stamp->has_offset = TRUE;
    }
    return *at == '\0' && ABS(stamp->offset) <= 14 * 3600;
}

static gboolean
read_time(const char *at, Stamp *stamp)
{
    int hour = take_number(&at, 2);
    if (*at++ != ':' || strspn(at, G_CSET_DIGITS) != 2)
        return FALSE;
    int minute = take_number(&at, 2);
    int second = take_word(&at, ":") ? take_number(&at, 2) : 0;
    if (*at == '.' || *at == ',') {
        gsize length = strspn(++at, G_CSET_DIGITS), kept = length;
        while (kept > 0 && at[kept - 1] == '0')
            kept--;
        memcpy(stamp->fraction, at, MIN(kept, sizeof stamp->fraction - 1));
        at += length;
    }
    if (*at != '\0') {
        skip_spaces(&at);
        gboolean is_late = take_word(&at, "pm") || take_word(&at, "p.m.");
        if ((is_late || take_word(&at, "am") || take_word(&at, "a.m.")) && hour <= 12)
            hour = hour % 12 + (is_late ? 12 : 0);
        skip_spaces(&at);
    }
    stamp->second = hour * 3600 + minute * 60 + second;
    return hour < 24 && minute < 60 && second < 60 && (*at == '\0' || read_offset(at, stamp));
}

static gboolean
read_word(const char **at, DateParts *parts)
{
    const char *start = *at;
    while (g_unichar_isalpha(g_utf8_get_char(*at)))
        *at = g_utf8_next_char(*at);
    if (*at == start)
        return FALSE;
    int month = month_of_word(start, *at - start);
    if (month == 0 || parts->named_month != 0)
        return word_may_stand_in_date(start, *at - start);
    parts->named_month = month;
    parts->after_month = **at;
    return TRUE;
}

/* Reads the time too, which ends it. */
static gboolean
read_parts(const char *at, DateParts *parts, Stamp *stamp)
{
    while (*at != '\0') {
        if (g_ascii_isdigit(*at)) {
            const char *start = at;
            int number = take_number(&at, 4);
            if (*at == ':')
                return read_time(start, stamp);
            if (parts->count == 3 || g_ascii_isdigit(*at))
                return FALSE;
            parts->numbers[parts->count] = number;
            parts->lengths[parts->count] = (int)(at - start);
            parts->after[parts->count++] = *at;
        } else if (strchr(" -/.,'", *at) != NULL) {
            at++;
        } else if (!read_word(&at, parts)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
set_year(const DateParts *parts, int index, Stamp *stamp)
{
    int year = parts->numbers[index];
    stamp->has_short_year = parts->lengths[index] == 2;
    stamp->year = !stamp->has_short_year ? year : year < FIRST_SHORT_YEAR ? 2000 + year : 1900 + year;
    return stamp->year >= 1000;
}

static gboolean
place_named(const DateParts *parts, Stamp *stamp)
{
    stamp->month = parts->named_month;
    stamp->is_month = parts->count == 1;
    /* "Mar-25" is how Excel writes a month, while "Mar 25" is a day of no year. */
    if (stamp->is_month)
        return (parts->lengths[0] == 4 || parts->after_month == '-') && set_year(parts, 0, stamp);
    int year = parts->lengths[0] == 4 ? 0 : 1;
    stamp->day = parts->numbers[1 - year];
    return parts->count == 2 && set_year(parts, year, stamp);
}

static gboolean
place_numbers(const DateParts *parts, Stamp *stamp)
{
    char divider = parts->after[0];
    gboolean year_leads = parts->lengths[0] == 4, is_in_words = (guchar)divider > 127; /* 2025年3月14日 */
    if (parts->count < 2 || !(is_in_words || divider == '-' || divider == '/' || divider == '.'))
        return FALSE;
    stamp->is_month = parts->count == 2;
    if (stamp->is_month) {
        stamp->month = parts->numbers[year_leads];
        return divider != '.' && parts->lengths[year_leads] == 2 && parts->lengths[!year_leads] == 4 &&
               set_year(parts, !year_leads, stamp) && stamp->year >= 1900 && stamp->year < 2100;
    }
    stamp->month = parts->numbers[1];
    stamp->day = parts->numbers[year_leads ? 2 : 0];
    stamp->is_open = !year_leads;
    stamp->is_dotted = divider == '.';
    /* 1.2.10 is a version. */
    gboolean is_version = stamp->is_open && stamp->is_dotted && parts->lengths[2] == 2 &&
                          parts->lengths[0] + parts->lengths[1] < 4;
    return (is_in_words ? year_leads : parts->after[1] == divider) && !is_version && parts->lengths[1] <= 2 &&
           parts->lengths[year_leads ? 2 : 0] <= 2 && set_year(parts, year_leads ? 0 : 2, stamp);
}

static gboolean
is_day(int year, int month, int day)
{
    return month >= 1 && month <= 12 && day >= 1 &&
           day <= g_date_get_days_in_month((GDateMonth)month, (GDateYear)year);
}

gboolean
stamp_read(const char *text, Stamp *stamp)
{
    DateParts parts = { 0 };
    *stamp = (Stamp){ .day = 1 };
    if (strnlen(text, LONGEST_STAMP) == LONGEST_STAMP || strpbrk(text, G_CSET_DIGITS) == NULL ||
        !read_parts(text, &parts, stamp) ||
        !(parts.named_month != 0 ? place_named(&parts, stamp) : place_numbers(&parts, stamp)))
        return FALSE;
    stamp->is_open &= stamp->day != stamp->month;
    stamp->fits_day_first = is_day(stamp->year, stamp->month, stamp->day);
    stamp->fits_month_first =
        stamp->is_open ? is_day(stamp->year, stamp->day, stamp->month) : stamp->fits_day_first;
    return stamp->fits_day_first || stamp->fits_month_first;
}

void
stamp_swap(Stamp *stamp)
{
    int day = stamp->day;
    if (stamp->is_open) {
        stamp->day = stamp->month;
        stamp->month = day;
    }
}

static void
set_day(Stamp *stamp, Day day)
{
    GDate date = day_date(day);
    stamp->year = g_date_get_year(&date);
    stamp->month = g_date_get_month(&date);
    stamp->day = g_date_get_day(&date);
}

gboolean
stamp_of_serial(double serial, gboolean from_1904, Stamp *stamp)
{
    if (!(serial >= 1 && serial <= LAST_SERIAL + (from_1904 ? 0 : 1462.99)))
        return FALSE;
    gint64 seconds = llround(serial * DAY_SECONDS);
    Day days = (Day)(seconds / DAY_SECONDS);
    *stamp =
        (Stamp){ .fits_day_first = TRUE, .fits_month_first = TRUE, .second = (int)(seconds % DAY_SECONDS) };
    set_day(stamp,
            days + (from_1904 ? day_of(1904, 1, 1) : day_of(1899, 12, days < LEAP_DAY_OF_1900 ? 31 : 30)));
    return from_1904 || days != LEAP_DAY_OF_1900;
}

gboolean
stamp_of_digits(double number, Stamp *stamp)
{
    if (!(number >= 19000101 && number <= 21001231) || number != floor(number))
        return FALSE;
    int digits = (int)number;
    *stamp = (Stamp){ digits / 10000, digits / 100 % 100, digits % 100, TRUE, TRUE };
    return is_day(stamp->year, stamp->month, stamp->day);
}

gboolean
stamp_has_time(const Stamp *stamp)
{
    return stamp->second != 0 || *stamp->fraction != '\0' || stamp->has_offset;
}

static char *
put_pair(char *at, int number, char after)
{
    *at++ = (char)('0' + number / 10);
    *at++ = (char)('0' + number % 10);
    *at = after;
    return at + 1;
}

/* Without printf, which would take a fifth of a load's time. */
void
stamp_format(const Stamp *stamp, gboolean with_time, char text[STAMP_TEXT_SIZE])
{
    Stamp shown = *stamp;
    int second = stamp->second - stamp->offset;
    int days = second < 0 ? -1 : second / DAY_SECONDS;
    if (days != 0)
        set_day(&shown, day_add(day_of(stamp->year, stamp->month, stamp->day), UNIT_DAY, days));
    second -= days * DAY_SECONDS;

    put_pair(text, shown.year / 100, '\0');
    char *at = put_pair(put_pair(text + 2, shown.year % 100, '-'), shown.month, '-');
    at = put_pair(at, shown.day, with_time ? ' ' : '\0');
    if (!with_time)
        return;
    at = put_pair(put_pair(at, second / 3600, ':'), second / 60 % 60, ':');
    at = put_pair(at, second % 60, *stamp->fraction != '\0' ? '.' : '\0');
    memcpy(at, stamp->fraction, sizeof stamp->fraction);
}
