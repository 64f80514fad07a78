/* The one reader of periods, and the words that name one. docs/asking.md says how they are read. */
#pragma once

#include "base/calendar.h"
#include "english/utterance.h"

#define PERIOD_RECENT_DAYS 30

/*
 * Reads the longest stretch of time that starts at word `at`, such as "last month", "Q3 FY25" or "2025".
 * Returns the word after it, or 0. The clock only says when the fiscal year starts.
 */
guint period_read(const Utterance *utterance, guint at, const Clock *clock, Period *period);

/* Reads "since", "after", "before", "until" and their like. Returns the word after it, or 0. */
guint period_read_side(const Utterance *utterance, guint at, PeriodSide *side);

/* Reads "day", "weeks", "qtr" and so on. */
gboolean time_unit_read(const Utterance *utterance, guint at, TimeUnit *unit);

/* Gives a period with no year the year of the other: "June" in "May 2005 but not June". */
void periods_share_year(Period *a, Period *b, const Clock *clock);

/* Whether it is counted from today, as "last month" is and "March" is not. */
gboolean period_moves_daily(const Period *period);

/* From the start of one to the end of the other. FALSE if the first is the later. */
gboolean period_span(Period first, Period last, const Clock *clock, Period *span);

/*
 * Reads a whole text, which may also have a side or be a span: "since March", "2024 to 2025". FALSE for a
 * span whose ends move apart, such as "March 2025 to last month", since a Period would fix them.
 */
gboolean period_parse(const char *text, const Clock *clock, Period *period);

/* Whether any words of the message name a period that depends on today. */
gboolean utterance_speaks_of_now(const Utterance *utterance);

/* "last month", "March 2025", "since 2024". period_parse() reads it back. The caller frees it. */
char *period_in_words(const Period *period);
