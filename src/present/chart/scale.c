#include "present/chart/scale.h"

#include "base/text.h"

#define FEW 20
#define MOST_STEPS 6
#define FINEST_SHARE 1e-9 /* numbers that differ by less than this share of their size are drawn as equal */
#define LARGEST_PLAIN 1e15
#define SMALLEST_PLAIN 1e-4

typedef struct {
    double from, size;
    const char *suffix;
} ScaleUnit;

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

static double
round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double factor = least / power - FINEST_SHARE;
    return power * (factor <= 1 ? 1 : factor <= 2 ? 2 : factor <= 5 ? 5 : 10);
}

Scale
scale_new(Extent extent, gboolean from_zero, gboolean whole)
{
    double reach = extent_reach(extent);
    double span = extent.high - extent.low;
    /* Small counts start from zero, or a fall from 7 to 6 would look like a collapse. */
    gboolean few = whole && reach <= FEW;
    if (from_zero || few || span <= reach * FINEST_SHARE || span >= reach / 2)
        extent_add(&extent, 0);
    if (reach == 0)
        extent.high = 1;
    double step = round_step(fmax((extent.high - extent.low) / MOST_STEPS, whole ? 1 : 0));
    /* 0.3 / 0.1 is not quite 3, which must not cost a further tick. */
    return (Scale){ step, (gint64)floor(extent.low / step + 1e-6), (gint64)ceil(extent.high / step - 1e-6) };
}

double
scale_place(const Scale *scale, double value)
{
    return (value / scale->step - (double)scale->first) / (double)(scale->last - scale->first);
}

static const ScaleUnit *
unit_for(double size)
{
    static const ScaleUnit units[] = {
        { 1e12, 1e12, "T" }, { 1e9, 1e9, "B" }, { 1e6, 1e6, "M" }, { 1e4, 1e3, "k" }, { 0, 1, "" },
    };
    const ScaleUnit *unit = units;
    while (size < unit->from)
        unit++;
    return unit;
}

static int
exponent_of(double value)
{
    return (int)floor(log10(fabs(value)) + FINEST_SHARE);
}

static char *
format_in(const ScaleUnit *unit, double value, int places)
{
    g_autofree char *digits = g_strdup_printf("%.*f", MAX(places, 0), value / unit->size);
    g_autofree char *grouped = text_group_digits(digits);
    return g_strconcat(grouped, unit->suffix, NULL);
}

char *
scale_tick_text(const Scale *scale, gint64 tick)
{
    if (tick == 0)
        return g_strdup("0");
    double value = (double)tick * scale->step;
    double reach = (double)MAX(-scale->first, scale->last) * scale->step;
    if (reach >= LARGEST_PLAIN || reach < SMALLEST_PLAIN)
        return g_strdup_printf("%.*e", exponent_of(value) - exponent_of(scale->step), value);
    const ScaleUnit *unit = unit_for(reach);
    if (scale->step < unit->size / 100)
        unit = unit_for(0);
    return format_in(unit, value, -exponent_of(scale->step / unit->size));
}

char *
number_abridge(double value)
{
    if (fabs(value) >= LARGEST_PLAIN || fabs(value) < SMALLEST_PLAIN)
        return g_strdup_printf("%.3g", value);
    const ScaleUnit *unit = unit_for(fabs(value) < 1e6 ? 0 : fabs(value));
    return format_in(unit, value, 3 - exponent_of(value / unit->size));
}
