/* A result's columns, sorted into measures and the dimensions that they are measured by. */
#pragma once

#include "present/chart/variable.h"

typedef struct {
    guint rows;
    GPtrArray *variables;  /* owns them all */
    GPtrArray *measures;   /* Variable: at least one, and each has a value to draw */
    GPtrArray *dimensions; /* Variable: the times, labels and keys that tell rows apart */
    Variable *label;       /* names each row; NULL if nothing does */
    /* Long-form rows, such as (month, country, value), give a series for each `split`. Else both are NULL. */
    const Variable *across, *split;
} Sheet;

/* NULL if there is no measure, or if it is a listing: one with many columns, or many of text. */
Sheet *sheet_read(json_object *result);

/* Whether there are several measures, of sizes that one axis can show. */
gboolean sheet_shares_axis(const Sheet *sheet);

void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)
