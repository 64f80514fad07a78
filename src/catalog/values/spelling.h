/*
 * Signatures that texts spelt nearly alike tend to share. A long text's are MinHash bands over its trigrams.
 * One typo spoils most trigrams of a short text, so its signatures are itself less one letter.
 */
#pragma once

#include "catalog/values/values.h"

#define SPELLING_MAX_SIGNATURES 32

typedef struct {
    gunichar characters[VALUE_MAX_CHARS]; /* without spaces and punctuation */
    guint length;
    guint letters;  /* those of them that are not part of a number */
    guint32 digits; /* a hash of the others: "A-113" is no typo of "A-118" */
    guint32 sketch; /* its length and which letters it has, to rule most texts out unread */
} Spelling;

void spelling_init(Spelling *spelling, const char *folded);

/* Fill `signatures` and return their number: those to file a text under, and those to look for it under. */
guint spelling_stored_signatures(const Spelling *spelling, guint32 *signatures);
guint spelling_sought_signatures(const Spelling *spelling, guint32 *signatures);

/* What spelling_stored_signatures() would return. */
guint spelling_stored_count(const Spelling *spelling);

/* FALSE if spelling_score() would be 0 for the text with this sketch. */
gboolean spelling_may_match(const Spelling *sought, guint32 sketch);

/* As ValueMatch.score, or 0 if the texts are too far apart. */
double spelling_score(const Spelling *sought, const char *folded);
