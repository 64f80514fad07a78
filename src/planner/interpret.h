/* Runs the phases on one question, and ranks the readings that survive them all. */
#pragma once

#include "planner/paths.h"
#include "planner/query.h"

#define MAX_READINGS 4

typedef struct {
    const Span *spans[QUESTION_MAX_WORDS];
    guint span_count;
    Frame frame; /* as asked, for a follow-up to change */
    Query query;
    char *sql;
    int cost;
    int strain;        /* the part of its cost that is for bending words */
    gboolean fragment; /* it would rather change an earlier question than stand alone */
} Reading;

typedef struct {
    Question question;
    Tagging *tagging; /* NULL if the question is too long */
    /* The best reading, and those with other SQL that cost the same. */
    Reading readings[MAX_READINGS];
    guint count;
    const char *objection; /* with no reading: why the likeliest failed; or NULL */
} Interpretation;

/* Reads `text` as a change to `before`, unless that is NULL. It points into `text` and `strings`. */
Interpretation *interpret(const Registry *registry, const char *text, const Reading *before,
                          const GDate *today, GStringChunk *strings);
void interpretation_free(Interpretation *interpretation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Interpretation, interpretation_free)
