#include "search/vector_index.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "search/vector_file.h"

#define MAX_DIMENSIONS 65536

void
vector_digest(const char *text, guchar digest[VECTOR_DIGEST_BYTES])
{
    crypto_generichash(digest, VECTOR_DIGEST_BYTES, (const guchar *)text, strlen(text), NULL, 0);
}

int
vector_entry_compare(const void *a, const void *b)
{
    return memcmp(a, b, VECTOR_DIGEST_BYTES);
}

gint16 *
vector_quantise(const float *vector, gsize dimensions)
{
    gint16 *whole = g_new0(gint16, vector_stride(dimensions));
    for (gsize i = 0; i < dimensions; i++)
        whole[i] = (gint16)lrintf(CLAMP(vector[i], -1, 1) * VECTOR_SCALE);
    return whole;
}

static gboolean
is_usable(const VectorHeader *header, gsize size, const char *model)
{
    guchar digest[VECTOR_DIGEST_BYTES];
    vector_digest(model, digest);
    if (size < sizeof *header || memcmp(header->magic, VECTOR_MAGIC, sizeof header->magic) != 0 ||
        memcmp(header->model, digest, sizeof digest) != 0 || header->dimensions > MAX_DIMENSIONS)
        return FALSE;
    gsize each = vector_stride(header->dimensions) * sizeof(gint16) + sizeof(VectorEntry);
    return size == sizeof *header + header->count * each;
}

VectorIndex *
vector_index_open(const char *path, const char *model)
{
    g_autoptr(GMappedFile) mapping = g_mapped_file_new(path, FALSE, NULL);
    if (mapping == NULL)
        return NULL;
    const VectorHeader *header = (const VectorHeader *)g_mapped_file_get_contents(mapping);
    if (!is_usable(header, g_mapped_file_get_length(mapping), model))
        return NULL;

    VectorIndex *index = g_new(VectorIndex, 1);
    index->mapping = g_steal_pointer(&mapping);
    index->header = header;
    index->vectors = (const gint16 *)(header + 1);
    index->entries =
        (const VectorEntry *)(index->vectors + header->count * vector_stride(header->dimensions));
    return index;
}

void
vector_index_close(VectorIndex *index)
{
    g_mapped_file_unref(index->mapping);
    g_free(index);
}

gsize
vector_index_dimensions(const VectorIndex *index)
{
    return index->header->dimensions;
}

gboolean
vector_index_is_complete(const VectorIndex *index)
{
    return index->header->complete != 0;
}

guint32
vector_index_find(const VectorIndex *index, const char *text)
{
    if (index == NULL)
        return VECTOR_ABSENT;
    VectorEntry sought;
    vector_digest(text, sought.digest);
    guint32 count = index->header->count;
    const VectorEntry *found = bsearch(&sought, index->entries, count, sizeof sought, vector_entry_compare);
    return found != NULL && found->number < count ? found->number : VECTOR_ABSENT;
}

/*
 * Integer sums may be reordered, so GCC makes this SSE2's multiply-and-add with no special flags. It is not
 * inlined, as GCC would then forget that the length is whole blocks. The sum is unsigned so that a damaged
 * file cannot overflow it.
 */
G_NO_INLINE static gint32
dot_product(const gint16 *a, const gint16 *b, gsize blocks)
{
    guint32 sum = 0;
    for (gsize i = 0; i < blocks * VECTOR_BLOCK; i++)
        sum += (guint32)(a[i] * b[i]);
    return (gint32)sum;
}

void
vector_index_scan(const VectorIndex *index, const float *query, const guint32 *numbers, gsize count,
                  float *cosines)
{
    gsize stride = vector_stride(index->header->dimensions);
    g_autofree gint16 *whole = vector_quantise(query, index->header->dimensions);
    for (gsize i = 0; i < count; i++) {
        if (numbers[i] != VECTOR_ABSENT)
            cosines[i] =
                (float)dot_product(index->vectors + numbers[i] * stride, whole, stride / VECTOR_BLOCK) /
                (VECTOR_SCALE * VECTOR_SCALE);
    }
}
