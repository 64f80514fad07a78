/* An axis of numbers. */
#pragma once

#include <math.h>

#include "present/display.h"

/* The least and the greatest of some numbers. NAN is left out. */
typedef struct {
    double low, high;
} Extent;

#define EXTENT_EMPTY ((Extent){ INFINITY, -INFINITY })

void extent_add(Extent *extent, double value);

/* The greatest distance from zero. */
double extent_reach(Extent extent);

/* Its ticks are `first` to `last` times `step`, which is 1, 2 or 5 times a power of ten. */
typedef struct {
    double step;
    gint64 first, last;
    Format format;
} Scale;

/* The least of 1, 2 or 5 times a power of ten that is `least` or more. */
double scale_round_step(double least);

/* It covers `extent`, and zero if `from_zero` or if zero is near. If `whole`, no tick is a fraction. */
Scale scale_new(Extent extent, gboolean from_zero, gboolean whole, Format format);

/* From 0 at the first tick to 1 at the last. */
double scale_place(const Scale *scale, double value);

/* The caller frees what these two give. */
char *scale_tick_text(const Scale *scale, gint64 tick);

/* The edge of a band, as briefly as it can be said exactly: "$2.5K", "1,025". */
char *scale_edge_text(Format format, double value);
