#include "pipeline/evaluate/likeness.h"

#include <math.h>

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"

/* Figures that were rounded to one decimal may be this far apart, if that is also little for their size. */
#define ROUNDING 0.0501
#define MOST_ROUNDED_AWAY 0.02
#define FLOAT_ERROR 1e-6 /* relative, where a column holds single-precision numbers */

/* A column's values, sorted, without the NULLs and zeros that stand for groups which the other leaves out. */
typedef struct {
    GArray *numbers;   /* double; NULL unless all values are numbers */
    GPtrArray *texts;  /* char *, borrowed */
    double step;       /* half the last decimal place that it shows */
    gboolean is_share; /* by its heading; it may then be a fraction or a percentage */
    gboolean is_matched;
} SortedColumn;

static void
sorted_column_free(gpointer data)
{
    SortedColumn *column = data;
    g_clear_pointer(&column->numbers, g_array_unref);
    g_ptr_array_unref(column->texts);
    g_free(column);
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static int
compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A group for the rows that have no label, which a query with inner joins lacks. */
static gboolean
is_group_for_none(const Rows *rows, gsize row)
{
    return rows->row_count > 1 && rows->column_count > 1 && rows_cell(rows, row, 0)->text == NULL;
}

static SortedColumn *
sort_column(const Rows *rows, guint index)
{
    static Regex share = REGEX("%|percent|pct|share|fraction|proportion|growth|(?<![a-z])(?:rate|ratio)");
    SortedColumn *column = g_new(SortedColumn, 1);
    *column = (SortedColumn){ g_array_new(FALSE, FALSE, sizeof(double)), g_ptr_array_new(), 0.5 };
    column->is_share = regex_matches(&share, rows->columns[index].name);
    for (gsize row = 0; row < rows->row_count; row++) {
        const char *text = rows_cell(rows, row, index)->text;
        if (text == NULL || is_group_for_none(rows, row))
            continue;
        g_ptr_array_add(column->texts, (gpointer)text);
        if (!text_is_number(text) || rows->columns[index].type == TYPE_TEXT)
            g_clear_pointer(&column->numbers, g_array_unref);
        double number = g_ascii_strtod(text, NULL);
        const char *point = strchr(text, '.');
        column->step = MIN(column->step, point != NULL ? 5 * pow(10, -(double)strlen(point)) : 0.5);
        if (column->numbers != NULL && number != 0)
            g_array_append_val(column->numbers, number);
    }
    g_ptr_array_sort(column->texts, compare_texts);
    if (column->numbers != NULL)
        g_array_sort(column->numbers, compare_numbers);
    return column;
}

static GPtrArray *
sort_columns(const Rows *rows)
{
    GPtrArray *columns = g_ptr_array_new_with_free_func(sorted_column_free);
    for (guint i = 0; i < rows->column_count; i++)
        g_ptr_array_add(columns, sort_column(rows, i));
    return columns;
}

/* `step` is the most that rounding may have moved either. */
static gboolean
is_near(double a, double b, double step)
{
    double slack = MIN(step * 1.002, MIN(ROUNDING, MAX(fabs(b) * MOST_ROUNDED_AWAY, ROUNDING / 10)));
    return fabs(a - b) <= MAX(slack, fabs(b) * FLOAT_ERROR);
}

/* Whether `a` is `b` times `scale`, as far as their decimals go. */
static gboolean
numbers_match(const SortedColumn *a, const SortedColumn *b, double scale)
{
    for (guint i = 0; i < a->numbers->len; i++) {
        if (!is_near(g_array_index(a->numbers, double, i), g_array_index(b->numbers, double, i) * scale,
                     MAX(a->step, b->step * scale)))
            return FALSE;
    }
    return TRUE;
}

static gboolean
columns_match(const SortedColumn *a, const SortedColumn *b)
{
    if (a->numbers != NULL && b->numbers != NULL) {
        /* Elsewhere a factor of 100 is cents taken for dollars. */
        gboolean is_share = a->is_share || b->is_share;
        return a->numbers->len == b->numbers->len &&
               (numbers_match(a, b, 1) ||
                (is_share && (numbers_match(a, b, 100) || numbers_match(b, a, 100))));
    }
    for (guint i = 0; a->texts->len == b->texts->len && i < a->texts->len; i++) {
        if (!g_str_equal(a->texts->pdata[i], b->texts->pdata[i]))
            return FALSE;
    }
    return a->texts->len == b->texts->len;
}

typedef struct {
    guint figures, matched_figures, labels, matched_labels;
} MatchCounts;

static MatchCounts
count_matches(const GPtrArray *columns)
{
    MatchCounts counts = { 0 };
    FOR_EACH (const SortedColumn, column, columns) {
        gboolean is_figure = column->numbers != NULL;
        gboolean is_telling = is_figure ? column->numbers->len > 0 : column->texts->len > 0;
        *(is_figure ? &counts.figures : &counts.labels) += is_telling || columns->len == 1;
        *(is_figure ? &counts.matched_figures : &counts.matched_labels) +=
            column->is_matched && (is_telling || columns->len == 1);
    }
    return counts;
}

/* Whether each row of `whole` opens with a full name that `parts` has in two columns. */
static gboolean
joins_names(const Rows *whole, const Rows *parts)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize row = 0; row < parts->row_count; row++) {
        for (guint column = 0; column + 1 < parts->column_count; column++) {
            const char *first = rows_cell(parts, row, column)->text;
            const char *last = rows_cell(parts, row, column + 1)->text;
            if (first != NULL && last != NULL)
                g_hash_table_add(names, g_strconcat(first, " ", last, NULL));
        }
    }
    for (gsize row = 0; row < whole->row_count; row++) {
        const char *text = rows_cell(whole, row, 0)->text;
        if (text == NULL || !g_hash_table_contains(names, text))
            return FALSE;
    }
    return whole->row_count == parts->row_count;
}

