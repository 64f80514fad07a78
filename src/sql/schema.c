#include "sql/schema.h"

#include "base/array.h"

const char *const role_names[] = { "label", "timestamp", "searchable", "vector", NULL };

const char *
value_type_name(ValueType type)
{
    static const char *const names[] = {
        [TYPE_TEXT] = "text",   [TYPE_INTEGER] = "integer",     [TYPE_DECIMAL] = "decimal",
        [TYPE_FLOAT] = "float", [TYPE_BOOLEAN] = "boolean",     [TYPE_DATE] = "date",
        [TYPE_TIME] = "time",   [TYPE_TIMESTAMP] = "timestamp", [TYPE_JSON] = "json",
        [TYPE_BYTES] = "bytes", [TYPE_OTHER] = "other",
    };
    return names[type];
}

gboolean
value_type_is_number(ValueType type)
{
    return type == TYPE_INTEGER || type == TYPE_DECIMAL || type == TYPE_FLOAT;
}

static void
column_free(gpointer data)
{
    Column *column = data;
    g_free(column->name);
    g_free(column->type_name);
    g_free(column->base_type);
    g_free(column->description);
    g_free(column->format);
    g_ptr_array_unref(column->synonyms);
    g_ptr_array_unref(column->examples);
    g_free(column);
}

static void
join_path_free(gpointer data)
{
    g_ptr_array_unref(((JoinPath *)data)->keys);
    g_free(data);
}

static void
table_free(gpointer data)
{
    Table *table = data;
    g_free(table->schema);
    g_free(table->name);
    g_free(table->display);
    g_free(table->description);
    g_free(table->row_filter);
    g_ptr_array_unref(table->synonyms);
    g_ptr_array_unref(table->columns);
    g_ptr_array_unref(table->primary_key);
    g_ptr_array_unref(table->keys);
    g_ptr_array_unref(table->paths);
    g_free(table);
}

static void
key_free(gpointer data)
{
    ForeignKey *key = data;
    g_ptr_array_unref(key->from_columns);
    g_ptr_array_unref(key->to_columns);
    g_free(key);
}

Schema *
schema_new(const Dialect *dialect)
{
    Schema *schema = g_new(Schema, 1);
    schema->dialect = dialect;
    schema->table_names_ignore_case = dialect->table_names_ignore_case;
    schema->tables = g_ptr_array_new_with_free_func(table_free);
    schema->keys = g_ptr_array_new_with_free_func(key_free);
    schema->dependencies = g_ptr_array_new_with_free_func(g_free);
    schema->extension_routines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    schema->field_functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    schema->tables_by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return schema;
}

void
schema_free(Schema *schema)
{
    g_hash_table_unref(schema->tables_by_name);
    g_hash_table_unref(schema->field_functions);
    g_hash_table_unref(schema->extension_routines);
    g_ptr_array_unref(schema->dependencies);
    g_ptr_array_unref(schema->keys);
    g_ptr_array_unref(schema->tables);
    g_free(schema);
}

/* A table is filed with its schema and without: thousands of schemas may each have one of its name. */
static char *
filing_key(const char *schema_name, const char *name)
{
    char *key =
        schema_name != NULL ? g_strconcat("+", schema_name, ".", name, NULL) : g_strconcat("-", name, NULL);
    for (char *letter = key; *letter != '\0'; letter++)
        *letter = g_ascii_tolower(*letter);
    return key;
}

static void
file_table(Schema *schema, const char *schema_name, Table *table)
{
    g_autofree char *key = filing_key(schema_name, table->name);
    GPtrArray *namesakes = g_hash_table_lookup(schema->tables_by_name, key);
    if (namesakes == NULL) {
        namesakes = g_ptr_array_new();
        g_hash_table_insert(schema->tables_by_name, g_steal_pointer(&key), namesakes);
    }
    g_ptr_array_add(namesakes, table);
}

static const char *
past_catalog(const Dialect *dialect, const char *schema_name)
{
    const char *dot = dialect->has_catalogs ? strchr(schema_name, '.') : NULL;
    return dot != NULL ? dot + 1 : schema_name;
}

Table *
schema_add_table(Schema *schema, const char *schema_name, const char *name, gboolean needs_schema)
{
    Table *table = g_new0(Table, 1);
    table->schema = g_strdup(schema_name);
    table->name = g_strdup(name);
    table->display = needs_schema ? g_strconcat(schema_name, ".", name, NULL) : g_strdup(name);
    table->needs_schema = needs_schema;
    table->row_estimate = -1;
    table->synonyms = g_ptr_array_new_with_free_func(g_free);
    table->columns = g_ptr_array_new_with_free_func(column_free);
    table->primary_key = g_ptr_array_new();
    table->paths = g_ptr_array_new_with_free_func(join_path_free);
    table->keys = g_ptr_array_new();
    g_ptr_array_add(schema->tables, table);
    file_table(schema, NULL, table);
    if (schema_name != NULL)
        file_table(schema, schema_name, table);
    if (schema_name != NULL && past_catalog(schema->dialect, schema_name) != schema_name)
        file_table(schema, past_catalog(schema->dialect, schema_name), table);
    return table;
}

