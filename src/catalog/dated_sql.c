#include "catalog/dated_sql.h"

#include "base/array.h"
#include "base/regex.h"
#include "english/periods.h"
#include "english/today.h"
#include "sql/scan/constants.h"

#define DAY_SECONDS 86400
/* A date further than this from all that the words mean was not worked out from them. */
#define NEAR_DAYS 400
#define MOST_SHARING 11 /* periods that may take their year from another */

/* A date as SQL writes it. */
typedef struct {
    Day day;       /* the first of its month or year, if it is no more than that; 0 if it is no date */
    TimeUnit unit; /* UNIT_SECOND for a number such as 20250331, or the seconds since 1970 */
} WrittenDate;

typedef struct {
    const DatedSql *dated;
    const Clock *now;
    Arena *arena;
    List fixed, relative; /* Period: those that the words name */
    TimeHint hint;        /* the strongest of the other words; a relative period counts as TIME_HINT_TODAY */
    gboolean in_doubt;    /* some date cannot be traced to exactly one period */
} DateMover;

static WrittenDate
read_date(const SqlConstant *constant)
{
    static Regex iso = REGEX("\\A(?:19|20)\\d\\d(?:-\\d\\d(?:-\\d\\d(?:[ T].*)?)?)?-?%?\\z");
    static Regex packed = REGEX("\\A(?:19|20)\\d\\d[01]\\d[0-3]\\d\\z");
    static Regex epoch = REGEX("\\A[12]\\d{9}(?:\\d{3})?\\z");
    const char *text = constant->value;
    if (constant->kind > CONSTANT_NUMBER || !g_str_is_ascii(text))
        return (WrittenDate){ 0 };
    gint64 number = g_ascii_strtoll(text, NULL, 10);
    if (regex_matches(&packed, text))
        return (WrittenDate){ day_of((int)(number / 10000), (int)(number / 100 % 100), (int)(number % 100)) };
    if (regex_matches(&epoch, text))
        return (WrittenDate){ DAY_OF_EPOCH + (Day)(number / (strlen(text) > 10 ? 1000 : 1) / DAY_SECONDS) };
    if (!regex_matches(&iso, text))
        return (WrittenDate){ 0 };
    if (strlen(text) >= strlen("2025-03-31"))
        return (WrittenDate){ day_parse(text), UNIT_DAY };
    if (strlen(text) >= strlen("2025-03"))
        return (WrittenDate){ day_of((int)number, (int)g_ascii_strtoll(text + 5, NULL, 10), 1), UNIT_MONTH };
    return (WrittenDate){ day_of((int)number, 1, 1), UNIT_YEAR };
}

gboolean
sql_has_dates(const Dialect *dialect, const char *sql)
{
    g_autoptr(GPtrArray) constants = sql_constants(dialect, sql);
    FOR_EACH (const SqlConstant, constant, constants) {
        if (read_date(constant).day != 0)
            return TRUE;
    }
    return FALSE;
}

/* As period_read(), but "may" by itself is the verb. */
static guint
read_period(const Utterance *words, guint at, const Clock *clock, Period *period)
{
    guint end = period_read(words, at, clock, period);
    return end == at + 1 && g_str_equal(words->words[at].text, "may") ? 0 : end;
}

char *
words_of_time(const char *words)
{
    g_autoptr(Arena) arena = arena_new();
    const Utterance *all = utterance_read(arena, words);
    GString *kept = g_string_new(NULL);
    for (guint at = 0; at < all->count; at++) {
        Period period;
        guint end = read_period(all, at, &(Clock){ 0 }, &period);
        if (end == 0 && time_hint_at(all, at) != TIME_HINT_NONE)
            g_string_append_printf(kept, "%s; ", time_hint_word(time_hint_at(all, at)));
        if (end == 0)
            continue;
        /* "The last month" is not "last month". */
        g_string_append_printf(kept, "%s; ",
                               utterance_excerpt(all, at - utterance_has(all, at - 1, "the"), end));
        at = end - 1;
    }
    return g_string_free(kept, FALSE);
}

static void
add_period(DateMover *mover, const Period *period)
{
    List *periods = period_is_relative(period) ? &mover->relative : &mover->fixed;
    *periods = list_append(mover->arena, *periods, arena_copy(mover->arena, period));
}

/* "June to August 2005" names June 2005 too, and "November to February 2005" the November before. */
static void
add_shared_year(DateMover *mover, Period first, Period last)
{
    Period *yearless = first.kind == PERIOD_FIXED ? &last : &first;
    if (yearless->kind != PERIOD_LATEST || yearless->offset != 0 ||
        (first.kind != PERIOD_FIXED && last.kind != PERIOD_FIXED))
        return;
    Period span;
    gboolean has_span = period_span(first, last, &mover->dated->clock, &span);
    periods_share_year(&first, &last, &mover->dated->clock);
    if (yearless->kind != PERIOD_FIXED)
        return;
    add_period(mover, yearless);
    if (has_span)
        add_period(mover, &span);
}

static void
read_words(DateMover *mover)
{
    const Utterance *words = utterance_read(mover->arena, mover->dated->words);
    List said = { 0 };
    for (guint at = 0; at < words->count; at++) {
        Period period;
        guint end = read_period(words, at, &mover->dated->clock, &period);
        if (end == 0) {
            mover->hint = MAX(mover->hint, time_hint_at(words, at));
            continue;
        }
        add_period(mover, &period);
        for (guint i = said.len - MIN(said.len, MOST_SHARING); i < said.len; i++)
            add_shared_year(mover, *(const Period *)said.pdata[i], period);
        said = list_append(mover->arena, said, arena_copy(mover->arena, &period));
        at = end - 1;
    }
    if (mover->relative.len > 0)
        mover->hint = MAX(mover->hint, TIME_HINT_TODAY);
}

