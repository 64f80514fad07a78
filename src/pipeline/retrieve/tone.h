/* Complaints and praise. Ranking cannot tell them apart, but a rating can. */
#pragma once

#include "pipeline/intent/wording.h"
#include "semantic/query.h"

typedef enum { TONE_ANY, TONE_COMPLAINT, TONE_PRAISE } Tone;

/* Which of the two a question asks of the texts of `table`. */
Tone tone_asked(const Wording *wording, const Table *table);

/* Its only column of ratings on a scale up to 5 or up to 10; or NULL. */
const Column *tone_rating(const Registry *registry, const Table *table);

/* The test for the rows in that tone, with a sentence for the user. Both live in the context's arena. */
const Formula *tone_condition(QueryContext *context, const Column *rating, Tone tone,
                              const char **assumption);
