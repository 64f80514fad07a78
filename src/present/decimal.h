/* Decimal numbers of any length, so that what is shown or added up loses no digit to a double. */
#pragma once

#include <glib.h>

#define DECIMAL_DIGITS 96

/* Its size is 0.`digits` times ten to the `exponent`. The digits have no zero at either end; 0 has none. */
typedef struct {
    gboolean is_negative;
    int exponent;
    char digits[DECIMAL_DIGITS + 1];
} Decimal;

/* FALSE unless `text` is one number of at most DECIMAL_DIGITS significant digits. Takes NULL. */
gboolean decimal_read(const char *text, Decimal *number);

/* To 15 significant digits, which leaves out a double's noise. FALSE if it is not finite. */
gboolean decimal_of_double(double value, Decimal *number);

double decimal_to_double(const Decimal *number);

/* How many places after the point it needs. */
int decimal_places(const Decimal *number);

/* Halves go away from zero. `places` may be negative. */
Decimal decimal_round(Decimal number, int places);

/* FALSE if the sum has too many digits. */
gboolean decimal_add(Decimal *sum, const Decimal *term);

int decimal_compare(const Decimal *a, const Decimal *b);

/* "-1204.50", with at least `places` after the point. The caller frees it. */
char *decimal_to_text(const Decimal *number, int places);
