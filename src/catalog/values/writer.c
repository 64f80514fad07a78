#include "catalog/values/writer.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "catalog/values/spelling.h"

#define NAMES_OF_COLUMN 3 /* its schema's, its table's and its own */

struct IndexWriter {
    GArray *columns;    /* IndexColumn */
    GArray *examples;   /* IndexExample */
    GArray *values;     /* IndexValue, ordered by column */
    GArray *value_keys; /* guint32, for each of `values` */
    Dictionary keys;
    guint32 signature_count;
    GString *texts;
};

IndexWriter *
index_writer_new(void)
{
    IndexWriter *writer = g_new0(IndexWriter, 1);
    writer->columns = g_array_new(FALSE, FALSE, sizeof(IndexColumn));
    writer->examples = g_array_new(FALSE, FALSE, sizeof(IndexExample));
    writer->values = g_array_new(FALSE, FALSE, sizeof(IndexValue));
    writer->value_keys = g_array_new(FALSE, FALSE, sizeof(guint32));
    writer->texts = g_string_new(NULL);
    dictionary_init(&writer->keys);
    return writer;
}

void
index_writer_free(IndexWriter *writer)
{
    g_array_unref(writer->columns);
    g_array_unref(writer->examples);
    g_array_unref(writer->values);
    g_array_unref(writer->value_keys);
    g_string_free(writer->texts, TRUE);
    dictionary_clear(&writer->keys);
    g_free(writer);
}

static guint32
add_text(IndexWriter *writer, const char *text)
{
    guint32 start = writer->texts->len;
    g_string_append_len(writer->texts, text, (gssize)strlen(text) + 1);
    return start;
}

/* Fills `signatures` and returns their number. */
static guint
sign_key(const Dictionary *keys, guint32 key, guint32 *signatures, guint32 *sketch)
{
    Spelling spelling;
    spelling_init(&spelling, dictionary_text(keys, key));
    *sketch = spelling.sketch;
    return spelling_stored_signatures(&spelling, signatures);
}

static void
add_value(IndexWriter *writer, const char *text)
{
    g_autofree char *folded = text_fold(text);
    guint32 known = writer->keys.count;
    guint32 key = dictionary_add(&writer->keys, folded, strlen(folded));
    IndexValue value = { writer->columns->len, add_text(writer, text) };
    g_array_append_val(writer->values, value);
    g_array_append_val(writer->value_keys, key);
    if (key == known) {
        Spelling spelling;
        spelling_init(&spelling, folded);
        writer->signature_count += spelling_stored_count(&spelling);
    }
}

void
index_writer_add(IndexWriter *writer, Tally *tally, TableRead read)
{
    guint32 names = add_text(writer, tally->column->table->schema);
    add_text(writer, tally->column->table->name);
    add_text(writer, tally->column->name);

    guint32 indexed = tally_settle(tally) ? tally->values.count : 0;
    for (guint32 i = 0; i < indexed; i++)
        add_value(writer, dictionary_text(&tally->values, i));

    g_autoptr(GArray) examples = tally_examples(tally);
    ColumnSample sample = tally_sample(tally);
    IndexColumn column = { names,
                           tally->was_sampled && !tally->is_secret,
                           sample.sampled,
                           sample.nulls,
                           sample.distinct,
                           sample.complete,
                           sample.holds,
                           writer->examples->len,
                           examples->len,
                           indexed,
                           tally_repeats(tally),
                           .read = read };
    memcpy(column.shape, &tally->shape, sizeof column.shape);
    g_array_append_val(writer->columns, column);
    for (guint i = 0; i < examples->len; i++) {
        guint32 number = g_array_index(examples, guint32, i);
        IndexExample example = { add_text(writer, dictionary_text(&tally->values, number)),
                                 g_array_index(tally->counts, guint32, number) };
        g_array_append_val(writer->examples, example);
    }
}

