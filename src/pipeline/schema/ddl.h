/* Tables written as CREATE TABLE statements, from parts that are prepared once for a registry. */
#pragma once

#include "catalog/registry.h"

typedef enum {
    SHOW_NAME = 1 << 0, /* of a table or a column; without it, neither of the others shows */
    SHOW_DESCRIPTION = 1 << 1,
    SHOW_VALUES = 1 << 2, /* its categories, which render.c lists apart from the tables */
    SHOW_ALL = SHOW_NAME | SHOW_DESCRIPTION | SHOW_VALUES,
} Detail;

typedef struct {
    char *name;        /* quoted as the dialect needs */
    char *type;        /* a column's, if it has one; or NULL */
    char *description; /* on one line, with the synonyms; or NULL */
} DdlParts;

typedef struct {
    const Table *table;
    guint32 number; /* its place in the schema */
    const DdlParts *parts;
    const DdlParts *column_parts; /* in the table's order */
    guint8 detail;
    guint8 *column_details; /* NULL to show all of every column */
} TableView;

/* A view that shows everything. */
TableView ddl_view(const Registry *registry, const Table *table);

/* The Details that show of the column at this place in its table. */
guint ddl_column_detail(const TableView *view, guint column);

/*
 * Appends the views that show. A foreign key appears only if the table that it refers to does, unless
 * `others` is the registry in which to find that table.
 */
void ddl_append(GString *out, const TableView *views, guint count, const Registry *others);

/* About how many tokens all of the registry's tables take. */
guint ddl_estimate_tokens(const Registry *registry);

/* People's text as a prompt may hold it: on one line, and of at most `max_chars`. */
char *ddl_flatten(const char *text, gsize max_chars);
