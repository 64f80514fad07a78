/* All the English that the planner knows. Lists of words and phrases are folded, and divided by "|". */
#pragma once

#include "planner/span.h"

/* As `about`: the columns that hold times; the tables of people; those of single sales; what sales come to.
 */
#define ABOUT_TIME "@time"
#define ABOUT_PEOPLE "@people"
#define ABOUT_SALES "@sales"
#define ABOUT_TAKINGS "@takings"

typedef struct {
    SpanKind kind;
    int argument;
    const char *phrases;
    const char *about; /* it needs a column whose name has one of these words; or NULL */
    int cost;
} Keyword;

/* The Keywords that a folded phrase is, or NULL. Empty if it only begins longer ones. */
const GPtrArray *english_keywords(const char *phrase);

/* Other words, as char *, that a name may use for this singular noun or this verb; or NULL. */
const GPtrArray *english_synonyms(const char *word);

/* Other ways, as char *, in which a folded phrase may be stored: "spanish" as "spain". Or NULL. */
const GPtrArray *english_aliases(const char *phrase);

/* The value of "seven", or -1. */
int english_number(const char *word);

typedef enum {
    WORDS_SILENT,          /* in a name, they need not be said: "of", "at" */
    WORDS_GENERIC,         /* in a name, they often go unsaid: "code", "date" */
    WORDS_COLUMN_SUFFIXES, /* people add them to a name: "phone number" */
    WORDS_TABLE_SUFFIXES,  /* "staff member" */
    WORDS_NAME_ENDS,       /* they end names that run words together: "unitprice" */
    WORDS_PEOPLE,
    WORDS_ADDITIVE, /* measures whose sum is what people mean */
    WORDS_AVERAGED, /* measures whose average is */
    WORDS_RANKS,    /* measures whose best value is their least */
    WORDS_COUNTS,
    WORDS_HELD,      /* what is on the shelves: "in stock" */
    WORDS_UNITS,     /* numbers of goods, whose "value" is money */
    WORDS_OF_TIME,   /* next to them, a number is a year */
    WORDS_OF_AMOUNT, /* and next to these it is none */
    WORDS_TEXT,      /* they announce text to search for */
    WORDS_FLAGS,
    WORDS_YES,
    WORDS_NO,
    WORDS_CURRENCIES,
    WORDS_MONEY,
    WORDS_FIRST_NAME,
    WORDS_LAST_NAME,
    WORDS_IRREGULAR_VERBS,
    WORDS_UNCOUNTED, /* they end a name that has no other plural: "staff", "payments made" */
    WORDS_PAST,      /* they end the names of tables of former states */
    WORDS_SUMS,      /* things that are money, so that their total is no count */
    WORDS_TAKINGS,   /* things whose amounts are the sales */
} WordClass;

const char *english_class(WordClass class);
gboolean english_is(WordClass class, const char *word);

/* Whether `word` is one of a list such as "a|b|c". */
gboolean english_list_has(const char *list, const char *word);
