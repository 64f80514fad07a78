#include "present/chart/merit.h"

#include "base/array.h"
#include "present/chart/slots.h"

#define MOST_NUMBERS 6
#define MOST_UNRANKED 48 /* with more rows, a chart of the first few is useful only if they are sorted */
#define MOST_LINE_SLOTS 4000
#define MOST_COLUMNS 200 /* upright bars side by side */
#define MOST_HEAT_COLUMNS 60
#define MOST_HEAT_ROWS 30
#define FEW_SERIES 3
#define LEAST_POINTS 3
#define MANY_POINTS 20
#define LEAST_COUNTED 10 /* numbers that make a distribution */
#define FINEST_SHARE 1e-9

/* Merits. */
enum { UNFIT, POSSIBLE, FAIR, USUAL, GOOD, BETTER, BEST, MADE_FOR_IT };

static guint
count_series(const Sheet *sheet)
{
    return sheet->split != NULL ? variable_distinct(sheet->split) : 0;
}

static gboolean
has_earlier(const Sheet *sheet)
{
    return sheet->split == NULL && sheet_companion(sheet, sheet_measure(sheet, 0), USE_EARLIER) != NULL;
}

/* Whether each row has a place of its own along times or steps, of which there are at most `most`. */
static gboolean
has_axis(const Sheet *sheet, double most)
{
    const Variable *across = sheet->across;
    return across != NULL && (across->kind == VARIABLE_TIME || across->kind == VARIABLE_STEP) &&
           across->extent.low < across->extent.high && slots_count(across) <= most &&
           (sheet->split != NULL || variable_distinct(across) == sheet->rows);
}

/* "The five best months" is a ranking of names, and no course over time. */
static gboolean
is_selection(const Sheet *sheet)
{
    const Variable *across = sheet->across;
    gboolean rises = FALSE;
    gboolean falls = FALSE;
    for (guint row = 1; row < sheet->rows; row++) {
        rises |= across->values[row] > across->values[row - 1];
        falls |= across->values[row] < across->values[row - 1];
    }
    return sheet->split == NULL && rises && falls && sheet_is_ranking(sheet) &&
           (!sheet->is_whole || (!sheet_has_total(sheet) && slots_count(across) > sheet->rows));
}

static gboolean
has_slots(const Sheet *sheet, double most)
{
    return has_axis(sheet, most) && slots_count(sheet->across) > 0 && !is_selection(sheet);
}

gboolean
chart_has_bands(const Sheet *sheet)
{
    return has_slots(sheet, MOST_COLUMNS) && sheet->split == NULL &&
           sheet->across->shown.format.kind == FORMAT_BIN;
}

PlotForm
chart_form(const Sheet *sheet, ChartKind kind)
{
    PlotForm form = { sheet->across, sheet->split };
    guint beside = sheet->split != NULL ? MIN(count_series(sheet), PLOT_HUES) : MAX(sheet->measures->len, 2);
    switch (kind) {
    case CHART_LINE:
    case CHART_COMPARE:
        form.along = TRUE;
        form.with_earlier = kind == CHART_COMPARE;
        form.together = kind == CHART_LINE && sheet_shares_axis(sheet);
        return form;
    case CHART_GROUPED:
        form.along = has_slots(sheet, (double)MOST_COLUMNS / beside);
        form.with_earlier = has_earlier(sheet);
        form.together = !form.with_earlier;
        return form;
    case CHART_HEATMAP:
        form.along = has_slots(sheet, MOST_HEAT_COLUMNS);
        /* Names are easier to read as rows, so the dimension with more of them goes down. */
        if (!form.along && count_series(sheet) < variable_distinct(sheet->across))
            form = (PlotForm){ sheet->split, sheet->across };
        form.first_only = TRUE;
        form.most_series = MOST_HEAT_ROWS;
        return form;
    case CHART_STACKED:
        form.along = has_slots(sheet, MOST_COLUMNS);
        form.first_only = form.with_others = TRUE;
        return form;
    default:
        return (PlotForm){ sheet->label, .along = kind == CHART_HISTOGRAM ||
                                                  (sheet->split == NULL && has_slots(sheet, MOST_COLUMNS) &&
                                                   !chart_has_bands(sheet)) };
    }
}

static int
line_merit(const Sheet *sheet)
{
    if (!has_axis(sheet, MOST_LINE_SLOTS) || sheet->across->shown.format.kind == FORMAT_BIN)
        return UNFIT;
    /* Two times make a comparison, not a trend. */
    if (is_selection(sheet) || variable_distinct(sheet->across) <= 2)
        return POSSIBLE;
    if (sheet->across->kind == VARIABLE_STEP)
        return sheet->split != NULL && slots_count(sheet->across) > MANY_POINTS ? BETTER : POSSIBLE;
    return BETTER;
}

static gboolean
has_bars(const Sheet *sheet, ChartKind kind)
{
    if (sheet->label == NULL)
        return FALSE;
    PlotForm form = chart_form(sheet, kind);
    guint names = form.split != NULL ? variable_distinct(form.across) : sheet->rows;
    return form.along || names <= MOST_UNRANKED || sheet_is_ranking(sheet);
}