Column *
table_add_column(Table *table, const char *name, const char *type_name, ValueType type)
{
    Column *column = g_new0(Column, 1);
    column->table = table;
    column->name = g_strdup(name);
    column->type_name = g_strdup(type_name);
    column->base_type = g_ascii_strdown(type_name, -1);
    char *open = strchr(column->base_type, '(');
    const char *close = strrchr(column->base_type, ')');
    if (open != NULL && close > open)
        memmove(open, close + 1, strlen(close + 1) + 1);
    column->type = type;
    column->nullable = TRUE;
    column->synonyms = g_ptr_array_new_with_free_func(g_free);
    column->examples = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(table->columns, column);
    return column;
}

ForeignKey *
schema_add_key(Schema *schema, Table *from, Table *to, KeyOrigin origin)
{
    ForeignKey *key = g_new(ForeignKey, 1);
    *key = (ForeignKey){ from, to, g_ptr_array_new(), g_ptr_array_new(), origin };
    g_ptr_array_add(schema->keys, key);
    g_ptr_array_add(from->keys, key);
    if (to != from)
        g_ptr_array_add(to->keys, key);
    return key;
}

void
table_add_path(Table *from, const Table *to, GPtrArray *keys)
{
    g_ptr_array_add(from->paths, g_memdup2(&(JoinPath){ to, keys }, sizeof(JoinPath)));
}

const JoinPath *
table_find_path(const Table *from, const Table *to)
{
    FOR_EACH (const JoinPath, path, from->paths) {
        if (path->to == to)
            return path;
    }
    return NULL;
}

void
schema_add_dependency(Schema *schema, Dependency dependency)
{
    if (dependency.column != NULL && dependency.table == dependency.base_table)
        dependency.column->generated = TRUE;
    g_ptr_array_add(schema->dependencies, g_memdup2(&dependency, sizeof dependency));
}

Table *
schema_find_table(const Schema *schema, const char *schema_name, const char *name)
{
    g_autofree char *key = filing_key(schema_name, name);
    const GPtrArray *namesakes = g_hash_table_lookup(schema->tables_by_name, key);
    if (namesakes == NULL)
        return NULL;

    Table *best = NULL;
    int best_fit = -1;
    FOR_EACH (Table, table, namesakes) {
        gboolean is_in_full = schema_name != NULL && g_ascii_strcasecmp(table->schema, schema_name) == 0;
        gboolean may_be_short = schema_name == NULL || schema->dialect->has_catalogs;
        gboolean reached = is_in_full || (may_be_short && (!table->needs_schema || namesakes->len == 1));
        int fit = g_str_equal(table->name, name) + (g_strcmp0(table->schema, schema_name) == 0);
        if (reached && fit > best_fit) {
            best = table;
            best_fit = fit;
        }
    }
    return best;
}

/* Any of the dots may be part of a name. */
Table *
schema_find_dotted(const Schema *schema, const char *text)
{
    Table *table = schema_find_table(schema, NULL, text);
    for (const char *dot = strchr(text, '.'); table == NULL && dot != NULL; dot = strchr(dot + 1, '.')) {
        g_autofree char *schema_name = g_strndup(text, dot - text);
        table = schema_find_table(schema, schema_name, dot + 1);
    }
    return table;
}

Table *
schema_find_exact_table(const Schema *schema, const char *schema_name, const char *name)
{
    Table *table = schema_find_table(schema, schema_name, name);
    return table != NULL && g_str_equal(table->schema, schema_name) && g_str_equal(table->name, name) ? table
                                                                                                      : NULL;
}

Column *
table_find_column(const Table *table, const char *name)
{
    Column *in_other_case = NULL;
    FOR_EACH (Column, column, table->columns) {
        if (g_str_equal(column->name, name))
            return column;
        if (in_other_case == NULL && g_ascii_strcasecmp(column->name, name) == 0)
            in_other_case = column;
    }
    return in_other_case;
}

const Column *
table_column_with_role(const Table *table, ColumnRole role)
{
    FOR_EACH (const Column, column, table->columns) {
        if (column->roles & role)
            return column;
    }
    return NULL;
}

gboolean
table_hides_rows(const Table *table)
{
    return table->row_filter != NULL || table->may_have_row_security;
}

gboolean
column_is_key(const Column *column)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (array_has(key->from_columns, column) || array_has(key->to_columns, column))
            return TRUE;
    }
    return array_has(column->table->primary_key, column);
}

gboolean
column_is_array(const Column *column)
{
    return g_str_has_suffix(column->base_type, "[]") || g_str_equal(column->base_type, "array");
}

void
sql_append_table(GString *sql, const Dialect *dialect, const Table *table)
{
    if (table->needs_schema)
        sql_append_table_in_full(sql, dialect, table);
    else
        sql_append_identifier(sql, dialect, table->name);
}

void
sql_append_table_in_full(GString *sql, const Dialect *dialect, const Table *table)
{
    const char *schema_name = past_catalog(dialect, table->schema);
    if (schema_name != table->schema) {
        g_autofree char *catalog = g_strndup(table->schema, schema_name - 1 - table->schema);
        sql_append_identifier(sql, dialect, catalog);
        g_string_append_c(sql, '.');
    }
    sql_append_identifier(sql, dialect, schema_name);
    g_string_append_c(sql, '.');
    sql_append_identifier(sql, dialect, table->name);
}
