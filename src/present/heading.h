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

/* "Customer ID" for "CustomerId", and "Average total" for "AVG(o.total)". The caller frees it. */
char *heading_for_people(const char *heading);

/* Whether it is an id's, as "customer_id" is. */
gboolean heading_names_key(const char *heading);

/* Whether its numbers are keys, codes or places on a map, whatever they are. */
gboolean heading_names_no_amount(const char *heading);

/* Whether it is that of a row's name, as "title" and "company_name" are. */
gboolean heading_names_row(const char *heading);
