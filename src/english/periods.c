#include "english/periods.h"

#include "base/text.h"
#include "english/numbers.h"

#define FIRST_YEAR 1000
#define LAST_YEAR 2200
#define FIRST_SHORT_YEAR 70 /* the first that is of the last century */
#define MAX_UNITS 999

typedef struct {
    const Utterance *utterance;
    guint at;
    const Clock *clock;
} PeriodReader;

static gboolean
take(PeriodReader *reader, const char *words)
{
    gboolean found = utterance_has(reader->utterance, reader->at, words);
    reader->at += found;
    return found;
}

/* The place, from 1, of the first list that has the word; or 0. */
static int
take_listed(PeriodReader *reader, const char *const *lists)
{
    for (int i = 0; lists[i] != NULL; i++) {
        if (take(reader, lists[i]))
            return i + 1;
    }
    return 0;
}

/* 0 if there is none in that range. */
static int
take_number(PeriodReader *reader, int least, int most, gboolean may_be_ordinal)
{
    Number number;
    guint end = number_read(reader->utterance, reader->at, &number);
    int value = end != 0 && (may_be_ordinal || !number.is_ordinal) ? number_as_int(&number) : 0;
    if (value < least || value > most)
        return 0;
    reader->at = end;
    return value;
}

/* "2,025" and "2k" are amounts. */
static int
take_year(PeriodReader *reader)
{
    gboolean is_plain =
        reader->at < reader->utterance->count && strlen(reader->utterance->words[reader->at].text) == 4;
    return is_plain && reader->utterance->words[reader->at].kind == WORD_NUMBER
               ? take_number(reader, FIRST_YEAR, LAST_YEAR, FALSE)
               : 0;
}

static int
year_in_full(int year)
{
    return year + (year < FIRST_SHORT_YEAR ? 2000 : year < 100 ? 1900 : 0);
}

/* After a month or a quarter, "97" can be no day. */
static int
take_short_year(PeriodReader *reader)
{
    int year = strlen(utterance_word(reader->utterance, reader->at)) == 2 &&
                       !reader->utterance->words[reader->at].is_money &&
                       !utterance_has(reader->utterance, reader->at + 1, "%|percent")
                   ? take_number(reader, FIRST_SHORT_YEAR, 99, FALSE)
                   : 0;
    return year != 0 ? year_in_full(year) : 0;
}

gboolean
time_unit_read(const Utterance *utterance, guint at, TimeUnit *unit)
{
    static const char *const names[] = { "second|seconds|sec|secs",
                                         "minute|minutes|mins",
                                         "hour|hours|hr|hrs",
                                         "day|days",
                                         "week|weeks|wk|wks",
                                         "month|months|mo|mos|mth|mths",
                                         "quarter|quarters|qtr|qtrs",
                                         "year|years|yr|yrs",
                                         NULL };
    int place = take_listed(&(PeriodReader){ utterance, at }, names);
    /* "Min" is short for the minimum too. */
    place = place == 0 && at > 0 && utterance_has(utterance, at, "min") &&
                    utterance->words[at - 1].kind == WORD_NUMBER
                ? UNIT_MINUTE + 1
                : place;
    *unit = MAX(place - 1, 0);
    return place > 0;
}

static gboolean
take_unit(PeriodReader *reader, Period *period)
{
    period->fiscal = take(reader, "fiscal|financial");
    if (take(reader, "fy")) {
        *period = (Period){ period->kind, .unit = UNIT_YEAR, .count = period->count, .fiscal = TRUE };
        return TRUE;
    }
    gboolean found = time_unit_read(reader->utterance, reader->at, &period->unit) && period->unit >= UNIT_DAY;
    reader->at += found;
    return found;
}

static Period
fixed(Day start, TimeUnit unit, int count)
{
    return (Period){ start != 0 ? PERIOD_FIXED : PERIOD_NONE, .unit = unit, .count = count, .start = start };
}

