/* Finds the runs of words that may name a source's tables, columns, terms and stored values. Runs overlap. */
#pragma once

#include "catalog/registry.h"
#include "english/utterance.h"

typedef enum { MENTION_TABLE, MENTION_COLUMN, MENTION_TERM, MENTION_VALUE } MentionKind;

#define MENTION_MAX_COST 6

typedef struct {
    MentionKind kind;
    guint start, end;   /* words */
    int cost;           /* 0 for the very name or value, and more the further the words are from it */
    const Table *table; /* also a column's or a value's; NULL for a term that is only words */
    const Column *column;
    const Column *partner; /* the last name, where "name" means two columns */
    const Term *term;
    int factor;   /* it means so many times the term; or 0 */
    List values;  /* char *: each way in which the column stores it */
    double score; /* of a value: see values.h */

    gboolean is_whole;      /* no word of the name is left out */
    gboolean is_verb;       /* "ordered" for the table of orders */
    gboolean is_negated;    /* "unpaid" for paid */
    gboolean names_table;   /* a term with its noun: "active customer" */
    gboolean omits_table;   /* without it: "active" for that term */
    gboolean is_derived;    /* the second name in term_derivation() */
    gboolean is_guess;      /* a word is taken to be misspelt, or is a part of each of several `values` */
    gboolean may_have_more; /* names with that part, which were not searched */
} Mention;

/* Each returns Mentions, which live in the utterance's arena. */
List mentions_of_names(const Registry *registry, const Utterance *utterance);
List mentions_of_terms(const Registry *registry, const Utterance *utterance); /* quicker than all names */
List mentions_of_values(const Registry *registry, const Utterance *utterance);

/* Those that hold the word at `at` if it is misspelt, shortened or inflected. They cost more to find. */
List mentions_of_near_names(const Registry *registry, const Utterance *utterance, guint at);
List mentions_of_near_values(const Registry *registry, const Utterance *utterance, guint at);

/* Of those, the stored names that it is a part of. Such a Mention is not `is_whole`. */
List mentions_of_name_parts(const Registry *registry, const Utterance *utterance, guint at);

/* Those words as a value would be stored: as typed, but without the quotes of a quotation. */
const char *mention_phrase(const Utterance *utterance, guint start, guint end);
