/* The English that the planner knows, beside the names of a source. */
#pragma once

#include "planner/item.h"

/* What a keyword such as "cheapest" is about, where that is no list of words in a column's name. */
#define ABOUT_DURATION "<duration>"

typedef struct {
    ItemKind kind;
    int argument;
    const char *phrases; /* parted by "|" */
    int cost;
    const char *about; /* words such as "price|cost": it needs a column that is called so. "" is the time */
    gboolean descending;
    TimeUnit unit;
    int count;
} Keyword;

/* It ends with an empty row. */
extern const Keyword keyword_table[];

/* The Keywords of a folded phrase. NULL unless it is a keyword or the start of one. Thread-safe. */
const GPtrArray *keywords_of(const char *phrase);

/* The only keyword of one word that `word` is one slip of the hand from; or NULL. */
const char *keyword_correct(const char *word);
