/* Which tables are close: by their keys, or by a schema or a prefix that they share. */
#pragma once

#include "catalog/registry.h"

typedef struct TableGraph TableGraph;

const TableGraph *graph_of(const Registry *registry);

/* Sets `near`, for each table, to the best of `strengths` around it, which fade with distance. */
void graph_spread(const TableGraph *graph, const float *strengths, float *near);
