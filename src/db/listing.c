#include "db/listing.h"

#include "base/text.h"
#include "db/conn.h"

static const char *const table_kinds[] = {
    [TABLE_PLAIN] = "table",
    [TABLE_VIEW] = "view",
    [TABLE_MATERIALIZED_VIEW] = "materialized",
    [TABLE_PARTITIONED] = "partitioned",
    [TABLE_FOREIGN] = "foreign",
    NULL,
};

gboolean
listings_read(Listings *listings, DbConn *conn, const char *tables_sql, const char *columns_sql,
              const char *keys_sql, Deadline deadline, GError **error)
{
    listings->tables = conn_read(conn, tables_sql, deadline, error);
    if (listings->tables != NULL)
        listings->columns = conn_read(conn, columns_sql, deadline, error);
    if (listings->columns != NULL)
        listings->keys = conn_read(conn, keys_sql, deadline, error);
    return listings->keys != NULL;
}

void
listings_clear(Listings *listings)
{
    rows_free(listings->tables);
    rows_free(listings->columns);
    rows_free(listings->keys);
}

static const char *
text_at(const Rows *rows, gsize row, guint column)
{
    return rows_cell(rows, row, column)->text;
}

static gboolean
says(const Rows *rows, gsize row, guint column, const char *text)
{
    return g_strcmp0(text_at(rows, row, column), text) == 0;
}

static char *
copy_comment(const char *text)
{
    return text != NULL && *text != '\0' ? g_strdup(text) : NULL;
}

/* The first row after `start` that differs from it in a column up to `last_column`. */
static gsize
end_of_group(const Rows *rows, gsize start, guint last_column)
{
    for (gsize row = start + 1; row < rows->row_count; row++) {
        for (guint column = 0; column <= last_column; column++) {
            if (!says(rows, row, column, text_at(rows, start, column)))
                return row;
        }
    }
    return rows->row_count;
}

static char *
table_id(const Rows *rows, gsize row)
{
    const char *schema_name = text_at(rows, row, LISTED_SCHEMA);
    return g_strdup_printf("%zu %s%s", strlen(schema_name), schema_name, text_at(rows, row, LISTED_TABLE));
}

static Table *
add_table(Schema *schema, const Rows *tables, gsize row)
{
    Table *table =
        schema_add_table(schema, text_at(tables, row, LISTED_SCHEMA), text_at(tables, row, LISTED_TABLE),
                         says(tables, row, TABLES_NEEDS_SCHEMA, "1"));
    table->kind = text_choice(text_at(tables, row, TABLES_KIND), table_kinds);
    if ((table->kind != TABLE_PLAIN && table->kind != TABLE_PARTITIONED) ||
        says(tables, row, TABLES_OVERLAP, "any"))
        table->overlap = OVERLAP_ANY;
    else if (says(tables, row, TABLES_OVERLAP, "kin"))
        table->overlap = OVERLAP_KIN;
    table->restricted =
        tables->column_count > TABLES_GRANTED_BY_COLUMN && says(tables, row, TABLES_GRANTED_BY_COLUMN, "1");
    table->description = copy_comment(text_at(tables, row, TABLES_COMMENT));
    const char *estimate = text_at(tables, row, TABLES_ESTIMATE);
    if (estimate != NULL)
        table->row_estimate = g_ascii_strtoll(estimate, NULL, 10);
    return table;
}

static void
add_columns(Table *table, const Rows *columns, gsize start, ValueType (*type_of)(const char *code))
{
    for (gsize row = start, end = end_of_group(columns, start, LISTED_TABLE); row < end; row++) {
        Column *column = table_add_column(table, text_at(columns, row, COLUMNS_NAME),
                                          text_at(columns, row, COLUMNS_TYPE_NAME),
                                          type_of(text_at(columns, row, COLUMNS_TYPE_CODE)));
        column->nullable = says(columns, row, COLUMNS_NULLABLE, "1");
        column->description = copy_comment(text_at(columns, row, COLUMNS_COMMENT));
        if (columns->column_count > COLUMNS_BASE_TYPE && text_at(columns, row, COLUMNS_BASE_TYPE) != NULL) {
            g_free(column->base_type);
            column->base_type = g_strdup(text_at(columns, row, COLUMNS_BASE_TYPE));
        }
        if (columns->column_count > COLUMNS_COLLATION && text_at(columns, row, COLUMNS_COLLATION) != NULL)
            column->collation = g_ascii_strtoull(text_at(columns, row, COLUMNS_COLLATION), NULL, 10);
    }
}

