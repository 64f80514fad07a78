/*
 * The columns in which indexing has found credentials. They are kept in a file of the source's folder: once
 * hidden, a column is not sampled again, so the next index could not tell.
 */
#pragma once

#include "base/json.h"
#include "sql/schema.h"

/* An object with an array of columns' names for each table. It is empty if there is no file yet. */
json_object *findings_read(const char *path);

/* Takes NULL for no findings. */
gboolean findings_have(json_object *findings, const Column *column);

/* Adds Columns. */
void findings_add(json_object *findings, const GPtrArray *columns);

/* Adds all of `more`. */
void findings_merge(json_object *findings, json_object *more);

/* Adds Columns to the file, which it replaces atomically. */
gboolean findings_save(const char *path, const GPtrArray *columns, GError **error);
