/* The words in dates. Each function takes `length` bytes of a word, in any ASCII case. */
#pragma once

#include <glib.h>

/* From 1; or 0. It knows English, German, French, Spanish, Italian, Portuguese and Dutch, and short forms. */
int month_of_word(const char *word, gsize length);

/* Whether it adds nothing to a date, as a weekday and the "th" of "14th" do. */
gboolean word_may_stand_in_date(const char *word, gsize length);
