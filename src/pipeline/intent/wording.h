/* Takes a question about texts apart: "What do | Spanish customers | say about | the kettle's lid?" */
#pragma once

#include "english/utterance.h"

/* Part of a pattern: the nouns for what people think. */
#define OPINION_WORDS                                                                                        \
    "(?:complaints?|opinions?|feedback|comments?|remarks?|praise|criticisms?|sentiment|gripes?)"

/* The words from `start` up to `end`. */
typedef struct {
    guint start, end;
} WordRange;

typedef struct {
    const Utterance *words;
    gboolean asks;       /* it is worded as a question about what texts say */
    gboolean of_opinion; /* by a word such as "think" or "complaints", which needs no table's name */
    WordRange subject;   /* whose texts, or which: "Spanish customers"; may be empty */
    WordRange matter;    /* what follows; with no such wording, the whole question */
} Wording;

Wording wording_read(const Utterance *question);

/* Whether it asks how many, for an average or the like: only SQL can say. */
gboolean wording_wants_figures(const char *question);
