/* Schema linking: the part of a registry that one question needs. Calls no chat model. */
#pragma once

#include "catalog/registry.h"
#include "english/utterance.h"
#include "pipeline/schema/embed.h"

typedef struct {
    const Table *table;
    double score;       /* 1 for the most relevant; 0 for one that nothing points to */
    GPtrArray *columns; /* Column: all of them, the most relevant first */
    guint matched;      /* how many of those the question points to */
    gboolean needed;    /* FALSE for one that is linked only in case */
} LinkedTable;

typedef struct {
    char *phrase; /* the question's words */
    ValueMatch match;
} LinkedValue;

/* It borrows from the registry. */
typedef struct {
    const Registry *registry;
    GPtrArray *tables;      /* LinkedTable, the most relevant first */
    GPtrArray *values;      /* LinkedValue in those tables: long phrases first, typos last */
    GPtrArray *terms;       /* Term that may bear on the question */
    GPtrArray *named_terms; /* Term: those of them whose name or synonym is in the question */
    GPtrArray *examples;    /* Example, the nearest first */
    GPtrArray *keywords;    /* char *: the question's content words, folded; no numbers, no "highest" */
    GPtrArray *unmatched;   /* char *: those of them that match nothing */
    double affinity;        /* from 0 to 1: the share of them that tables close to each other account for */
    char *note;             /* why embeddings were left out, or NULL */
} Link;

typedef struct {
    guint max_tables;
    const Embedder *embedder; /* with one, terms and examples are also ranked by meaning */
    const GPtrArray *also;    /* Table: needed whatever the question says; may be NULL */
    gboolean is_search;       /* the words were chosen to find values, so no match is taken for chance */
} LinkOptions;

/* How many tables are linked if `max_tables` is not set and the whole schema does not fit. */
#define USUAL_MAX_TABLES 20

/* A schema of no more than `max_tables` is linked whole. The link outlives `question`, and is never NULL. */
Link *link_question(const Registry *registry, const Utterance *question, const LinkOptions *options);
void link_free(Link *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_free)
