/* The passages of the rows that a filter left, as the database holds them now. */
#pragma once

#include "pipeline/retrieve/filtered_rows.h"
#include "pipeline/run.h"
#include "search/dictionary.h"

#define POOL_MAX_ROWS 100000
#define POOL_MAX_BYTES (128 << 20)

/* Where a passage was first met. */
typedef struct {
    const Column *column;
    guint32 row;      /* among those read */
    guint32 last_row; /* that has it too */
    guint32 rows;     /* how many have it */
} Passage;

typedef struct {
    const Table *table;
    Dictionary texts; /* equal passages are one */
    GArray *passages; /* Passage, for each of `texts` */
    Rows *keys;       /* each row's primary key; NULL if it is not known */
    guint32 rows;
    gboolean overflowed; /* there was more than the limits allow */
} PassagePool;

/* `keyed` says that the rows will come with their primary key, and that it can be trusted. */
PassagePool *pool_new(const Table *table, gboolean keyed);
void pool_free(PassagePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PassagePool, pool_free)

void pool_empty(PassagePool *pool);

/* Runs the query of `filtered` through the guard, and adds its rows. */
gboolean pool_read(PassagePool *pool, const Run *run, const FilteredRows *filtered, GError **error);

/* Adds rows of that query which have been read already. */
void pool_add_rows(PassagePool *pool, const FilteredRows *filtered, const Rows *rows);

static inline const Passage *
pool_passage(const PassagePool *pool, guint32 number)
{
    return &g_array_index(pool->passages, Passage, number);
}

/* Fills in one entry of an answer's `evidence`, but for its score. */
void pool_describe(const PassagePool *pool, guint32 number, const Schema *schema, json_object *entry);
