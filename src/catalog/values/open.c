#include <string.h>

#include "base/array.h"
#include "catalog/schema_copy.h"
#include "catalog/values/format.h"

static gboolean
is_intact(GMappedFile *mapping)
{
    const IndexHeader *header = (const IndexHeader *)g_mapped_file_get_contents(mapping);
    gsize size = g_mapped_file_get_length(mapping);
    return size >= sizeof *header && memcmp(header->magic, INDEX_MAGIC, sizeof header->magic) == 0 &&
           size == index_file_size(header) && header->checksum == index_file_checksum(header);
}

static const Column *
find_column(const Schema *schema, const char *schema_name)
{
    const char *table_name = schema_name + strlen(schema_name) + 1;
    const char *name = table_name + strlen(table_name) + 1;
    const Table *table = schema_find_exact_table(schema, schema_name, table_name);
    const Column *column = table != NULL ? table_find_column(table, name) : NULL;
    return column != NULL && g_str_equal(column->name, name) ? column : NULL;
}

static void
bind_columns(ValueIndex *index, const Schema *schema)
{
    gsize missing = 0;
    index->retry_at = G_MAXINT64;
    FOR_EACH (const Table, table, schema->tables)
        missing += table->columns->len;
    for (guint32 i = 0; i < index->file.header->column_count; i++) {
        IndexColumn *entry = &index->file.columns[i];
        const Column *column = find_column(schema, index->file.texts + entry->names);
        missing -= column != NULL;
        index->columns[i] = entry->was_sampled ? column : NULL;
        if (column != NULL)
            g_hash_table_insert(index->entries, (gpointer)column, entry);
        if (column != NULL && entry->read.failures > 0)
            index->retry_at = MIN(index->retry_at, table_read_retry_at(entry->read));
    }
    index->covers_schema = missing == 0;
}

static ValueIndex *
index_new(GMappedFile *mapping, const Schema *schema)
{
    ValueIndex *index = g_new0(ValueIndex, 1);
    index->file = index_file_at((IndexHeader *)g_mapped_file_get_contents(mapping));
    index->mapping = g_mapped_file_ref(mapping);
    index->columns = g_new0(const Column *, index->file.header->column_count);
    index->categories = g_new0(GPtrArray *, index->file.header->column_count);
    index->entries = g_hash_table_new(NULL, NULL);
    bind_columns(index, schema);
    return index;
}

ValueIndex *
values_open(const char *path, const Schema *schema)
{
    g_autoptr(GMappedFile) mapping = g_mapped_file_new(path, FALSE, NULL);
    return mapping != NULL && is_intact(mapping) ? index_new(mapping, schema) : NULL;
}

ValueIndex *
values_narrow(const ValueIndex *whole, const Schema *schema)
{
    return index_new(whole->mapping, schema);
}

ValueIndex *
values_with_visibility(const ValueIndex *shared, ValueVisibility *visibility)
{
    ValueIndex *index = g_memdup2(shared, sizeof *shared);
    index->visibility = visibility;
    return index;
}

ValueIndex *
values_with_looked_up(const ValueIndex *index, LookedUp *found)
{
    ValueIndex *wider = g_memdup2(index, sizeof *index);
    wider->looked_up = found;
    return wider;
}

const LookedUp *
values_looked_up(const ValueIndex *index)
{
    return index != NULL ? index->looked_up : NULL;
}

void
values_close(ValueIndex *index)
{
    if (index == NULL)
        return;
    if (index->looked_up != NULL) {
        looked_up_free(index->looked_up);
    } else if (index->visibility != NULL) {
        value_visibility_free(index->visibility);
    } else {
        for (guint32 i = 0; i < index->file.header->column_count; i++)
            g_clear_pointer(&index->categories[i], g_ptr_array_unref);
        g_free(index->categories);
        g_hash_table_unref(index->entries);
        g_free(index->columns);
        g_mapped_file_unref(index->mapping);
    }
    g_free(index);
}

const char *
values_version(const ValueIndex *index)
{
    return index->file.header->version;
}

gboolean
values_cover_schema(const ValueIndex *index)
{
    return index->covers_schema;
}

gboolean
values_need_retry(const ValueIndex *index)
{
    return index->retry_at <= g_get_real_time() / G_USEC_PER_SEC;
}

static const IndexColumn *
find_entry(const ValueIndex *index, const Column *column)
{
    const IndexColumn *entry = index == NULL ? NULL : g_hash_table_lookup(index->entries, column);
    return entry != NULL && entry->was_sampled ? entry : NULL;
}

gboolean
values_sample(const ValueIndex *index, const Column *column, ColumnSample *sample)
{
    const IndexColumn *entry = find_entry(index, column);
    if (entry == NULL)
        return FALSE;
    *sample = (ColumnSample){ entry->sampled, entry->nulls, entry->distinct,
                              entry->complete && !table_hides_rows(column->table), entry->holds };
    memcpy(&sample->shape, entry->shape, sizeof sample->shape);
    return TRUE;
}

GArray *
values_commonest_in_all_rows(const ValueIndex *index, const Column *column)
{
    GArray *commonest = g_array_new(FALSE, FALSE, sizeof(ValueCount));
    const IndexColumn *entry = find_entry(index, column);
    for (guint32 i = 0; entry != NULL && i < entry->example_count; i++) {
        const IndexExample *example = &index->file.examples[entry->first_example + i];
        ValueCount count = { index->file.texts + example->text, example->rows };
        g_array_append_val(commonest, count);
    }
    return commonest;
}

GArray *
values_commonest(const ValueIndex *index, const Column *column)
{
    return values_commonest_in_all_rows(table_hides_rows(column->table) ? NULL : index, column);
}

void
values_examples(const ValueIndex *index, const Column *column, GPtrArray *out)
{
    const IndexColumn *entry = find_entry(index, column);
    if (entry == NULL || !entry->repeats)
        return;
    g_autoptr(GArray) commonest = values_commonest(index, column);
    for (guint i = 0; i < commonest->len; i++)
        g_ptr_array_add(out, g_strdup(g_array_index(commonest, ValueCount, i).value));
}