/* A fiscal year is named after the year in which it ends. Returns its first day, or 0. */
static Day
take_fiscal_year(PeriodReader *reader)
{
    PeriodReader ahead = *reader;
    const char *word = utterance_word(reader->utterance, reader->at);
    int year = 0;
    if (g_str_has_prefix(word, "fy") && (strlen(word) == 4 || strlen(word) == 6) &&
        text_is_number(word + 2)) {
        year = (int)g_ascii_strtoll(word + 2, NULL, 10);
        ahead.at++;
    } else if (take(&ahead, "fy|fiscal|financial")) {
        take(&ahead, "year");
        year = take_number(&ahead, 1, LAST_YEAR, FALSE);
    }
    if (year <= 0)
        return 0;
    *reader = ahead;
    int start = MAX(reader->clock->fiscal_start, 1);
    return day_of(year_in_full(year) - (start > 1), start, 1);
}

/* Reads the year of a stretch that starts in `month` of it. With none, it is the latest that has begun. */
static gboolean
place_in_year(PeriodReader *reader, int month, int day, TimeUnit unit, int count, Period *period)
{
    *period = (Period){ PERIOD_LATEST, .unit = unit, .count = count, .month = month, .day = day };
    PeriodReader ahead = *reader;
    take(&ahead, ",|of|in");
    Day fiscal = day == 0 && unit == UNIT_QUARTER ? take_fiscal_year(&ahead) : 0;
    int year = fiscal == 0 ? take_year(&ahead) : 0;
    year = year == 0 && fiscal == 0 && ahead.at == reader->at ? take_short_year(&ahead) : year;
    static const char *const sides[] = { "last", "this", "next", NULL };
    int side = fiscal == 0 && year == 0 ? take_listed(&ahead, sides) : 0;
    if (fiscal != 0 || year != 0) {
        *period =
            fixed(fiscal != 0 ? day_add(fiscal, UNIT_MONTH, month - 1) : day_of(year, month, MAX(day, 1)),
                  unit, count);
        *reader = ahead;
    } else if (side != 0 && take(&ahead, "year")) {
        period->kind = PERIOD_YEARLY;
        period->offset = side - 2;
        *reader = ahead;
    }
    return period->kind != PERIOD_NONE && day_of(2000, month, MAX(day, 1)) != 0;
}

static int
take_month(PeriodReader *reader)
{
    static const char *const months[] = { "january|jan", "february|feb", "march|mar",
                                          "april|apr",   "may",          "june|jun",
                                          "july|jul",    "august|aug",   "september|sep|sept",
                                          "october|oct", "november|nov", "december|dec",
                                          NULL };
    return take_listed(reader, months);
}

/* "17" or "17-23". Returns the first, and sets how many they are. */
static int
take_days(PeriodReader *reader, int *count)
{
    int first = take_number(reader, 1, 31, TRUE);
    PeriodReader ahead = *reader;
    int last = first != 0 && take(&ahead, "-|to|thru|through") ? take_number(&ahead, first + 1, 31, TRUE) : 0;
    *count = last != 0 ? last - first + 1 : 1;
    *reader = last != 0 ? ahead : *reader;
    return first;
}

static gboolean
read_month(PeriodReader *reader, Period *period)
{
    int count = 1;
    int day = take_days(reader, &count);
    if (day != 0)
        take(reader, "of");
    int month = take_month(reader);
    /* Nothing is "in" one day, so "in Mar-25" is a month, as a spreadsheet writes it. */
    const char *year =
        utterance_word(reader->utterance, reader->at + utterance_has(reader->utterance, reader->at, "-"));
    if (month != 0 && day == 0 && utterance_has(reader->utterance, reader->at - 2, "in|during") &&
        strlen(year) == 2 && text_is_number(year)) {
        reader->at += 1 + utterance_has(reader->utterance, reader->at, "-");
        *period = (Period){ PERIOD_FIXED, .unit = UNIT_MONTH, .count = 1,
                            .start = day_of(year_in_full((int)g_ascii_strtoll(year, NULL, 10)), month, 1) };
        return TRUE;
    }
    if (month != 0 && day == 0)
        day = take_days(reader, &count);
    return month != 0 && place_in_year(reader, month, day, day != 0 ? UNIT_DAY : UNIT_MONTH, count, period);
}

