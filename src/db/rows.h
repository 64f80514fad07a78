/* A query's result, with every value as the engine wrote it. */
#pragma once

#include "base/json.h"
#include "sql/schema.h"

typedef struct {
    char *name;
    ValueType type;
} ResultColumn;

typedef struct {
    const char *text; /* NULL for SQL's NULL; else valid UTF-8, followed by a NUL. Bytes are \x and hex. */
    guint32 length;   /* the text may hold NULs of its own */
    ValueType type;   /* in SQLite it may differ from its column's */
} Cell;

typedef struct {
    ResultColumn *columns;
    guint column_count;
    gsize row_count;
    gboolean truncated;  /* the engine had more, beyond the row or the byte limit */
    GArray *cells;       /* private */
    GStringChunk *texts; /* private */
} Rows;

/* No rows yet. Both functions copy what they are given; `cells` has one for each column. */
Rows *rows_new(const ResultColumn *columns, guint count);
void rows_add(Rows *rows, const Cell *cells);

const Cell *rows_cell(const Rows *rows, gsize row, guint column);

/* Append JSON in the forms that docs/api.md gives: [{"name", "type"}…] and [[cell…]…]. */
void rows_append_columns_json(const Rows *rows, GString *out);
void rows_append_json(const Rows *rows, GString *out);
void cell_append_json(const Cell *cell, GString *out);

/* Reads those back from the `columns`, `rows` and `truncated` of `result`. */
Rows *rows_from_json(json_object *result);

/* In `shape`, 9 stands for any digit: "9999-99-99". */
gboolean value_starts_like(const char *text, const char *shape);

void rows_free(Rows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, rows_free)