static int
split_merit(const Sheet *sheet, ChartKind kind)
{
    guint series = count_series(sheet);
    gboolean over_time = sheet->across->kind == VARIABLE_TIME;
    if (kind == CHART_GROUPED)
        return !has_bars(sheet, kind) ? UNFIT
               : series <= FEW_SERIES ? GOOD
               : series <= PLOT_HUES  ? FAIR
                                      : POSSIBLE;
    if (kind == CHART_STACKED) {
        if (!sheet_has_total(sheet) || !has_bars(sheet, kind))
            return UNFIT;
        /* Many lines tangle, and leave the small series out. */
        if (over_time)
            return series > FEW_SERIES + 1 && chart_form(sheet, kind).along ? BEST : USUAL;
        return series > FEW_SERIES ? BETTER : USUAL;
    }
    if (over_time && !has_slots(sheet, MOST_HEAT_COLUMNS))
        return UNFIT;
    if (sheet->split->kind == VARIABLE_STEP && !over_time && series > FEW_SERIES + 2)
        return MADE_FOR_IT;
    return series > PLOT_HUES && !sheet_has_total(sheet) ? BEST : series > FEW_SERIES ? USUAL : FAIR;
}

static int
pie_merit(const Sheet *sheet)
{
    const Variable *measure = sheet_measure(sheet, 0);
    if (sheet->label == NULL || sheet->split != NULL || !sheet_has_total(sheet) || measure->extent.low < 0 ||
        measure->extent.high == 0 || (sheet->label->kind == VARIABLE_TIME && sheet->rows > PLOT_HUES))
        return UNFIT;
    gboolean is_asked = measure->shown.use == USE_SHARE || sheet_companion(sheet, measure, USE_SHARE) != NULL;
    return is_asked && sheet->rows <= PLOT_HUES && sheet->label->kind != VARIABLE_TIME ? GOOD : FAIR;
}

static int
histogram_merit(const Sheet *sheet)
{
    if (chart_has_bands(sheet))
        return MADE_FOR_IT;
    const Variable *measure = sheet_measure(sheet, 0);
    if (sheet->rows < LEAST_COUNTED || sheet->split != NULL || has_slots(sheet, MOST_LINE_SLOTS) ||
        measure->extent.high - measure->extent.low <= FINEST_SHARE * extent_reach(measure->extent))
        return UNFIT;
    return !has_bars(sheet, CHART_BAR) ? USUAL : sheet->rows > MANY_POINTS ? POSSIBLE : UNFIT;
}

static int
scatter_merit(const Sheet *sheet)
{
    guint points = 0;
    for (guint row = 0; sheet->measures->len > 1 && row < sheet->rows; row++)
        points +=
            !isnan(sheet_measure(sheet, 0)->values[row]) && !isnan(sheet_measure(sheet, 1)->values[row]);
    if (points < LEAST_POINTS || sheet_measure(sheet, 1)->shown.of >= 0)
        return UNFIT;
    return sheet->rows > MANY_POINTS && !sheet_is_ranking(sheet) ? GOOD : FAIR;
}

/* A period with no rows is not listed, even if the earlier one had some. So times would miss part of that
 * total. */
static int
waterfall_merit(const Sheet *sheet)
{
    FOR_EACH (const Variable, variable, sheet->variables) {
        if (variable->kind == VARIABLE_TIME)
            return UNFIT;
    }
    return sheet->label != NULL && has_earlier(sheet) && sheet_has_total(sheet) ? FAIR : UNFIT;
}

int
chart_merit(const Sheet *sheet, ChartKind kind)
{
    if (kind == CHART_WATERFALL)
        return waterfall_merit(sheet);
    if (sheet->rows == 1)
        return kind == CHART_NUMBER && sheet->measures->len <= MOST_NUMBERS ? BEST : UNFIT;
    switch (kind) {
    case CHART_LINE:
        return line_merit(sheet);
    case CHART_COMPARE:
        return !has_earlier(sheet) ? UNFIT : line_merit(sheet) >= BETTER ? BEST : line_merit(sheet);
    case CHART_BAR:
        return !has_bars(sheet, kind) ? UNFIT : sheet->split != NULL ? POSSIBLE : USUAL;
    case CHART_GROUPED:
        if (sheet->split != NULL)
            return split_merit(sheet, kind);
        return has_bars(sheet, kind) && (has_earlier(sheet) || sheet_shares_axis(sheet)) ? GOOD : UNFIT;
    case CHART_STACKED:
    case CHART_HEATMAP:
        return sheet->split != NULL ? split_merit(sheet, kind) : UNFIT;
    case CHART_PIE:
        return pie_merit(sheet);
    case CHART_HISTOGRAM:
        return histogram_merit(sheet);
    case CHART_SCATTER:
        return scatter_merit(sheet);
    default:
        return UNFIT;
    }
}
