/* Words that name no whole period, yet may turn on today's date. */
#pragma once

#include "english/utterance.h"

typedef enum {
    TIME_HINT_NONE,
    TIME_HINT_VAGUE,    /* "last payday", or a word that is not English */
    TIME_HINT_TODAY,    /* "overdue", "so far": today itself */
    TIME_HINT_DISTANCE, /* "Monday", "older than 30 days": some way from today */
} TimeHint;

TimeHint time_hint_at(const Utterance *utterance, guint at);

/* A word that time_hint_at() reads as `hint`. */
const char *time_hint_word(TimeHint hint);

/* Whether the wording may turn on today's date. Any that is not ASCII may. */
gboolean dates_may_matter(const Utterance *question);
