/* A column of a result, and the part that it can play in a chart. */
#pragma once

#include "base/json.h"
#include "present/chart/calendar.h"
#include "present/chart/scale.h"

typedef enum {
    PART_MEASURE,
    PART_TIME,
    PART_LABEL,
    PART_KEY, /* an identifier: it serves as a label only where nothing else tells rows apart */
} ChartPart;

typedef struct {
    char *name; /* as words */
    ChartPart part;
    GPtrArray *texts; /* a char * for each row, as people read it */
    double *values;   /* of a measure or a time; NAN where there is nothing to draw */
    Extent extent;
    gboolean whole;  /* no value has a fraction */
    TimeGrain grain; /* of a time */
} Variable;

/* Reads column number `column` of `result`. */
Variable *variable_read(json_object *result, gsize column);

/* A label that joins the texts of `variables`, of which there is at least one. */
Variable *variable_join(const GPtrArray *variables);

/*
 * If `years` holds years and `part` their months or quarters, merges `part` into `years` as one time, and
 * returns TRUE.
 */
gboolean variable_absorb(Variable *years, const Variable *part);

const char *variable_text(const Variable *variable, guint row);
guint variable_distinct(const Variable *variable);

void variable_free(Variable *variable);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variable, variable_free)