/* "Last December" is the latest one that has ended. */
static gboolean
read_last_month(PeriodReader *reader, Period *period)
{
    gboolean is_last = take(reader, "last");
    int month = is_last || take(reader, "this") ? take_month(reader) : 0;
    *period = (Period){ is_last ? PERIOD_LATEST : PERIOD_YEARLY, .unit = UNIT_MONTH, .count = 1,
                        .offset = -is_last, .month = month };
    return month != 0;
}

static gboolean
read_quarter(PeriodReader *reader, Period *period)
{
    static const char *const quarters[] = { "q1", "q2", "q3", "q4", "h1", "h2", NULL };
    Day fiscal = take_fiscal_year(reader);
    int year = fiscal == 0 ? take_year(reader) : 0;
    int place = take_listed(reader, quarters);
    if (place == 0) {
        Number number;
        guint end = number_read(reader->utterance, reader->at, &number);
        place = end != 0 && number.is_ordinal ? number_as_int(&number) : 0;
        reader->at = end;
        place = place <= 4 && take(reader, "quarter|qtr")         ? place
                : place > 0 && place <= 2 && take(reader, "half") ? place + 4
                                                                  : 0;
    }
    if (place <= 0)
        return FALSE;
    int month = place <= 4 ? 3 * place - 2 : 6 * (place - 4) - 5;
    int count = place <= 4 ? 1 : 2;
    if (fiscal == 0 && year == 0)
        return place_in_year(reader, month, 0, UNIT_QUARTER, count, period);
    *period =
        fixed(day_add(fiscal != 0 ? fiscal : day_of(year, 1, 1), UNIT_MONTH, month - 1), UNIT_QUARTER, count);
    return TRUE;
}

/* Where the day and the month could be each other, as in 03/04/2025, it is not read. */
static gboolean
read_date(PeriodReader *reader, Period *period)
{
    const Word *word = &reader->utterance->words[reader->at++];
    if (word->kind != WORD_DATE &&
        (word->kind != WORD_QUOTED || strspn(word->text, "0123456789-/") != strlen(word->text)))
        return FALSE;
    int parts[3] = { 0 };
    g_auto(GStrv) texts = g_strsplit_set(word->text, "-/.", 4);
    for (guint i = 0; i < MIN(g_strv_length(texts), 3); i++)
        parts[i] = (int)MIN(g_ascii_strtoull(texts[i], NULL, 10), G_MAXINT);
    if (parts[0] >= FIRST_YEAR)
        *period =
            fixed(day_of(parts[0], parts[1], MAX(parts[2], 1)), parts[2] != 0 ? UNIT_DAY : UNIT_MONTH, 1);
    else if (parts[2] >= FIRST_YEAR && (parts[0] > 12 || parts[1] > 12 || parts[0] == parts[1]))
        *period = fixed(day_of(parts[2], MIN(parts[0], parts[1]), MAX(parts[0], parts[1])), UNIT_DAY, 1);
    return period->kind != PERIOD_NONE;
}

static gboolean
read_year(PeriodReader *reader, Period *period)
{
    Day fiscal = take_fiscal_year(reader);
    if (fiscal != 0) {
        *period = period_of_days((DayRange){ fiscal, day_add(fiscal, UNIT_YEAR, 1) });
        return TRUE;
    }
    take(reader, "calendar");
    take(reader, "year");
    const char *word = utterance_word(reader->utterance, reader->at);
    gboolean is_decade = strlen(word) == 5 && g_str_has_suffix(word, "0s") && strspn(word, "0123456789") == 4;
    reader->at += is_decade;
    *period = fixed(day_of(is_decade ? (int)g_ascii_strtoll(word, NULL, 10) : take_year(reader), 1, 1),
                    UNIT_YEAR, is_decade ? 10 : 1);
    return period->kind != PERIOD_NONE;
}

