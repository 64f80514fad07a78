#pragma once

#include "present/chart/chart.h"

/* A result of `columns` such as "country:text,revenue:decimal", and of JSON `rows` with ' for ". */
json_object *sample_result(const char *columns, const char *rows);

/*
 * A result with a stated display. Each of `columns` is "Heading:format", then for an amount perhaps ":use",
 * and ends with "+" if it adds up. What is earlier, a change or a share is so of the last plain measure.
 */
json_object *sample_shown(const char *columns, const char *rows);

/* Either of those: `columns` with a "|" in it, or at its end, are for sample_shown(). */
json_object *sample_of(const char *columns, const char *rows);

/* The markup of a chart that must fit, whose marks link to "/d?a". The caller frees it. */
char *sample_draw(json_object *result, ChartKind kind);
