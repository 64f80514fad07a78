/* What a result's column is, going by its heading and its values. Sentences and charts share these rules. */
#pragma once

#include <glib.h>

typedef enum {
    NUMBERS_AMOUNTS,
    NUMBERS_YEARS,
    NUMBERS_CYCLE, /* months, hours and the like */
    NUMBERS_KEYS,
} NumberUse;

typedef struct {
    double low, high;
    gboolean whole; /* no value has a fraction */
    gboolean leads; /* it is the first of several columns */
} Numbers;

NumberUse heading_number_use(const char *heading, Numbers numbers);

/* Whether two headings are a person's first and last name. */
gboolean headings_name_person(const char *first, const char *last);

/* "customer id" for "CustomerId". The caller frees it. */
char *heading_in_words(const char *heading);
