/* One thing that a run of words may mean. A question's spans overlap; a reading picks among them. */
#pragma once

#include "catalog/registry.h"
#include "planner/period.h"

typedef enum {
    SPAN_END,
    SPAN_GLUE, /* argument: Glue */
    /* Nouns. */
    SPAN_TABLE,  /* argument: TABLE_SELLS for "sold"; then a `column` says how many a row counts as */
    SPAN_COLUMN, /* argument: the Aggregate that the word implies, as "spent" does */
    SPAN_TERM,
    SPAN_GRAIN, /* argument: Grain */
    /* What a column is compared with. */
    SPAN_VALUE,  /* a stored one */
    SPAN_NUMBER, /* with a `period` if it may be a year (argument: if it looks it), and a unit's `column` */
    SPAN_TEXT,   /* any other text; argument: whether it is in quotes */
    SPAN_PERIOD,
    SPAN_MISSING,
    /* Operators. Some bring their own `column`, as "cheaper" and "oldest" do. */
    SPAN_AGGREGATE, /* argument: Aggregate */
    SPAN_DISTINCT,
    SPAN_DETAILS,
    SPAN_NOT,     /* argument: TRUE for "no" and "never", which deny that there is any */
    SPAN_COMPARE, /* argument: Comparison */
    SPAN_OR_MORE, /* likewise, but after the number */
    SPAN_TIMES,   /* argument: how many, or 0 after a number */
    SPAN_EXTREME, /* "highest"; here and below, argument: Direction */
    SPAN_MOST,
    SPAN_COMMON,
    SPAN_TOP,
    SPAN_SORT,
    SPAN_DIRECTION,
} SpanKind;

/* The small words that say how a span relates to what came before. */
typedef enum {
    GLUE_ASK = 1 << 0,
    GLUE_WHICH = 1 << 1,
    GLUE_STOP = 1 << 2,
    GLUE_COMMA = 1 << 3,
    GLUE_AND = 1 << 4,
    GLUE_OR = 1 << 5,
    GLUE_ALSO = 1 << 6,
    GLUE_BOTH = 1 << 7,
    GLUE_OF = 1 << 8,
    GLUE_IN = 1 << 9,
    GLUE_TO = 1 << 10,
    GLUE_BY = 1 << 11,
    GLUE_PER = 1 << 12,
    GLUE_EACH = 1 << 13,
    GLUE_VIA = 1 << 14,
    GLUE_WITH = 1 << 15,
    GLUE_THAT = 1 << 16,
    GLUE_IS = 1 << 17,
    GLUE_VERB = 1 << 18,
    GLUE_THAN = 1 << 19,
    GLUE_THE = 1 << 20,
    GLUE_A = 1 << 21,
    GLUE_THEIR = 1 << 22,
    GLUE_OWNS = 1 << 23,    /* "'s" */
    GLUE_NAMED = 1 << 24,   /* "called" */
    GLUE_NAME_OF = 1 << 25, /* "the name of", before a column */
    GLUE_ONLY = 1 << 26,
    GLUE_AGAIN = 1 << 27, /* "what about", "instead" */
    GLUE_THOSE = 1 << 28,
    GLUE_TRANSITIVE = 1 << 29, /* with GLUE_VERB: it would mean something if it had no object */
} Glue;

typedef enum {
    AGGREGATE_NONE,
    AGGREGATE_COUNT,
    AGGREGATE_SUM,
    AGGREGATE_AVERAGE,
    AGGREGATE_MINIMUM,
    AGGREGATE_MAXIMUM,
} Aggregate;

typedef enum {
    COMPARE_EQUAL,
    COMPARE_LESS,
    COMPARE_AT_MOST,
    COMPARE_GREATER,
    COMPARE_AT_LEAST,
    COMPARE_BETWEEN,
    COMPARE_CONTAINS,
    COMPARE_STARTS,
    COMPARE_ENDS,
    COMPARE_MISSING,
    COMPARE_HOLDS, /* a business term or a flag */
} Comparison;

typedef enum { DIRECTION_UNSAID, DIRECTION_UP, DIRECTION_DOWN, DIRECTION_ALPHABETICAL } Direction;

/* Runs its statement for each `type *item` of a C array. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in parentheses
#define FOR_ITEMS(type, item, array, count) for (type *item = (array); item < (array) + (count); item++)
// NOLINTEND(bugprone-macro-parentheses)

/* What any span that carries meaning costs, so that one long span beats two short ones. */
#define SPAN_COST 2

#define SPAN_MAX_SPELLINGS 4

#define TABLE_SELLS 1

typedef struct {
    SpanKind kind;
    guint start, end; /* words */
    int cost;         /* how far-fetched it is */
    int argument;
    const Table *table; /* also a column's or a term's */
    const Column *column;
    const Column *partner; /* the last name, where "name" means two columns */
    const Term *term;
    const char *texts[SPAN_MAX_SPELLINGS]; /* a number, a text, or each way in which a value is stored */
    Period period;
    gboolean plural;
    gboolean verb;          /* "ordered" for the table of orders */
    gboolean names_table;   /* a term that includes its noun: "active customer" */
    const char *assumption; /* to be told if this span is used; or NULL */
} Span;
