#include "present/chart/scale.h"

#define FEW 20
#define MOST_STEPS 6
#define FINEST_SHARE 1e-9 /* numbers that differ by less than this share of their size are drawn as equal */

void
extent_add(Extent *extent, double value)
{
    extent->low = fmin(extent->low, value);
    extent->high = fmax(extent->high, value);
}

double
extent_reach(Extent extent)
{
    return fmax(0, fmax(-extent.low, extent.high));
}

double
scale_round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double factor = least / power - FINEST_SHARE;
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

Scale
scale_new(Extent extent, gboolean from_zero, gboolean whole, Format format)
{
    double reach = extent_reach(extent);
    double span = extent.high - extent.low;
    /* Small counts start from zero, or a fall from 7 to 6 would look like a collapse. */
    gboolean few = whole && reach <= FEW;
    if (from_zero || few || span <= reach * FINEST_SHARE || span >= reach / 2)
        extent_add(&extent, 0);
    if (reach == 0)
        extent.high = 1;
    double step = scale_round_step(fmax((extent.high - extent.low) / MOST_STEPS, whole ? 1 : 0));
    /* 0.3 / 0.1 is not quite 3, which must not cost a further tick. */
    return (Scale){ step, (gint64)floor(extent.low / step + 1e-6), (gint64)ceil(extent.high / step - 1e-6),
                    format };
}

double
scale_place(const Scale *scale, double value)
{
    return (value / scale->step - (double)scale->first) / (double)(scale->last - scale->first);
}

/* Whether the three digits of format_short() say it exactly. */
static gboolean
is_round(double value)
{
    double digits = value == 0 ? 0 : value / pow(10, floor(log10(fabs(value))) - 2);
    return fabs(digits - round(digits)) < 1e-6;
}

char *
scale_edge_text(Format format, double value)
{
    format.kind = format.kind != FORMAT_BIN ? format.kind : format.currency ? FORMAT_CURRENCY : FORMAT_NUMBER;
    format.has_decimals = FALSE;
    return is_round(value) ? format_short(&format, value) : format_number(&format, value);
}

char *
scale_tick_text(const Scale *scale, gint64 tick)
{
    gboolean all_round = TRUE;
    for (gint64 each = scale->first; each <= scale->last; each++)
        all_round &= is_round((double)each * scale->step);
    Format format = scale->format;
    if (all_round)
        return format_short(&format, (double)tick * scale->step);
    format.has_decimals = TRUE;
    format.decimals = MAX(0, -(int)floor(log10(scale->step) + FINEST_SHARE) - format.shift);
    return format_number(&format, (double)tick * scale->step);
}