/* SQLite keeps a key's names as they were typed. Where case matters, another case is another name. */
static gboolean
is_same_name(const Schema *schema, const char *name, const char *listed)
{
    return schema->dialect->table_names_ignore_case || g_str_equal(name, listed);
}

/* The table named in `column` of the row, whose schema is named just before it. */
static Table *
find_table(const Schema *schema, const Rows *keys, gsize row, guint column)
{
    const char *schema_name = text_at(keys, row, column - 1);
    const char *name = text_at(keys, row, column);
    Table *table = schema_find_table(schema, schema_name, name);
    return table != NULL && is_same_name(schema, table->schema, schema_name) &&
                   is_same_name(schema, table->name, name)
               ? table
               : NULL;
}

/* The columns of `table` that the rows from `start` name in `column`; or NULL if any is unknown. */
static GPtrArray *
find_columns(const Table *table, const Rows *keys, gsize start, guint column)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (gsize row = start, end = end_of_group(keys, start, KEYS_KIND); row < end; row++) {
        const char *name = text_at(keys, row, column);
        Column *named = name != NULL ? table_find_column(table, name) : NULL;
        if (named == NULL)
            return NULL;
        g_ptr_array_add(found, named);
    }
    return g_steal_pointer(&found);
}

static void
add_foreign_key(Schema *schema, Table *from, GPtrArray *from_columns, const Rows *keys, gsize row)
{
    Table *to = find_table(schema, keys, row, KEYS_TO_TABLE);
    if (to == NULL)
        return;
    g_autoptr(GPtrArray) to_columns = text_at(keys, row, KEYS_TO_COLUMN) != NULL
                                          ? find_columns(to, keys, row, KEYS_TO_COLUMN)
                                          : g_ptr_array_ref(to->primary_key);
    if (to_columns == NULL || to_columns->len != from_columns->len)
        return;
    ForeignKey *key = schema_add_key(schema, from, to, KEY_DECLARED);
    g_ptr_array_extend(key->from_columns, from_columns, NULL, NULL);
    g_ptr_array_extend(key->to_columns, to_columns, NULL, NULL);
}

static void
add_key(Schema *schema, const Rows *keys, gsize row)
{
    Table *table = find_table(schema, keys, row, LISTED_TABLE);
    g_autoptr(GPtrArray) columns = table != NULL ? find_columns(table, keys, row, KEYS_COLUMN) : NULL;
    if (columns == NULL)
        return;
    if (says(keys, row, KEYS_KIND, "foreign")) {
        add_foreign_key(schema, table, columns, keys, row);
        return;
    }
    if (says(keys, row, KEYS_KIND, "primary"))
        g_ptr_array_extend(table->primary_key, columns, NULL, NULL);
    if (columns->len == 1)
        ((Column *)g_ptr_array_index(columns, 0))->unique = TRUE;
}

Schema *
listings_to_schema(const Listings *listings, const Dialect *dialect, ValueType (*type_of)(const char *code))
{
    const Rows *columns = listings->columns;
    g_autoptr(GHashTable) first_columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (gsize row = 0; row < columns->row_count; row = end_of_group(columns, row, LISTED_TABLE))
        g_hash_table_insert(first_columns, table_id(columns, row), GSIZE_TO_POINTER(row));

    Schema *schema = schema_new(dialect);
    for (gsize row = 0; row < listings->tables->row_count; row++) {
        g_autofree char *id = table_id(listings->tables, row);
        gpointer first = NULL;
        if (g_hash_table_lookup_extended(first_columns, id, NULL, &first))
            add_columns(add_table(schema, listings->tables, row), columns, GPOINTER_TO_SIZE(first), type_of);
    }
    for (gsize row = 0; row < listings->keys->row_count; row = end_of_group(listings->keys, row, KEYS_KIND))
        add_key(schema, listings->keys, row);
    return schema;
}