gsize
index_writer_copy(IndexWriter *writer, const IndexFile *old, const IndexColumn *entry, TableRead read)
{
    IndexColumn column = *entry;
    column.names = writer->texts->len;
    column.first_example = writer->examples->len;
    column.complete = entry->complete && read.failures == 0;
    column.read = read;

    gsize cost = 0;
    const char *text = old->texts + entry->names;
    for (guint i = 0; i < NAMES_OF_COLUMN; i++, text += strlen(text) + 1)
        add_text(writer, text);
    for (guint32 i = 0; i < entry->value_count; i++, text += strlen(text) + 1) {
        add_value(writer, text);
        cost += tally_cost(strlen(text));
    }
    for (guint32 i = 0; i < entry->example_count; i++) {
        IndexExample example = old->examples[entry->first_example + i];
        example.text = add_text(writer, old->texts + example.text);
        g_array_append_val(writer->examples, example);
    }
    g_array_append_val(writer->columns, column);
    return cost;
}

/*
 * The middle of a counting sort: turns the size of each of `count` groups into where it ends. Placing an item
 * then steps its group's number back, so that it finishes where the group starts.
 */
static void
sizes_to_ends(guint32 *sizes, guint32 count)
{
    for (guint32 i = 1; i <= count; i++)
        sizes[i] += sizes[i - 1];
}

static void
group_values(const IndexWriter *writer, const IndexFile *file)
{
    const guint32 *keys = (const guint32 *)writer->value_keys->data;
    for (guint i = 0; i < writer->values->len; i++)
        file->key_values[keys[i]]++;
    sizes_to_ends(file->key_values, writer->keys.count);
    for (guint i = writer->values->len; i-- > 0;)
        file->values[--file->key_values[keys[i]]] = g_array_index(writer->values, IndexValue, i);
}

/* Signs each key twice, which is cheaper than the memory to keep the signatures. */
static void
fill_buckets(const IndexFile *file)
{
    guint32 signatures[SPELLING_MAX_SIGNATURES];
    guint32 bucket_count = file->header->bucket_count;
    for (guint32 key = 0; key < file->keys.count; key++) {
        for (guint i = sign_key(&file->keys, key, signatures, &file->key_sketches[key]); i-- > 0;)
            file->buckets[signatures[i] % bucket_count]++;
    }
    sizes_to_ends(file->buckets, bucket_count);
    for (guint32 key = file->keys.count; key-- > 0;) {
        for (guint i = sign_key(&file->keys, key, signatures, &file->key_sketches[key]); i-- > 0;)
            file->members[--file->buckets[signatures[i] % bucket_count]] = key;
    }
}

/* As memcpy(), which may not be given the NULL of an empty array. */
static void
copy(gpointer to, gconstpointer from, gsize size)
{
    if (size > 0)
        memcpy(to, from, size);
}

static IndexHeader
describe(const IndexWriter *writer)
{
    IndexHeader header = {
        .magic = INDEX_MAGIC,
        .column_count = writer->columns->len,
        .example_count = writer->examples->len,
        .value_count = writer->values->len,
        .key_count = writer->keys.count,
        .slot_count = writer->keys.slot_count,
        .bucket_count = writer->signature_count / 8 + 1,
        .member_count = writer->signature_count,
        .key_bytes = writer->keys.starts[writer->keys.count],
        .text_bytes = writer->texts->len,
    };
    memcpy(header.seed, writer->keys.seed, sizeof header.seed);

    /* The texts are the names, values and examples of each column. More rows of the same change nothing. */
    guchar digest[16];
    crypto_generichash(digest, sizeof digest, (const guchar *)writer->texts->str, writer->texts->len, NULL,
                       0);
    sodium_bin2hex(header.version, sizeof header.version, digest, sizeof digest);
    return header;
}

gboolean
index_writer_save(const IndexWriter *writer, const char *path, GError **error)
{
    IndexHeader described = describe(writer);
    gsize size = index_file_size(&described);
    g_autofree IndexHeader *header = g_malloc0(size);
    *header = described;

    IndexFile file = index_file_at(header);
    copy(file.columns, writer->columns->data, header->column_count * sizeof *file.columns);
    copy(file.examples, writer->examples->data, header->example_count * sizeof *file.examples);
    copy(file.keys.slots, writer->keys.slots, header->slot_count * sizeof *file.keys.slots);
    copy(file.keys.starts, writer->keys.starts, (header->key_count + 1) * sizeof *file.keys.starts);
    copy(file.keys.texts, writer->keys.texts, header->key_bytes);
    copy(file.texts, writer->texts->str, header->text_bytes);
    group_values(writer, &file);
    fill_buckets(&file);
    header->checksum = index_file_checksum(header);
    return g_file_set_contents_full(path, (const char *)header, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                    0640, error);
}
