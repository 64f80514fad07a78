/* Finds the stored values that a phrase means. The index is one file, which all workers map. */
#pragma once

#include "db/db.h"

typedef struct ValueIndex ValueIndex;

/* Told of each step of a long task. */
typedef struct {
    void (*report)(gpointer data, const char *what, gsize done, gsize total);
    gpointer data;
} Progress;

/*
 * Samples the columns of `scope` within the source's limits, and replaces the file at `path` atomically.
 * A table that cannot be read in time is indexed as far as it was read. `progress` may be NULL.
 */
gboolean values_build(const char *path, DbPool *pool, const SqlScope *scope, const SourceSettings *source,
                      const Progress *progress, Deadline deadline, GError **error);

/*
 * NULL if there is no usable index. It answers only for columns that are in `schema`, which must outlive
 * it, and never for a table with a row filter.
 */
ValueIndex *values_open(const char *path, const Schema *schema);
void values_close(ValueIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ValueIndex, values_close)

/* Changes with the indexed values. */
const char *values_version(const ValueIndex *index);

/* FALSE if the schema has gained columns since the build. */
gboolean values_cover_schema(const ValueIndex *index);

/* What the sample showed of a column. */
typedef struct {
    gsize sampled; /* rows */
    gsize nulls;
    gsize distinct;
    gboolean complete; /* every row was read, and every distinct text value is in the index */
    ValueType holds;   /* TYPE_DATE for text that is all ISO dates, TYPE_INTEGER for all digits, and so on */
} ColumnProfile;

/* FALSE for a column that was not sampled. */
gboolean values_profile(const ValueIndex *index, const Column *column, ColumnProfile *profile);

/* Appends copies of a categorical column's commonest values to `out`; nothing for other columns. */
void values_examples(const ValueIndex *index, const Column *column, GPtrArray *out);

typedef struct {
    const Column *column;
    const char *value; /* as stored; it lives as long as the index */
    double score;      /* 1 if it differs only in case, accents or padding; less for a plural or a typo */
} ValueMatch;

typedef enum {
    VALUES_SAME,    /* but for case, accents and padding; under a microsecond */
    VALUES_SIMILAR, /* also plurals and typos */
} ValueSearch;

/* An array of ValueMatch, the best first. A NULL index finds nothing. */
GArray *values_find(const ValueIndex *index, const char *phrase, ValueSearch search);
