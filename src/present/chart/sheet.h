/* A result's columns, sorted into measures and the dimensions that they are measured by. */
#pragma once

#include "present/chart/variable.h"

typedef struct {
    guint rows;
    gboolean is_whole;    /* no group is left out */
    gboolean is_uneven;   /* its periods are not like for like */
    GPtrArray *variables; /* owns them all */
    /* Variable: at least one, each with a value to draw. Those that only go with another are not among them.
     */
    GPtrArray *measures;
    GPtrArray *dimensions; /* Variable: the times, steps, labels and keys that tell rows apart */
    const Variable *label; /* names each row; NULL if nothing does */
    /* Long-form rows, such as (month, country, value), give a series for each `split`. Else it is NULL. */
    const Variable *split;
    const Variable *across; /* the other dimension; with no `split`, the label */
} Sheet;

/* NULL if there is no measure, or if it is a listing: one with many columns, or many of text. */
Sheet *sheet_read(json_object *result);

static inline const Variable *
sheet_measure(const Sheet *sheet, guint index)
{
    return sheet->measures->pdata[index];
}

/* The column that holds the earlier value, the change, the growth or the share of `measure`; or NULL. */
const Variable *sheet_companion(const Sheet *sheet, const Variable *measure, ColumnUse use);

/* Whether there are several measures, of one unit and of sizes that one axis can show. */
gboolean sheet_shares_axis(const Sheet *sheet);

/* Whether the rows are sorted by a measure. */
gboolean sheet_is_ranking(const Sheet *sheet);

/* Whether the first measure's values are the parts of a total. */
gboolean sheet_has_total(const Sheet *sheet);

void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)