static gboolean
read_named_day(PeriodReader *reader, Period *period)
{
    static const char *const days[] = { "yesterday", "today", "tomorrow", NULL };
    int place = take_listed(reader, days);
    *period = (Period){ PERIOD_CALENDAR, .unit = UNIT_DAY, .count = 1, .offset = place - 2 };
    if (place == 0 && take(reader, "recent|recently|lately"))
        *period = (Period){ PERIOD_ROLLING, .unit = UNIT_DAY, .count = 1, .offset = -PERIOD_RECENT_DAYS };
    return place != 0 || period->kind == PERIOD_ROLLING;
}

static gboolean
take_to_date(PeriodReader *reader)
{
    PeriodReader ahead = *reader;
    gboolean found =
        (take(&ahead, "to") && take(&ahead, "date")) || (take(&ahead, "so") && take(&ahead, "far"));
    *reader = found ? ahead : *reader;
    return found;
}

static gboolean
read_to_date(PeriodReader *reader, Period *period)
{
    static const char *const short_forms[] = { "wtd", "mtd", "qtd", "ytd", "fytd", NULL };
    *period = (Period){ PERIOD_CALENDAR, .count = 1 };
    int place = take_listed(reader, short_forms);
    if (place != 0)
        *period = (Period){ PERIOD_CALENDAR, .unit = MIN(UNIT_DAY + place, UNIT_YEAR), .count = 1,
                            .fiscal = place == 5 };
    else if (!take_unit(reader, period) || !take_to_date(reader))
        return FALSE;
    period->to_date = TRUE;
    return TRUE;
}

static gboolean
read_ago(PeriodReader *reader, Period *period)
{
    int count = take(reader, "a") ? 1 : take_number(reader, 1, MAX_UNITS, FALSE);
    *period = (Period){ PERIOD_CALENDAR, .count = 1 };
    if (!take_unit(reader, period))
        return FALSE;
    period->offset = count != 0 ? -count : -2;
    return count != 0 ? take(reader, "ago")
                      : take(reader, "before") && take(reader, "last") &&
                            !time_unit_read(reader->utterance, reader->at, &(TimeUnit){ 0 });
}

/* "Last month" and "the last 3 full months" are the calendar's; "the last month" and "last 3 months" end
 * today. */
static gboolean
read_relative(PeriodReader *reader, Period *period)
{
    static const char *const sides[] = { "last|previous|prior|past|trailing|preceding", "this|current",
                                         "next|coming", NULL };
    gboolean is_rolling = utterance_has(reader->utterance, reader->at, "past|trailing") ||
                          (utterance_has(reader->utterance, reader->at, "last") &&
                           utterance_has(reader->utterance, reader->at - 1, "the"));
    int side = take_listed(reader, sides) - 2;
    int count = side == -1 || side == 1 ? take_number(reader, 1, MAX_UNITS, FALSE) : 0;
    gboolean is_whole = take(reader, "full|complete|completed|whole|closed");
    is_whole |= take(reader, "calendar");
    *period = (Period){ PERIOD_CALENDAR, .count = MAX(count, 1) };
    if (side < -1 || !take_unit(reader, period) || (period->unit == UNIT_DAY && count == 0 && !is_whole))
        return FALSE;
    period->offset = side < 0 ? -period->count : side;
    if (!is_whole && !period->fiscal && (count > 0 || (is_rolling && period->unit != UNIT_QUARTER)))
        *period =
            (Period){ PERIOD_ROLLING, .unit = period->unit, .count = 1, .offset = side * period->count };
    else
        period->to_date = take_to_date(reader) || (period->unit == UNIT_YEAR && take(reader, "ytd"));
    return TRUE;
}

guint
period_read(const Utterance *utterance, guint at, const Clock *clock, Period *period)
{
    static gboolean (*const readers[])(PeriodReader *, Period *) = {
        read_date,    read_month, read_quarter,   read_year,       read_relative,
        read_to_date, read_ago,   read_named_day, read_last_month,
    };
    guint end = 0;
    for (gsize i = 0; at < utterance->count && i < G_N_ELEMENTS(readers); i++) {
        PeriodReader reader = { utterance, at, clock };
        Period found = { 0 };
        if (readers[i](&reader, &found) && reader.at > end) {
            *period = found;
            end = reader.at;
        }
    }
    return end;
}

