/* The second phase: finds all that each run of words may mean on this source. */
#pragma once

#include "planner/lexicon.h"
#include "planner/span.h"

typedef struct {
    const Registry *registry;
    const Lexicon *lexicon;
    const Question *question;
    const GDate *today;
    GArray *spans;      /* Span, ordered by their start once tagging is done */
    GPtrArray *named;   /* Table: those that the question, or the one that it follows up, seems to name */
    GHashTable *nearby; /* the Tables that are one key from those */
} Tagging;

/* `context` holds the Tables of the question that this one follows up; it may be NULL. */
Tagging *tag_question(const Registry *registry, const Question *question, const GDate *today,
                      const GPtrArray *context);
void tagging_free(Tagging *tagging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tagging, tagging_free)

/* The cost of bringing `table` into a reading: less if it is named, or is one key from a named one. */
int tagging_table_cost(const Tagging *tagging, const Table *table);

/* The runs of words that no span covers, as typed. The caller frees the array of char *. */
GPtrArray *tagging_unknown_words(const Tagging *tagging);

/* What to put in parentheses after a span that has a table, so that its words mean nothing else. */
char *span_pin(const Span *span);

/* For the taggers. */

Span *tagging_span(const Tagging *tagging, guint index);

/* Keeps only the likeliest few for the same words, so that no schema is too large. */
void tagging_add(Tagging *tagging, Span span);
gboolean tagging_covers(const Tagging *tagging, guint word);

void tag_tables_and_terms(Tagging *tagging);
void tag_columns(Tagging *tagging);
void tag_english(Tagging *tagging);
void tag_misspelt_names(Tagging *tagging);
void tag_values(Tagging *tagging);
void tag_misspelt_values(Tagging *tagging);
