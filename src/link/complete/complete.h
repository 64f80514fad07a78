/* Completes the last words of a question that is being typed, from what one user may know of a source. */
#pragma once

#include "base/arena.h"
#include "catalog/registry.h"

/* In the order in which they are offered, all else being equal. */
typedef enum {
    COMPLETION_MEASURE,
    COMPLETION_TABLE,
    COMPLETION_TERM,
    COMPLETION_DIMENSION,
    COMPLETION_PERIOD,
    COMPLETION_VALUE,
} CompletionKind;

extern const char *const completion_kind_names[];

typedef struct {
    CompletionKind kind;
    const char *label;    /* "Spain" */
    const char *detail;   /* "customer country"; or NULL */
    const char *question; /* all that was typed, with its last words replaced by the label */
} Completion;

/* Up to `count` Completions, the likeliest first. Where rows are hidden, it may ask the database about
 * values. */
List completions_of(Arena *arena, const Registry *registry, const char *typed, guint count);
