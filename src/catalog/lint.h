#pragma once

#include "catalog/catalog.h"

/*
 * What in app-schema.md and in `include`, `exclude` and `show` no longer fits the database: char *, each
 * "FILE:LINE: what, and the nearest name". The engine validates terms and examples. It is empty if all
 * fits, and NULL if the file or the database cannot be read.
 */
GPtrArray *source_lint(Source *source, Deadline deadline, GError **error);
