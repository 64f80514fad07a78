/* The one reader of numbers, in digits or in words. */
#pragma once

#include "english/utterance.h"

typedef struct {
    const char *text; /* as SQL writes it */
    gboolean is_money;
    gboolean is_percent; /* `text` is then 10 for 10% */
    gboolean is_ordinal;
    int zeros; /* that a word such as "million" added */
} Number;

/* Reads "1,200", "$1.5 million", "twenty five", "10%" or "third". Returns the word after it, or 0. */
guint number_read(const Utterance *utterance, guint at, Number *number);

/* The whole number that it is, or -1. */
int number_as_int(const Number *number);

/* A decimal number with its point moved right by `places`, or left if that is negative. No digit is lost. */
const char *number_times_ten(Arena *arena, const char *text, int places);

/* Appends "two" for 2, which may then follow a figure; from 20 on, digits. Returns `out`. */
GString *number_append_words(GString *out, guint value);
