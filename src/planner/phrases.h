/* Puts a path's spans in one order for the parser: each noun first, then what describes it. */
#pragma once

#include "planner/span.h"

/* A span that carries meaning, with the glue that led up to it. */
typedef struct {
    SpanKind kind;
    const Span *span;
    guint lead;         /* Glue */
    const Table *owner; /* the table in "customer name"; or NULL */
    const Table *noun;  /* the table of the noun that a modifier stood before */
    gboolean modifier;  /* it stood before its noun: "Spanish" in "Spanish customers" */
} Item;

/* Room for the items, and for the SPAN_ENDs that let the parser look ahead. */
#define PHRASES_MAX_ITEMS (QUESTION_MAX_WORDS + 8)

/* Fills `items`. FALSE if the glue is in no order that English has. */
gboolean phrases_build(const Registry *registry, const Span *const *spans, guint count, Item *items);
