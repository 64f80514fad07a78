/* A question about what texts say: what is to be searched for, and what was found. */
#pragma once

#include "base/json.h"
#include "pipeline/retrieve/tone.h"
#include "sql/schema.h"

typedef enum { STRATEGY_SQL_ONLY, STRATEGY_VECTOR_ONLY, STRATEGY_SQL_THEN_RAG, STRATEGY_ANY } Strategy;

/* Ends with NULL, at STRATEGY_ANY. */
extern const char *const strategy_names[];

typedef struct {
    /* intent */
    Strategy strategy;
    char *table; /* its display name: the registry may be replaced during a run */
    char *topic; /* the words to rank by; empty if the question has none */
    Tone tone;
    GPtrArray *conditions; /* for each turn that narrows the rows, an array of its phrases that do */

    /* retrieve */
    gsize rows;            /* that the filter left, up to the limit */
    gsize passages;        /* distinct ones in them */
    gboolean ranked;       /* the evidence is no mere sample */
    gboolean fell_short;   /* asking again may find more, so the answer is not kept */
    json_object *evidence; /* as the answer has it */
    GPtrArray *steps;      /* char *: the plan, in sentences */
    GPtrArray *notes;      /* char *: apart from the run's, which are remembered with the SQL */
} Retrieval;

Retrieval *retrieval_new(void);
void retrieval_free(Retrieval *retrieval);

/* NULL if it is no longer in `schema`, or has no texts now. */
const Table *retrieval_table(const Retrieval *retrieval, const Schema *schema);

/* Each adds a sentence: to the plan, to the notes, or to the notes while setting `fell_short`. */
#define retrieval_step(retrieval, ...) g_ptr_array_add((retrieval)->steps, g_strdup_printf(__VA_ARGS__))
#define retrieval_note(retrieval, ...) g_ptr_array_add((retrieval)->notes, g_strdup_printf(__VA_ARGS__))
#define retrieval_fall_short(retrieval, ...)                                                                 \
    ((retrieval)->fell_short = TRUE, retrieval_note(retrieval, __VA_ARGS__))

/* "1 row", "1,200 rows". The caller frees it. */
char *retrieval_count(gsize count, const char *noun);

/* Sets an answer's `plan` and `evidence`, and adds to its `notes`. `retrieval` may be NULL. */
void retrieval_report(const Retrieval *retrieval, json_object *answer, json_object *notes);
