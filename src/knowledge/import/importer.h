/* What the importers share: making Records, and writing expressions in a source's own names. */
#pragma once

#include "base/arena.h"
#include "knowledge/import/import.h"
#include "sql/tree/tree.h"

/* Of metrics and fields that are built from each other. A circle ends there too. */
#define IMPORT_MAX_NESTING 20

/* Runs its statement for each element of a JSON array. Anything else has none. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in parentheses
#define FOR_EACH_JSON(item, array)                                                                           \
    for (gsize item##_at = 0, item##_go = 1; item##_go && item##_at < json_length(array); item##_at++)       \
        for (json_object *item = (item##_go = 0, json_at(array, item##_at)); !item##_go; item##_go = 1)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    const ImportTarget *target;
    const Schema *schema;
    Harvest *harvest;
    Arena *arena;        /* holds the texts that the functions below return */
    GHashTable *records; /* a record's identity → it */
    GHashTable *keys;    /* the first Column of each imported key → the Table that it leads to */
    const char *fault;   /* why the thing in hand cannot be taken */
} Importer;

Importer importer_begin(const ImportTarget *target, Harvest *harvest);
void importer_clear(Importer *importer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Importer, importer_clear)

/* ossie.c and dbt.c */
gboolean ossie_read(Importer *importer, json_object *document, GError **error);
gboolean dbt_read(Importer *importer, json_object *document, GError **error);

/* importer.c. Sets the fault, and returns NULL. */
G_GNUC_PRINTF(2, 3) gpointer importer_fail(Importer *importer, const char *format, ...);

/* Reports the fault: the metric "churn" is left out, because… */
void importer_leave_out(Importer *importer, const char *what, const char *name);

/* Fails unless each element of the member `key`, if there is one, is an object with a name. */
gboolean importer_check_list(json_object *owner, const char *key, const char *place, GError **error);

/* The first element of `array` with this name, in any letter case; or NULL. */
json_object *importer_find_named(json_object *array, const char *name);

/* What a file says of one thing. Any of it may be NULL. */
typedef struct {
    const char *name;
    const char *label;
    const char *description;
    json_object *synonyms;
} ImportedWords;

void importer_describe_source(Importer *importer, const char *description);

/* A name or a label that is not the database's own becomes a synonym. */
void importer_describe_table(Importer *importer, const Table *table, ImportedWords words);
void importer_describe_column(Importer *importer, const Column *column, ImportedWords words);
void importer_set_time(Importer *importer, const Column *column);

/* NULL, with a fault, if another term has that name. */
Record *importer_add_term(Importer *importer, ImportedWords words, const char *sql);

/* Both are lists of Columns. FALSE, with a fault, if the first leads elsewhere already. */
gboolean importer_add_key(Importer *importer, List from, List to);

/* Whether keys lead from one table to the other in just one way of at most `hops` steps. */
gboolean importer_has_one_way(const Importer *importer, const Table *from, const Table *to, guint hops);

/* expressions.c. Each returns NULL with a fault. A source such as "db"."schema"."table". */
const Table *importer_find_table(Importer *importer, const char *source);
const Table *importer_table_named(Importer *importer, const char *schema, const char *name);
const Column *importer_find_column(Importer *importer, const Table *table, const char *name);

/* The column that `sql` is no more than; else NULL, with no fault. */
const Column *importer_plain_column(Importer *importer, const Table *table, const char *sql);

/* One expression with no subquery. The caller frees it, and `sql` must outlive it. */
SqlTree *importer_parse(Importer *importer, const char *sql);

/* The SQL that an EXPR_COLUMN or an EXPR_STAR stands for. */
typedef const char *NameResolver(Importer *importer, const Expr *name, gconstpointer data);

/* `sql` with its names replaced. */
const char *importer_expression(Importer *importer, const char *sql, NameResolver *resolve,
                                gconstpointer data);

/* The same for an expression of the columns of one table. */
const char *importer_row_expression(Importer *importer, const Table *table, const char *sql);

const char *importer_column_sql(Importer *importer, const Column *column);

/* `sql`, in parentheses unless it is a name or a call. */
const char *importer_enclose(Importer *importer, const char *sql);

/* A value that no row of the table lacks, so that a COUNT of it counts that table's rows. */
const char *importer_row_value(Importer *importer, const Table *table);

/* Has a measure of the table keep its deleted and test rows, as the tool that defined it does. */
const char *importer_with_all_rows(Importer *importer, const Table *table, const char *measure);
