/* Numbers as people write them: 1,250.50, 1.250,50 €, (80), 12.5%, 3 kg. */
#pragma once

#include "sheets/row.h"

/* Indexes for what depends on the decimal mark. */
enum { BY_POINT, BY_COMMA, BY_EITHER };

typedef enum { SIGN_NONE, SIGN_MONEY, SIGN_PERCENT, SIGN_UNIT } FigureSign;

typedef struct {
    double value[BY_EITHER]; /* NAN under a mark that does not fit */
    int decimals[BY_EITHER];
    FigureSign sign;
    const char *unit; /* a currency's code, or "kr", "kg" and the like; or NULL. Never freed. */
    gboolean is_code; /* as a number it would lose something: 007, +34600123456, or 16 digits */
    gboolean is_bare; /* nothing but digits and a mark, with perhaps a minus before them */
} Figure;

gboolean figure_read(SheetCell cell, Figure *figure);

/* What "€", "USD", "%" or "kg" beside a number means. Sets `unit` as in a Figure. */
FigureSign figure_sign(const char *text, const char **unit);
