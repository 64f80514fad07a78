/* Writes the file that vector_index.h reads. */
#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "search/dictionary.h"
#include "search/vector_file.h"
#include "search/vector_index.h"

struct VectorWriter {
    char *path;
    char *draft_path;
    FILE *draft; /* a failed write shows when it is saved */
    VectorHeader header;
    Dictionary digests;
};

static gboolean
fail_to_write(const VectorWriter *writer, GError **error)
{
    return fail_with(error, ERROR_INTERNAL, "cannot write %s: %s", writer->draft_path, g_strerror(errno));
}

VectorWriter *
vector_writer_new(const char *path, const char *model, GError **error)
{
    g_autoptr(VectorWriter) writer = g_new0(VectorWriter, 1);
    writer->path = g_strdup(path);
    writer->draft_path = g_strconcat(path, ".new", NULL);
    writer->header = (VectorHeader){ .magic = VECTOR_MAGIC };
    vector_digest(model, writer->header.model);
    dictionary_init(&writer->digests);
    writer->draft = fopen(writer->draft_path, "we");
    if (writer->draft == NULL || fseek(writer->draft, sizeof writer->header, SEEK_SET) != 0) {
        fail_to_write(writer, error);
        return NULL;
    }
    return g_steal_pointer(&writer);
}

void
vector_writer_free(VectorWriter *writer)
{
    if (writer->draft != NULL)
        fclose(writer->draft);
    g_unlink(writer->draft_path);
    dictionary_clear(&writer->digests);
    g_free(writer->draft_path);
    g_free(writer->path);
    g_free(writer);
}

static gboolean
append(VectorWriter *writer, const guchar *digest, const gint16 *vector, gsize dimensions)
{
    VectorHeader *header = &writer->header;
    if (header->count > 0 && header->dimensions != dimensions)
        return FALSE;
    if (dictionary_add(&writer->digests, (const char *)digest, VECTOR_DIGEST_BYTES) == header->count) {
        fwrite(vector, sizeof *vector, vector_stride(dimensions), writer->draft);
        header->dimensions = dimensions;
        header->count++;
    }
    return TRUE;
}

static gboolean
copy(VectorWriter *writer, const VectorIndex *old, const guchar *digest, guint32 number)
{
    gsize dimensions = old->header->dimensions;
    return number < old->header->count &&
           append(writer, digest, old->vectors + number * vector_stride(dimensions), dimensions);
}

gboolean
vector_writer_keep(VectorWriter *writer, const VectorIndex *old, const char *text)
{
    guchar digest[VECTOR_DIGEST_BYTES];
    vector_digest(text, digest);
    return dictionary_find(&writer->digests, (const char *)digest, sizeof digest) != DICTIONARY_ABSENT ||
           (old != NULL && copy(writer, old, digest, vector_index_find(old, text)));
}

void
vector_writer_keep_all(VectorWriter *writer, const VectorIndex *old)
{
    for (guint32 i = 0; old != NULL && i < old->header->count; i++)
        copy(writer, old, old->entries[i].digest, old->entries[i].number);
}

gboolean
vector_writer_add(VectorWriter *writer, const char *text, const float *vector, gsize dimensions)
{
    guchar digest[VECTOR_DIGEST_BYTES];
    vector_digest(text, digest);
    g_autofree gint16 *whole = vector_quantise(vector, dimensions);
    return append(writer, digest, whole, dimensions);
}

static void
write_entries(VectorWriter *writer)
{
    guint32 count = writer->header.count;
    if (count == 0)
        return;
    g_autofree VectorEntry *entries = g_new(VectorEntry, count);
    for (guint32 i = 0; i < count; i++) {
        memcpy(entries[i].digest, dictionary_text(&writer->digests, i), VECTOR_DIGEST_BYTES);
        entries[i].number = i;
    }
    qsort(entries, count, sizeof *entries, vector_entry_compare);
    fwrite(entries, sizeof *entries, count, writer->draft);
}

gboolean
vector_writer_save(VectorWriter *writer, gboolean complete, GError **error)
{
    FILE *draft = writer->draft;
    writer->header.complete = complete;
    write_entries(writer);
    gboolean saved = fseek(draft, 0, SEEK_SET) == 0 &&
                     fwrite(&writer->header, sizeof writer->header, 1, draft) == 1 && fflush(draft) == 0 &&
                     !ferror(draft) && fsync(fileno(draft)) == 0 &&
                     g_rename(writer->draft_path, writer->path) == 0;
    return saved || fail_to_write(writer, error);
}
