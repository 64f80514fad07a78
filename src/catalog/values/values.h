/* Finds the stored values that a phrase means. The index is one file, which all workers map. */
#pragma once

#include "catalog/hiding/screen.h"
#include "catalog/values/looked_up.h"
#include "catalog/values/shape.h"
#include "catalog/values/value_visibility.h"

/* Longer values are not indexed. */
#define VALUE_MAX_CHARS 100

typedef struct ValueIndex ValueIndex;

/* Told of each step of a long task. */
typedef struct {
    void (*report)(gpointer data, const char *what, gsize done, gsize total);
    gpointer data;
} Progress;

typedef enum {
    READ_ALL_TABLES,
    READ_MISSING_TABLES, /* those with a column that the file lacks, and those that are due for a retry */
} IndexReach;

/*
 * Samples the columns of the screen's scope within the source's limits, and replaces the file at `path`
 * atomically. A table that cannot be read, or not in time, keeps its old values, or else is indexed as far as
 * it was read. If the source itself goes away, the build fails and the old file stays. The Columns whose
 * values are credentials are added to the file of findings. `progress` may be NULL.
 */
gboolean values_build(const char *path, Screen *screen, IndexReach reach, const Progress *progress,
                      Deadline deadline, GError **error);

/*
 * NULL if there is no usable index. It answers only for columns that are in `schema`, which must outlive
 * it. Of a table that hides rows it gives no value, and a profile that is never `complete`.
 */
ValueIndex *values_open(const char *path, const Schema *schema);

/* The same file, for a part of the schema. */
ValueIndex *values_narrow(const ValueIndex *whole, const Schema *schema);

/*
 * The same as `shared`, which must outlive it, but values_find() also gives those values of tables that hide
 * rows which `visibility` finds visible. So it may wait for the database. Takes `visibility`.
 */
ValueIndex *values_with_visibility(const ValueIndex *shared, ValueVisibility *visibility);

/*
 * The same as `index`, which must outlive it, but values_find() also gives what is in `found`. Takes `found`.
 */
ValueIndex *values_with_looked_up(const ValueIndex *index, LookedUp *found);

/* That `found`; NULL for any other index, and for none. */
const LookedUp *values_looked_up(const ValueIndex *index);

void values_close(ValueIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ValueIndex, values_close)

/* Changes with the indexed values. */
const char *values_version(const ValueIndex *index);

/* FALSE if the schema has gained columns since the build. */
gboolean values_cover_schema(const ValueIndex *index);

/* Whether it is time to read again a table whose reading failed. */
gboolean values_need_retry(const ValueIndex *index);

/* What the sample showed of a column. */
typedef struct {
    gsize sampled; /* rows */
    gsize nulls;
    gsize distinct;    /* at least; outside text columns, counting stops at 1,000 */
    gboolean complete; /* every row was read, and every distinct value is in the index: only ever for text */
    ValueType holds;   /* TYPE_DATE for text that is all ISO dates, TYPE_INTEGER for all digits, and so on */
    ValueShape shape;
} ColumnSample;

/*
 * Whether many rows have no value. Such a date tells of something that happened to a row, and not of the row.
 */
static inline gboolean
sample_is_sparse(const ColumnSample *sample)
{
    return sample->sampled >= 5 &&
           (sample->nulls + sample->shape.blanks) * (sample->sampled >= 20 ? 5 : 2) > sample->sampled;
}

/* FALSE for a column that was not sampled, such as one of bytes or of passwords, and for a NULL index. */
gboolean values_sample(const ValueIndex *index, const Column *column, ColumnSample *sample);

typedef struct {
    const char *value; /* it lives as long as the index */
    gsize rows;        /* of those that were sampled */
} ValueCount;

/* Up to 12 ValueCounts, the commonest first. Empty unless the column holds only a few different texts. */
GArray *values_commonest(const ValueIndex *index, const Column *column);

/* The same, from rows that the user may not see too. Show none but those that the user is told anyway. */
GArray *values_commonest_in_all_rows(const ValueIndex *index, const Column *column);

/* Appends copies of those values to `out`, if they repeat. They may be people's names: see categories.h. */
void values_examples(const ValueIndex *index, const Column *column, GPtrArray *out);

typedef struct {
    const Column *column;
    const char *value; /* as stored; it lives as long as the index */
    double score;      /* one of those below; for a typo, the share of letters that are right, at most 0.9 */
} ValueMatch;

#define VALUE_SCORE_SAME 1.0        /* but for case, accents or padding */
#define VALUE_SCORE_PUNCTUATED 0.97 /* "in transit" for "in_transit" */
#define VALUE_SCORE_PLURAL 0.95
#define VALUE_SCORE_TYPO 0.9

/* Appends it to an array of ValueMatch, unless that has the same text of the same column. */
void value_matches_add(GArray *matches, ValueMatch match);

typedef enum {
    VALUES_SAME,    /* but for case, accents and padding; under a microsecond */
    VALUES_SIMILAR, /* also punctuation, plurals and typos, but never other digits */
} ValueSearch;

/* An array of ValueMatch, the best first. A NULL index finds nothing. */
GArray *values_find(const ValueIndex *index, const char *phrase, ValueSearch reach);

typedef gboolean ValueTest(const Column *column, const char *value);

/* Up to 200 ValueMatches, with no score, that have a word which starts with `folded`. It reads every key. */
GArray *values_starting_with(const ValueIndex *index, const char *folded, ValueTest *is_wanted);

/*
 * Whether VALUES_SAME may find the `length` bytes at `folded`, from text_fold(). It allocates nothing. It
 * heeds no access rule, so a TRUE is no reason to show anything.
 */
gboolean values_may_hold(const ValueIndex *index, const char *folded, gsize length);
