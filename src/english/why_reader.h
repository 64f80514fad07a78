/* What the parts of why_wording_read() share. In their lists, "|" parts the phrases. */
#pragma once

#include "english/why.h"

#define WHY_MAX_WORDS 80

typedef struct {
    const Utterance *question;
    const Clock *clock;
    guint end;                   /* of the words before the suspect's */
    gboolean has_names;          /* capitals mark them, as they do not in a shout or in a title */
    guint8 taken[WHY_MAX_WORDS]; /* it is no part of the figure */
    WhyWording wording;
} WhyReader;

extern const char why_degrees[];
extern const char why_before_baseline[];

/* The word after the longest of the phrases that starts at `at`; or 0. */
guint why_phrase_end(const Utterance *question, guint at, const char *phrases);

/* Whether a clause, or the question, ends there. */
gboolean why_is_stop(const Utterance *question, guint at);

/* The word after the period that starts at `at` and is not taken; or 0. */
guint why_period_end(const WhyReader *reader, guint at, Period *period);
guint why_count_periods(const WhyReader *reader);

void why_take(WhyReader *reader, guint start, guint end);
void why_note_change(WhyReader *reader, Direction direction);

/* FALSE if it tells of both a rise and a fall, which are then of two figures. */
gboolean why_take_change(WhyReader *reader);

void why_take_baseline(WhyReader *reader);
