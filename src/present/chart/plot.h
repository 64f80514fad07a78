/*
 * The data of a bar or line chart: series of values over shared positions, in panels that each have an axis.
 */
#pragma once

#include "present/chart/sheet.h"

#define PLOT_MAX_SERIES 6 /* the style sheet has a colour for each */
#define PLOT_MAX_PANELS 3

typedef struct {
    const char *name;
    const Variable *measure;
    int rows[]; /* for each position, or -1 */
} Series;

typedef struct {
    const Variable *across, *split;
    GArray *positions;  /* guint: a row that has the position's text and time */
    GPtrArray *panels;  /* each a GPtrArray of Series; all have as many, with the same colours */
    GPtrArray *drawn;   /* Variable: the measures */
    guint split_values; /* how many values `split` has, drawn or not */
} Plot;

/*
 * With a `split`, each measure has a panel, with a series for each value of the split, or for the largest if
 * there are too many. Without one, each measure is a series, and if `together` they share a panel. The sheet
 * must outlive it.
 */
Plot *plot_new(const Sheet *sheet, const Variable *across, const Variable *split, gboolean together);

guint plot_row(const Plot *plot, guint position);

/* NAN, and "no row", where the series has none. */
double series_value(const Series *series, guint position);
const char *series_text(const Series *series, guint position);

/* An axis for the first `positions` of a panel's series. */
Scale panel_scale(const GPtrArray *panel, guint positions, gboolean from_zero);

void plot_free(Plot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_free)