/* The dates by which SQL may bound a period: the day before it, its first, its last, and the day after. */
enum { EDGE_BEFORE, EDGE_FIRST, EDGE_LAST, EDGE_AFTER, EDGE_SECOND /* its second day */, EDGE_COUNT };

/* 0 if the period cannot be bounded by whole `unit`s. */
static Day
edge_of(const Period *period, const Clock *clock, int edge, TimeUnit unit)
{
    DayRange days = period_days(period, clock);
    unit = MAX(unit, UNIT_DAY);
    if (day_start_of(days.from, unit) != days.from || day_start_of(days.until, unit) != days.until)
        return 0;
    /* "The last 30 days" may or may not count today as one of them. */
    if (edge == EDGE_SECOND)
        return period->kind == PERIOD_ROLLING && unit == UNIT_DAY ? days.from + 1 : 0;
    return day_add(edge <= EDGE_FIRST ? days.from : days.until, unit,
                   edge == EDGE_BEFORE || edge == EDGE_LAST ? -1 : 0);
}

static gboolean
is_named_outright(const DateMover *mover, WrittenDate date)
{
    FOR_EACH (const Period, period, &mover->fixed) {
        if (date.unit > UNIT_DAY && date.day == day_start_of(period->start, date.unit))
            return TRUE;
        for (int edge = 0; edge < EDGE_COUNT; edge++) {
            if (edge_of(period, &mover->dated->clock, edge, date.unit) == date.day)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
may_be_worked_out(const DateMover *mover, WrittenDate date)
{
    const Clock *then = &mover->dated->clock;
    if (date.day == 0 || then->today == 0 || mover->hint == TIME_HINT_DISTANCE)
        return date.day != 0;
    DayRange all = { then->today, then->today };
    FOR_EACH (const Period, period, &mover->relative) {
        DayRange days = period_days(period, then);
        all = (DayRange){ MIN(all.from, days.from), MAX(all.until, days.until) };
    }
    return date.day + NEAR_DAYS >= day_start_of(all.from, MAX(date.unit, UNIT_DAY)) &&
           date.day <= all.until + NEAR_DAYS;
}

static gboolean
goes_stale(const DateMover *mover)
{
    if (mover->hint == TIME_HINT_NONE)
        return FALSE;
    g_autoptr(GPtrArray) constants = sql_constants(mover->dated->dialect, mover->dated->sql);
    FOR_EACH (const SqlConstant, constant, constants) {
        WrittenDate date = read_date(constant);
        if (may_be_worked_out(mover, date) && !is_named_outright(mover, date))
            return TRUE;
    }
    return FALSE;
}

gboolean
dated_sql_goes_stale(const DatedSql *dated)
{
    if (!sql_has_dates(dated->dialect, dated->sql))
        return FALSE;
    g_autoptr(Arena) arena = arena_new();
    DateMover mover = { dated, .arena = arena };
    read_words(&mover);
    return goes_stale(&mover);
}

/* What `date` is now, if it is an edge of one of the periods; else 0. Sets `in_doubt` if edges disagree. */
static Day
move_with(DateMover *mover, List periods, WrittenDate date)
{
    Day moved = 0;
    FOR_EACH (const Period, period, &periods) {
        for (int edge = 0; edge < EDGE_COUNT; edge++) {
            if (edge_of(period, &mover->dated->clock, edge, date.unit) != date.day)
                continue;
            Day day = edge_of(period, mover->now, edge, date.unit);
            mover->in_doubt |= day == 0 || (moved != 0 && day != moved);
            moved = day;
        }
    }
    return moved;
}

static char *
move_constant(const SqlConstant *constant, gpointer data)
{
    static const Period today = { PERIOD_CALENDAR, .unit = UNIT_DAY, .count = 1 };
    DateMover *mover = data;
    WrittenDate date = read_date(constant);
    if (!may_be_worked_out(mover, date))
        return NULL;
    gboolean is_fixed = is_named_outright(mover, date);
    Day moved = move_with(mover, mover->relative, date);
    if (moved == 0 && !is_fixed)
        moved = move_with(mover, list_append(mover->arena, (List){ 0 }, &today), date);
    mover->in_doubt |= is_fixed == (moved != 0) || (moved != 0 && date.unit < UNIT_DAY);
    if (moved == 0 || mover->in_doubt)
        return NULL;

    char text[DAY_TEXT_SIZE];
    gsize length = strlen(date.unit == UNIT_DAY     ? "2025-03-31"
                          : date.unit == UNIT_MONTH ? "2025-03"
                                                    : "2025");
    return g_strdup_printf("%.*s%s", (int)length, day_format(moved, text), constant->value + length);
}

char *
dated_sql_move(const DatedSql *dated, const Clock *now)
{
    g_autoptr(Arena) arena = arena_new();
    DateMover mover = { dated, now, arena };
    read_words(&mover);
    if (now->today == dated->clock.today || !goes_stale(&mover))
        return g_strdup(dated->sql);
    /* With other words, a date that is today or a period's edge may be so by chance. */
    if (dated->clock.today == 0 || mover.hint != TIME_HINT_TODAY)
        return NULL;
    g_autofree char *sql = sql_change_constants(dated->dialect, dated->sql, move_constant, &mover);
    return mover.in_doubt ? NULL : g_steal_pointer(&sql);
}
