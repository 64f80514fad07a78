#include "catalog/values/format.h"

#include <string.h>
#include <zlib.h>

#define FIRST_RETRY_SECONDS 3
#define MAX_LENGTHENINGS 12

gsize
index_file_size(const IndexHeader *header)
{
    gsize numbers = 3 * (gsize)header->key_count + 2 + header->bucket_count + 1 + header->member_count +
                    header->slot_count;
    return sizeof *header + header->column_count * sizeof(IndexColumn) +
           header->example_count * sizeof(IndexExample) + header->value_count * sizeof(IndexValue) +
           numbers * sizeof(guint32) + header->key_bytes + header->text_bytes;
}

IndexFile
index_file_at(IndexHeader *header)
{
    IndexFile file = { .header = header, .columns = (IndexColumn *)(header + 1) };
    file.examples = (IndexExample *)(file.columns + header->column_count);
    file.values = (IndexValue *)(file.examples + header->example_count);
    file.key_values = (guint32 *)(file.values + header->value_count);
    file.key_sketches = file.key_values + header->key_count + 1;
    file.buckets = file.key_sketches + header->key_count;
    file.members = file.buckets + header->bucket_count + 1;
    file.keys.slots = file.members + header->member_count;
    file.keys.starts = file.keys.slots + header->slot_count;
    file.keys.texts = (char *)(file.keys.starts + header->key_count + 1);
    file.texts = file.keys.texts + header->key_bytes;

    file.keys.count = header->key_count;
    file.keys.slot_count = header->slot_count;
    memcpy(file.keys.seed, header->seed, sizeof header->seed);
    return file;
}

guint32
index_file_checksum(const IndexHeader *header)
{
    gsize skipped = offsetof(IndexHeader, version);
    return (guint32)crc32_z(0, (const guchar *)header + skipped, index_file_size(header) - skipped);
}

gint64
table_read_retry_at(TableRead read)
{
    /* Each pause is four times the last, so that a view which always times out soon costs nothing more. */
    return read.failed_at + ((gint64)FIRST_RETRY_SECONDS << 2 * MIN(read.failures - 1, MAX_LENGTHENINGS));
}
