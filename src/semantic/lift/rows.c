/* Whether a lifted query gave the rows that its SQL did. */
#include <math.h>

#include "base/array.h"
#include "base/text.h"
#include "semantic/lift/lifter.h"

/* Single-precision columns, and sums of floats in another order, differ by about this much. */
#define RELATIVE_SLACK 2e-6
/* Rows whose figures are nearly equal may sort either way, so a partner is sought this far. */
#define NEAR_ROWS 64

typedef struct {
    const char *text; /* NULL for a number, or for no value */
    double number;    /* 0 for no value: a sum of nothing is that to a query */
    double slack;
} ComparedCell;

typedef struct {
    ComparedCell *cells; /* a row after the other */
    guint width;
    GPtrArray *rows; /* the first cell of each, sorted */
    GStringChunk *texts;
} ComparedRows;

static void
compared_rows_clear(ComparedRows *rows)
{
    g_free(rows->cells);
    g_ptr_array_unref(rows->rows);
    g_string_chunk_free(rows->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ComparedRows, compared_rows_clear)

static ComparedCell
read_cell(const char *text, const LiftedColumn *column)
{
    text = text != NULL ? text : column->fallback;
    if (text == NULL || !text_is_number(text))
        return (ComparedCell){ text };
    double number = g_ascii_strtod(text, NULL);
    const char *point = strchr(text, '.');
    /* Some engines give a quotient only four more places than its dividend has. */
    double places = point != NULL && strlen(point) > 4 && strpbrk(point, "eE") == NULL
                        ? (double)strlen(point) - 1
                        : HUGE_VAL;
    double slack = point != NULL ? fabs(number) * RELATIVE_SLACK : 0;
    return (ComparedCell){ NULL, number,
                           slack + 0.51 * pow(10, -(column->is_rounded ? column->places : places)) };
}

/* A name that the SQL put together is in several of the query's columns. */
static const char *
query_text(const Rows *rows, gsize row, const LiftedColumn *column, GStringChunk *texts)
{
    if (column->formulas.len == 1)
        return rows_cell(rows, row, column->positions[0])->text;
    g_autoptr(GString) whole = g_string_new(NULL);
    for (guint i = 0; i < column->formulas.len; i++) {
        const char *part = rows_cell(rows, row, column->positions[i])->text;
        if (part == NULL)
            return NULL;
        g_string_append_printf(whole, "%s%s", i > 0 ? " " : "", part);
    }
    return g_string_chunk_insert(texts, whole->str);
}

/* By all texts first, since those are exact. */
static int
compare_rows(gconstpointer a, gconstpointer b, gpointer width)
{
    const ComparedCell *first = *(const ComparedCell *const *)a;
    const ComparedCell *second = *(const ComparedCell *const *)b;
    int order = 0;
    for (guint i = 0; order == 0 && i < GPOINTER_TO_UINT(width); i++)
        order = g_strcmp0(first[i].text, second[i].text);
    for (guint i = 0; order == 0 && i < GPOINTER_TO_UINT(width); i++)
        order = (first[i].number > second[i].number) - (first[i].number < second[i].number);
    return order;
}

static ComparedRows
read_rows(const Lifted *lifted, const Rows *rows, gboolean is_of_query)
{
    guint width = lifted->columns.len;
    ComparedRows read = { g_new0(ComparedCell, rows->row_count * width + 1), width, g_ptr_array_new(),
                          g_string_chunk_new(1024) };
    for (gsize row = 0; row < rows->row_count; row++) {
        ComparedCell *cells = read.cells + row * width;
        for (guint i = 0; i < width; i++) {
            const LiftedColumn *column = lifted->columns.pdata[i];
            const char *text =
                is_of_query ? query_text(rows, row, column, read.texts) : rows_cell(rows, row, i)->text;
            if (!column->is_respelt)
                cells[i] = read_cell(text, column);
        }
        g_ptr_array_add(read.rows, cells);
    }
    g_ptr_array_sort_with_data(read.rows, compare_rows, GUINT_TO_POINTER(width));
    return read;
}

static gboolean
rows_are_near(const ComparedCell *a, const ComparedCell *b, guint width)
{
    gboolean are_near = TRUE;
    for (guint i = 0; are_near && i < width; i++)
        are_near = g_strcmp0(a[i].text, b[i].text) == 0 &&
                   fabs(a[i].number - b[i].number) <= MAX(a[i].slack, b[i].slack);
    return are_near;
}

gboolean
lifted_rows_agree(const Lifted *lifted, const Rows *of_sql, const Rows *of_query)
{
    if (of_sql->truncated || of_query->truncated || of_sql->row_count != of_query->row_count ||
        of_sql->column_count != lifted->columns.len)
        return FALSE;
    g_auto(ComparedRows) wanted = read_rows(lifted, of_sql, FALSE);
    g_auto(ComparedRows) given = read_rows(lifted, of_query, TRUE);
    gpointer *partners = given.rows->pdata;
    for (guint i = 0; i < wanted.rows->len; i++) {
        guint end = MIN(i + NEAR_ROWS, given.rows->len);
        guint j = i;
        while (j < end && !rows_are_near(wanted.rows->pdata[i], partners[j], wanted.width))
            j++;
        if (j == end)
            return FALSE;
        memmove(partners + i + 1, partners + i, (j - i) * sizeof *partners);
    }
    return TRUE;
}

const int *
lifted_places(Arena *arena, const Lifted *lifted)
{
    int *places = arena_alloc(arena, lifted->columns.len * sizeof *places);
    for (guint i = 0; i < lifted->columns.len; i++) {
        const LiftedColumn *column = lifted->columns.pdata[i];
        places[i] = column->is_partial ? -1 : (int)column->positions[0];
    }
    return places;
}
