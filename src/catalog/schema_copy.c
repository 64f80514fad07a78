#include "catalog/schema_copy.h"

#include "base/array.h"

static void
copy_strings(GPtrArray *to, const GPtrArray *from)
{
    FOR_EACH (const char, text, from)
        g_ptr_array_add(to, g_strdup(text));
}

static guint
count_in(GHashTable *set, const GPtrArray *columns)
{
    guint count = 0;
    FOR_EACH (const Column, column, columns)
        count += g_hash_table_contains(set, column);
    return count;
}

/* `copies` leads from each Table and Column that is kept to its copy. */
static void
add_copies(GPtrArray *to, const GPtrArray *columns, GHashTable *copies)
{
    FOR_EACH (const Column, column, columns)
        g_ptr_array_add(to, g_hash_table_lookup(copies, column));
}

static Column *
copy_column(Table *table, const Column *column)
{
    Column *copy = table_add_column(table, column->name, column->type_name, column->type);
    g_free(copy->base_type);
    copy->base_type = g_strdup(column->base_type);
    copy->nullable = column->nullable;
    copy->unique = column->unique;
    copy->generated = column->generated;
    copy->collation = column->collation;
    copy->description = g_strdup(column->description);
    copy->format = g_strdup(column->format);
    copy->roles = column->roles;
    copy_strings(copy->synonyms, column->synonyms);
    copy_strings(copy->examples, column->examples);
    return copy;
}

static void
copy_table(Schema *schema, Table *table, GHashTable *removed, GHashTable *copies)
{
    guint lost = count_in(removed, table->columns);
    if (g_hash_table_contains(removed, table) || (lost > 0 && lost == table->columns->len))
        return;

    Table *copy = schema_add_table(schema, table->schema, table->name, table->needs_schema);
    g_hash_table_insert(copies, table, copy);
    copy->kind = table->kind;
    copy->overlap = table->overlap;
    copy->row_estimate = table->row_estimate;
    copy->description = g_strdup(table->description);
    copy->restricted = table->restricted || lost > 0;
    copy_strings(copy->synonyms, table->synonyms);
    FOR_EACH (Column, column, table->columns) {
        if (!g_hash_table_contains(removed, column))
            g_hash_table_insert(copies, column, copy_column(copy, column));
    }
    if (count_in(removed, table->primary_key) == 0)
        add_copies(copy->primary_key, table->primary_key, copies);
}

static void
copy_key(Schema *schema, const ForeignKey *key, GHashTable *copies)
{
    Table *from = g_hash_table_lookup(copies, key->from);
    Table *to = g_hash_table_lookup(copies, key->to);
    if (from == NULL || to == NULL || count_in(copies, key->from_columns) < key->from_columns->len ||
        count_in(copies, key->to_columns) < key->to_columns->len)
        return;
    ForeignKey *copy = schema_add_key(schema, from, to, key->origin);
    add_copies(copy->from_columns, key->from_columns, copies);
    add_copies(copy->to_columns, key->to_columns, copies);
}

Schema *
schema_filter(const Schema *schema, GHashTable *removed)
{
    Schema *copy = schema_new(schema->dialect);
    copy->table_names_ignore_case = schema->table_names_ignore_case;
    g_hash_table_unref(copy->field_functions);
    copy->field_functions = g_hash_table_ref(schema->field_functions);
    g_hash_table_unref(copy->extension_routines);
    copy->extension_routines = g_hash_table_ref(schema->extension_routines);

    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    FOR_EACH (Table, table, schema->tables)
        copy_table(copy, table, removed, copies);
    FOR_EACH (const ForeignKey, key, schema->keys)
        copy_key(copy, key, copies);
    return copy;
}

void
schema_add_missing_parts(GHashTable *set, const Schema *schema, const Schema *part)
{
    FOR_EACH (Table, table, schema->tables) {
        const Table *kept = schema_same_table(part, table);
        if (kept == NULL)
            g_hash_table_add(set, table);
        for (guint i = 0; kept != NULL && kept->restricted && i < table->columns->len; i++) {
            if (table_same_column(kept, table->columns->pdata[i]) == NULL)
                g_hash_table_add(set, table->columns->pdata[i]);
        }
    }
}

Table *
schema_same_table(const Schema *schema, const Table *table)
{
    Table *same = schema_find_table(schema, table->schema, table->name);
    return same != NULL && g_str_equal(same->display, table->display) ? same : NULL;
}

Column *
table_same_column(const Table *table, const Column *column)
{
    Column *same = table != NULL ? table_find_column(table, column->name) : NULL;
    return same != NULL && g_str_equal(same->name, column->name) ? same : NULL;
}
