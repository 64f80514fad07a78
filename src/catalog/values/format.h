/*
 * The index file: a header, then the arrays of an IndexFile in their order, in this machine's byte order.
 * A key is a folded text; its values are the stored texts, in any column, that fold to it.
 */
#pragma once

#include "catalog/values/shape.h"
#include "catalog/values/values.h"
#include "search/dictionary.h"

/* Change the number along with the layout, the signatures or text_fold(). */
#define INDEX_MAGIC "rowsay values 4"

typedef struct {
    char magic[16];
    guint32 checksum; /* CRC-32 of all that follows it */
    char version[36];
    guchar seed[DICTIONARY_SEED_BYTES];
    guint32 column_count, example_count, value_count, key_count, slot_count, bucket_count, member_count;
    guint32 key_bytes, text_bytes;
} IndexHeader;

/* How the reading of a table went. Each of its columns has a copy. */
typedef struct {
    guint32 failures;  /* in a row */
    guint32 failed_at; /* the last of them, in seconds since 1970 */
} TableRead;

/* In `texts`, its values follow its names, and its examples follow those. */
typedef struct {
    guint32 names; /* in `texts`: those of its schema, its table and itself, one after the other */
    guint32 was_sampled, sampled, nulls, distinct, complete, holds;
    guint32 first_example, example_count;
    guint32 value_count;
    guint32 repeats; /* its values do; the examples of any other column serve only values_commonest() */
    guchar shape[sizeof(ValueShape)]; /* as bytes, since the file does not align it */
    TableRead read;
} IndexColumn;

typedef struct {
    guint32 text; /* in `texts` */
    guint32 rows;
} IndexExample;

typedef struct {
    guint32 column;
    guint32 text; /* in `texts` */
} IndexValue;

typedef struct {
    IndexHeader *header;
    IndexColumn *columns;
    IndexExample *examples;
    IndexValue *values;    /* ordered by key */
    guint32 *key_values;   /* where each key's values start, and then where the last one's end */
    guint32 *key_sketches; /* Spelling.sketch */
    guint32 *buckets;      /* where each bucket's members start, and then where the last one's end */
    guint32 *members;      /* the keys that have a signature in the bucket */
    Dictionary keys;
    char *texts;
} IndexFile;

struct ValueIndex {
    GMappedFile *mapping;
    IndexFile file;
    const Column **columns; /* for each of the file's; NULL for one that the schema does not show */
    GHashTable *entries;    /* Column → IndexColumn, also if it was not sampled */
    GPtrArray **categories; /* for each of the file's columns; categories_of() fills it in, atomically */
    gboolean covers_schema;
    gint64 retry_at;             /* the earliest of its tables' */
    ValueVisibility *visibility; /* or NULL; with one, all above is borrowed */
    LookedUp *looked_up;         /* likewise */
};

/* The size of the file that `header` begins. */
gsize index_file_size(const IndexHeader *header);

/* Finds the arrays behind `header`. */
IndexFile index_file_at(IndexHeader *header);

guint32 index_file_checksum(const IndexHeader *header);

/* When a table whose reading failed is to be read again, in seconds since 1970. */
gint64 table_read_retry_at(TableRead read);