static gboolean
has_figure(const GPtrArray *columns, double figure, double step)
{
    FOR_EACH (const SortedColumn, column, columns) {
        if (column->numbers != NULL && column->numbers->len == 1 &&
            is_near(fabs(g_array_index(column->numbers, double, 0)), fabs(figure), MAX(column->step, step)))
            return TRUE;
    }
    return FALSE;
}

/* Whether the one row of `across` has all the figures that some column of `down` has, as two periods may. */
static gboolean
is_turned(const GPtrArray *across, const GPtrArray *down)
{
    FOR_EACH (const SortedColumn, column, down) {
        guint found = 0;
        while (column->numbers != NULL && found < column->numbers->len &&
               has_figure(across, g_array_index(column->numbers, double, found), column->step))
            found++;
        if (found > 1 && found == column->numbers->len)
            return TRUE;
    }
    return FALSE;
}

Likeness
rows_likeness(const Rows *planned, const Rows *written, gboolean has_measures)
{
    /* They may be different parts of the same rows. */
    if (planned->truncated || written->truncated)
        return planned->truncated == written->truncated ? LIKENESS_SOME : LIKENESS_NONE;
    g_autoptr(GPtrArray) first = sort_columns(planned);
    g_autoptr(GPtrArray) second = sort_columns(written);
    FOR_EACH (SortedColumn, a, first) {
        FOR_EACH (SortedColumn, b, second) {
            if (columns_match(a, b))
                a->is_matched = b->is_matched = TRUE;
        }
    }
    MatchCounts a = count_matches(first);
    MatchCounts b = count_matches(second);
    gboolean shares_labels =
        a.matched_labels > 0 || (a.labels > 1 && b.labels > 0 && joins_names(written, planned));
    if (has_measures && a.figures > 0 && b.figures > 0) {
        if (a.matched_figures < a.figures && b.matched_figures < b.figures)
            return (planned->row_count == 1 && is_turned(first, second)) ||
                           (written->row_count == 1 && is_turned(second, first))
                       ? LIKENESS_SOME
                       : LIKENESS_NONE;
        return shares_labels || a.labels == 0 || b.labels == 0 ? LIKENESS_FULL : LIKENESS_SOME;
    }
    return planned->row_count == written->row_count && (shares_labels || a.matched_figures > 0)
               ? LIKENESS_SOME
               : LIKENESS_NONE;
}
