#pragma once

#include "present/chart/chart.h"

/* A result of `columns` such as "country:text,revenue:decimal", and of JSON `rows` with ' for ". */
json_object *sample_result(const char *columns, const char *rows);

/* The markup of a chart that must fit. The caller frees it. */
char *sample_draw(json_object *result, ChartKind kind);
