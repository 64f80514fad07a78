/* How to ask about a Mention of a value that is only a guess. The texts live in the utterance's arena. */
#pragma once

#include "link/mentions.h"

#define GUESS_MAX_OFFERS 4

/* The question, with `value` in place of the guessed words. */
const char *guess_put_in(const Utterance *question, const Mention *guess, const char *value);

/* What to ask: "“Lopez” is part of 3 names in customers. Which do you mean?" */
const char *guess_question(const Utterance *question, const Mention *guess);
