/* The third phase: the likeliest ways to cover a question with spans, from its first word to its last. */
#pragma once

#include "planner/tag.h"

#define PATH_MAX_TABLES 6

typedef struct Path Path;

struct Path {
    const Span *span; /* its last; NULL if it is empty */
    const Path *before;
    int cost;
    guint table_count;
    const Table *tables[PATH_MAX_TABLES];
};

typedef struct Paths Paths;

/* A beam search, so its time is linear in the question's length. The paths point into `tagging`. */
Paths *paths_find(const Tagging *tagging);
void paths_free(Paths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paths, paths_free)

/* The whole paths, the cheapest first; NULL past the last. */
const Path *paths_get(const Paths *paths, guint index);

/* Fills `spans`, which has room for one a word, in the question's order. Returns how many. */
guint path_spans(const Path *path, const Span **spans);
