/* The parts of a total, for a chart that names the largest and sums the rest. */
#pragma once

#include <glib.h>

typedef struct {
    int row; /* -1 for the sum of the rest */
    double value;
    guint count; /* of the rows in it */
} Part;

/*
 * At most `most` of Part, for the caller to free: the rows whose `values` are furthest from zero, in that
 * order, and then the rest as one. Rows with 0 or NAN are left out.
 */
GArray *parts_largest(const double *values, guint rows, guint most);
