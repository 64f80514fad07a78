/* The fourth phase: gives each item its part in the question, or refuses one that has none. */
#pragma once

#include "planner/rules/rules.h"

/* What is said together of the rows, or of rows that are related to them: "with no orders in May". */
typedef struct {
    gboolean is_negated;
    gboolean denies_any; /* by "no" or "never" */
    gboolean is_part;    /* it picks the part of a percentage, and not its whole */
    const Item *test;    /* a condition on a measure, which the other items narrow; or NULL */
    List items;          /* Item: conditions, periods, events and things */
    List things;         /* Item: those that were named before it, of which one is what it is said of */
} Clause;

typedef struct {
    const Item *item;      /* NULL for what the query has by itself */
    const Item *direction; /* or NULL */
} SortWish;

typedef struct {
    Parse *parse;
    const Item *head;    /* the thing or attribute whose rows or values are asked for; or NULL */
    const Item *subject; /* the first thing that is listed or counted; or NULL */
    List shown;          /* Item: things and attributes */
    List measures;       /* Item */
    List groups;         /* Item */
    List clauses;        /* Clause, the main one first */
    List things;         /* Item: all that were named */
    List sorts;          /* SortWish */
    List removed;        /* Item: what a follow-up takes out */
    List times;          /* Formula: what its periods are said to go by */

    const Item *rank;
    const Item *ranked;  /* what is ranked; NULL for the groups */
    const Item *rank_by; /* a measure or an attribute after "by" */
    const Item *limit;   /* a number with no ranking */
    const Item *share, *change, *earlier, *window, *novelty;
    const Item *divisor; /* the measure or thing after "per", "to" or "as a percentage of" */
    const ForeignKey *via;

    gboolean asks_for_list; /* with a verb such as "show" */
    gboolean asks_which, asks_who, asks_when;
    gboolean is_breakdown; /* grouped with "by" or "per", and not just "each" */
    gboolean splits;       /* "break it down by" */
    gboolean compares;
    gboolean share_is_of_total; /* and so no condition picks its part */
    gboolean is_distinct, wants_details, wants_all_rows;
    gboolean refers_back; /* on the question before, by a word such as "instead" or "those" */
    gboolean adds;        /* to it, by a word such as "too" */
    gboolean has_pronoun;

    const Item *misfit; /* after a refusal, the item that had no part; or NULL */
} Sketch;

/* FALSE if an item has no part. */
gboolean sketch_draw(Parse *parse, Sketch *sketch);

static inline Clause *
sketch_main_clause(const Sketch *sketch)
{
    return (Clause *)sketch->clauses.pdata[0];
}
