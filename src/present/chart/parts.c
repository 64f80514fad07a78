#include "present/chart/parts.h"

#include <math.h>

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    double first = fabs(((const Part *)a)->value);
    double second = fabs(((const Part *)b)->value);
    return (first < second) - (first > second);
}

GArray *
parts_largest(const double *values, guint rows, guint most)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    for (guint row = 0; row < rows; row++) {
        Part part = { (int)row, values[row], 1 };
        if (fabs(part.value) > 0)
            g_array_append_val(parts, part);
    }
    g_array_sort(parts, compare_sizes);
    if (parts->len <= most)
        return parts;
    Part rest = { -1, 0, parts->len - most + 1 };
    for (guint i = most - 1; i < parts->len; i++)
        rest.value += g_array_index(parts, Part, i).value;
    g_array_index(parts, Part, most - 1) = rest;
    return g_array_set_size(parts, most);
}
