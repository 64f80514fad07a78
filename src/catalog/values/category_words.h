/* The words by which categories.c knows a category: in a column's name, and in its values. Thread-safe. */
#pragma once

#include <glib.h>

/* From the weakest evidence to the strongest. */
typedef enum {
    NAME_SAYS_NOTHING,
    NAME_MAY_BE_CATEGORY, /* "source" may hold channels or people; "Kind" is German for a child */
    NAME_OF_CATEGORY,     /* "order_status", "tipo_de_pago" */
    NAME_OF_PLACE,        /* "billing_country" */
} CategoryName;

/* Goes by the name's head noun, so "country_manager" and "head_of_department" say nothing. */
CategoryName category_name_read(const char *name);

/* Whether it is only a word such as "name", "label" or "code", which takes its meaning from its table. */
gboolean category_name_is_generic(const char *name);

/*
 * Whether a folded word, or a country's folded name, often stands in categories and seldom in people's names.
 */
gboolean category_word_is_known(const char *word);

/* Whether a folded word is known, or is at least an ordinary English word that is seldom a name. */
gboolean category_word_is_ordinary(const char *word);
