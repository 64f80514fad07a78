/* A column of a result, and the part that it can play in a chart. */
#pragma once

#include "present/chart/scale.h"

typedef enum {
    VARIABLE_MEASURE,
    VARIABLE_TIME,
    VARIABLE_STEP, /* has an order of its own, but is no time: weekdays, hours, bands, ratings */
    VARIABLE_LABEL,
    VARIABLE_KEY, /* an identifier: it serves as a label only where nothing else tells rows apart */
} VariableKind;

typedef struct {
    char *name;  /* its heading: "Order status" */
    char *words; /* the same within a sentence: "order status" */
    VariableKind kind;
    int column;
    DisplayColumn shown; /* but for the heading */
    GPtrArray *texts;    /* a char * for each row, as people read it */
    double *values;      /* of a measure, a time or a step; NAN where there is none */
    Extent extent;
    gboolean whole; /* no value has a fraction */
    /* From one time or step to the next, in months or else as a difference of values. Moments have neither.
     */
    int months;
    double step;
    Extent asked; /* of periods: the start and the end of the days that were asked for, or NAN */
    double today; /* of periods: its start, or NAN */
} Variable;

/* Reads column number `column` of `result`, with those after it that continue its name. */
Variable *variable_read(json_object *result, const Display *display, guint column);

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
