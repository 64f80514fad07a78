/* Which tables are close: by their keys, or by a schema or a prefix that they share. */
#pragma once

#include "catalog/registry.h"

typedef struct TableGraph TableGraph;

const TableGraph *graph_of(const Registry *registry);

/* Several keywords' strengths for one table. One pass over the keys serves them all, in vector registers. */
#define LANES 8
typedef struct {
    float of[LANES];
} Strengths;

/* Raises each table's `strengths` to the best of those around it, which fade with distance. */
void graph_spread(const TableGraph *graph, Strengths *strengths);
