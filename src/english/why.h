/* Reads a question that asks why a figure changed. It knows no source, so the figure is left as words. */
#pragma once

#include "base/calendar.h"
#include "english/utterance.h"

typedef enum { DIRECTION_DOWN = -1, DIRECTION_ANY, DIRECTION_UP } Direction;

/* For "Why did sales drop in June against May? Was it one customer?": */
typedef struct {
    Direction direction;      /* down: what the question takes to have happened */
    const Utterance *figure;  /* "sales in June". It may have no words, as in "why?" */
    const Utterance *suspect; /* "one customer"; or NULL */
    gboolean has_period;      /* `figure` names one */
    gboolean names_change;    /* else it only follows up an answer: "why?", "what happened in June?" */
    Period baseline;          /* May; or PERIOD_NONE */
    int years_back;           /* in its place, 1 for "on last year" and "YoY" */
    TimeUnit unit;            /* of "MoM" or "than the week before"; a month if nothing says */
} WhyWording;

/* NULL for any other question. It lives in the question's arena, and its words keep their places in the text.
 */
const WhyWording *why_wording_read(const Utterance *question, const Clock *clock);

/* Its figure, followed by "last month" or whatever its `unit` is. */
const Utterance *why_figure_of_late(const WhyWording *wording);
