/* The names of one source's tables, columns and terms, indexed by their words. */
#pragma once

#include "catalog/profile.h"

#define NAME_MAX_WORDS 8

/* The Names that have one word. Its address stands for that word. */
typedef GPtrArray Postings;

typedef struct {
    const Postings *singular;
    const Postings *root;
    int omission;      /* the cost of leaving it unsaid */
    gboolean telling;  /* by itself it may stand for the name */
    gboolean of_table; /* it repeats the table's name */
} NameWord;

/* One way to call a table, a column or a term. */
typedef struct {
    const Table *table; /* for a term, the one that it has a value for each row of */
    const Column *column;
    const Column *partner;
    const Term *term;
    const CodeMeaning *code; /* of the column */
    int factor;              /* the name is for so many times the term; or 0 */
    gboolean is_missing;     /* the name is for the column's having no value */
    int cost;
    guint count;
    NameWord words[NAME_MAX_WORDS];
    gboolean is_derived; /* see term_derivation() */
} Name;

typedef struct Lexicon Lexicon;

/* Built on first use; it lives as long as the registry. */
const Lexicon *lexicon_of(const Registry *registry);

/* For a singular or a root. NULL if no name has it. */
const Postings *lexicon_find(const Lexicon *lexicon, const char *word);

/* The only word of any name that is one slip of the hand from `word`, or NULL. */
const char *lexicon_correct(const Lexicon *lexicon, const char *word);

/* Finds a table's first and last name. FALSE unless it has both. */
gboolean table_person_name(const Table *table, const Column **first, const Column **last);

/* Only while it is built. */
void lexicon_add(Lexicon *lexicon, Name meaning, const char *phrase);
