/* The data of bars, lines and heat maps: series of values over shared positions, in panels. */
#pragma once

#include "present/chart/sheet.h"

#define PLOT_HUES 8        /* the style sheet has a colour for each */
#define HUE_GREY PLOT_HUES /* for an earlier period, and for the sum of the others */
#define PLOT_MAX_PANELS 3

typedef struct {
    const Variable *across;
    /* With one, each measure has a panel, with a series for each of its values. Else a measure is a series.
     */
    const Variable *split;
    gboolean along;        /* the positions are the times or steps in order, with those that have no row */
    gboolean together;     /* the measures share a panel */
    gboolean with_earlier; /* a measure's earlier values are a series beside it */
    gboolean first_only;   /* of the measures */
    gboolean with_others;  /* the values of `split` that get no series are summed in one */
    guint most_series;     /* of `split`, which keeps the largest; 0 is as many as there are colours */
} PlotForm;

typedef struct {
    const char *text;
    double value; /* of a time or a step */
    guint index;
    gboolean is_partial; /* a period that is not over, or only partly included; its text says so */
} Position;

typedef struct {
    const char *name;
    const Variable *measure;
    int hue;
    double *values; /* for each position; with no row 0 if that is known, and else NAN */
    int *rows;      /* for each position, or -1 */
} Series;

typedef struct {
    Arena *arena;
    const Sheet *sheet;
    PlotForm form;
    GPtrArray *positions; /* Position */
    GPtrArray *panels;    /* each a GPtrArray of Series */
    GPtrArray *drawn;     /* Variable: the measures */
    guint series_left_out;
    guint rows_left_out; /* they have no time or step */
} Plot;

/* The sheet must outlive it. With `along`, the caller has seen that slots_count() is few enough to draw. */
Plot *plot_new(const Sheet *sheet, PlotForm form);

static inline const Position *
plot_position(const Plot *plot, guint index)
{
    return plot->positions->pdata[index];
}

/* The sum of a panel's values at a position: of those above zero, or with a `sign` of -1 of those below. */
double panel_sum(const GPtrArray *panel, guint position, int sign);

/* Of the values at a panel's first `positions`, or if `stacked` of their sums. */
Extent panel_extent(const GPtrArray *panel, guint positions, gboolean stacked);

/* An axis for that extent, in the unit of the panel's measures. */
Scale panel_scale(const GPtrArray *panel, Extent extent, gboolean from_zero);

void plot_free(Plot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_free)
