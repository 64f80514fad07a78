/* All that a registry calls its tables and columns, by word. Tables are numbered as in the schema. */
#pragma once

#include "catalog/registry.h"
#include "search/vocabulary.h"

#define NO_COLUMN G_MAXUINT32

/* A name, a synonym or a description. */
typedef struct {
    guint32 table;
    guint32 column; /* numbered through all tables; or NO_COLUMN */
    float weight;   /* what it says for its table if the question has all of it */
    float mass;     /* the sum of its words' masses; 0 for prose, which no question repeats whole */
} LinkName;

typedef struct {
    GArray *names; /* guint32: those that have the word */
    float mass;    /* more for a rare word, which says more of a name than "id" or "tbl" */
} LinkNameWord;

typedef struct {
    Vocabulary *vocabulary;
    GArray *words;          /* LinkNameWord, for each word of the vocabulary */
    GArray *names;          /* LinkName */
    guint32 *first_columns; /* for each table the number of its first column, and then their count */
    GHashTable *numbers;    /* private */
} NameIndex;

const NameIndex *names_of(const Registry *registry);

/* The number of one of the registry's Tables or Columns. */
guint32 names_number(const NameIndex *index, gconstpointer table_or_column);

/* How many bytes at the start of a name, as in "stripe__charges", say where its table belongs; or 0. */
gsize name_prefix_length(const char *name);
