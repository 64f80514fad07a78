/*
 * In PostgreSQL, `x.name` calls the function `name` whenever `x` has no such column. So a name that a
 * forbidden function shares passes only where it is surely a column.
 */
#pragma once

#include "base/json.h"
#include "sql/guard/inspection.h"

/* An item of a FROM clause. All its pointers are borrowed, and may be NULL. */
typedef struct {
    const char *name;      /* NULL if we do not know what it is called */
    json_object *renames;  /* its alias's column names */
    json_object *declared; /* its WITH query's column names */
    json_object *select;
    const Table *table;
} Range;

/* Checks the fields of a ColumnRef, against every Range of the statement. */
gboolean fields_check_column(const Inspection *inspection, const GArray *ranges, json_object *fields);

/* Checks what follows the parentheses of `(value).name`. */
gboolean fields_check_indirection(const Inspection *inspection, json_object *indirection);

/* The text of a list's String node, counted from the end: 0 is the last. Otherwise NULL. */
const char *fields_name(json_object *list, gsize from_end);
