/* A vector index on disk: the header, the vectors, and then an entry for each, sorted by digest. */
#pragma once

#include <glib.h>

#define VECTOR_MAGIC "rowvec1"
#define VECTOR_DIGEST_BYTES 16
/* Vectors are padded with zeros to whole blocks, so that the compiler can vectorise the scan at -O2. */
#define VECTOR_BLOCK 32
/* The product of two vectors of length 1 then fits in 32 bits. */
#define VECTOR_SCALE 32767.0F

typedef struct {
    char magic[8];
    guchar model[VECTOR_DIGEST_BYTES];
    guint32 dimensions;
    guint32 count;
    guint32 complete;
    guchar padding[28]; /* to a cache line */
} VectorHeader;

typedef struct {
    guchar digest[VECTOR_DIGEST_BYTES];
    guint32 number;
} VectorEntry;

struct VectorIndex {
    GMappedFile *mapping;
    const VectorHeader *header;
    const gint16 *vectors;
    const VectorEntry *entries;
};

static inline gsize
vector_stride(gsize dimensions)
{
    return (dimensions + VECTOR_BLOCK - 1) / VECTOR_BLOCK * VECTOR_BLOCK;
}

void vector_digest(const char *text, guchar digest[VECTOR_DIGEST_BYTES]);
int vector_entry_compare(const void *a, const void *b);

/* A padded copy in integers, for the caller to free. */
gint16 *vector_quantise(const float *vector, gsize dimensions);