guint
period_read_side(const Utterance *utterance, guint at, PeriodSide *side)
{
    static const char *const sides[] = { "since|starting|beginning", "after", "before",
                                         "until|till|through|thru", NULL };
    PeriodReader reader = { utterance, at };
    *side = take_listed(&reader, sides);
    if (*side == SIDE_WITHIN && take(&reader, "prior|up"))
        *side = !take(&reader, "to|until")           ? SIDE_WITHIN
                : utterance_has(utterance, at, "up") ? SIDE_UNTIL
                                                     : SIDE_BEFORE;
    if (utterance_has(utterance, at, "as") && utterance_has(utterance, at + 1, "of|at")) {
        *side = SIDE_UNTIL;
        reader.at = at + 2;
    }
    gboolean needs_end = *side == SIDE_WITHIN && reader.at == at && take(&reader, "by|from");
    if (*side == SIDE_SINCE)
        take(&reader, "from|in|on");

    PeriodReader ahead = reader;
    take(&ahead, "the");
    static const char *const ends[] = { "start|beginning", "end", NULL };
    int end = take_listed(&ahead, ends);
    if (end == 0 && needs_end && utterance_has(utterance, at, "by") && at + 1 < utterance->count &&
        !utterance_has(utterance, at + 1, "this|last|next|year|fiscal|financial|quarter|month|week|day"))
        *side = SIDE_UNTIL;
    if (end == 0 || !take(&ahead, "of"))
        return *side != SIDE_WITHIN ? reader.at : 0;
    gboolean looks_ahead =
        needs_end ? utterance_has(utterance, at, "from") : *side == SIDE_SINCE || *side == SIDE_AFTER;
    if (*side == SIDE_WITHIN && !needs_end)
        return 0;
    *side = looks_ahead ? (end == 1 ? SIDE_SINCE : SIDE_AFTER) : end == 1 ? SIDE_BEFORE : SIDE_UNTIL;
    return ahead.at;
}

/* Whether one Period can follow both ends as the days pass. */
static gboolean
span_can_move(const Period *first, const Period *last, const Period *span)
{
    if (!period_moves_daily(first) && !period_moves_daily(last))
        return TRUE;
    if (last->kind != PERIOD_CALENDAR)
        return FALSE;
    if (span->side == SIDE_SINCE)
        return last->offset == 0 && (last->unit == UNIT_DAY || last->to_date);
    return first->kind == PERIOD_CALENDAR && first->unit == last->unit && first->fiscal == last->fiscal &&
           first->to_date == last->to_date;
}

gboolean
period_parse(const char *text, const Clock *clock, Period *period)
{
    g_autoptr(Arena) arena = arena_new();
    const Utterance *utterance = utterance_read(arena, text);
    PeriodSide side = SIDE_WITHIN;
    PeriodReader reader = { utterance, period_read_side(utterance, 0, &side), clock };
    side = reader.at > 0 ? side : SIDE_WITHIN;
    take(&reader, "in|on|from|between|during");
    take(&reader, "the");
    if ((reader.at = period_read(utterance, reader.at, clock, period)) == 0)
        return FALSE;
    Period first = *period;
    Period last;
    if (take(&reader, "to|and|-|through|thru|until") &&
        ((reader.at = period_read(utterance, reader.at, clock, &last)) == 0 ||
         !period_span(first, last, clock, period) || !span_can_move(&first, &last, period)))
        return FALSE;
    period->side = side != SIDE_WITHIN ? side : period->side;
    return reader.at == utterance->count;
}

gboolean
utterance_speaks_of_now(const Utterance *utterance)
{
    const Clock clock = { day_of(2000, 1, 1) };
    for (guint at = 0; at < utterance->count; at++) {
        Period period;
        guint end = period_read(utterance, at, &clock, &period);
        if (end != 0 && period_is_relative(&period))
            return TRUE;
        at = end != 0 ? end - 1 : at;
    }
    return FALSE;
}
