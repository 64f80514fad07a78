#include "knowledge/record_names.h"

#include "base/array.h"
#include "base/regex.h"
#include "knowledge/notes/reader.h"

typedef struct {
    const Schema *schema;
    gboolean is_exact;
    Diagnostics *diagnostics;
    guint line;
} NameSearch;

static Table *
find_table(const NameSearch *search, const char *name)
{
    Table *table = (Table *)names_find_table(search->schema, name);
    return table != NULL && (!search->is_exact || g_str_equal(table->display, name)) ? table : NULL;
}

static Column *
find_column(const NameSearch *search, const Table *table, const char *name)
{
    Column *column = (Column *)names_find_column(table, name);
    return column != NULL && (!search->is_exact || g_str_equal(column->name, name)) ? column : NULL;
}

static GPtrArray *
columns_of(const NameSearch *search, const Table *table, const char *names, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    g_auto(GStrv) each = g_strsplit(names, ",", find_column(search, table, names) != NULL ? 1 : -1);
    for (GStrv name = each; *name != NULL; name++) {
        Column *column = find_column(search, table, search->is_exact ? *name : g_strstrip(*name));
        if (column == NULL) {
            diagnostic_no_column(diagnostics, search->line, table, *name);
            return NULL;
        }
        g_ptr_array_add(columns, column);
    }
    if (columns->len == 0)
        diagnostic_no_column(diagnostics, search->line, table, names);
    return columns->len > 0 ? g_steal_pointer(&columns) : NULL;
}

/* Any of the dots may be part of a name. */
static GPtrArray *
find_columns(const NameSearch *search, const char *name)
{
    const Table *nearest = NULL;
    const char *rest = NULL;
    for (const char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        g_autofree char *table_name = g_strndup(name, dot - name);
        const Table *table = find_table(search, table_name);
        GPtrArray *columns = table != NULL ? columns_of(search, table, dot + 1, NULL) : NULL;
        if (columns != NULL)
            return columns;
        rest = table != NULL || nearest == NULL ? dot + 1 : rest;
        nearest = table != NULL ? table : nearest;
    }
    if (nearest != NULL)
        return columns_of(search, nearest, rest, search->diagnostics);
    g_autofree char *table_name = rest != NULL ? g_strndup(name, rest - 1 - name) : NULL;
    if (table_name != NULL)
        diagnostic_no_table(search->diagnostics, search->line, search->schema, table_name);
    else
        diagnostic_add(search->diagnostics, search->line, "\"%s\" names no column: write TABLE.COLUMN", name);
    return NULL;
}

Table *
record_find_table(const Schema *schema, const char *name, Diagnostics *diagnostics, guint line)
{
    Table *table = find_table(&(NameSearch){ schema, .is_exact = TRUE }, name);
    if (table == NULL)
        diagnostic_no_table(diagnostics, line, schema, name);
    return table;
}

GPtrArray *
record_find_columns(const Schema *schema, const char *name, Diagnostics *diagnostics, guint line)
{
    return find_columns(&(NameSearch){ schema, TRUE, diagnostics, line }, name);
}

Column *
record_find_column(const Schema *schema, const char *name, Diagnostics *diagnostics, guint line)
{
    g_autoptr(GPtrArray) columns = record_find_columns(schema, name, diagnostics, line);
    if (columns != NULL && columns->len > 1)
        diagnostic_add(diagnostics, line, "\"%s\" names several columns, where one is wanted", name);
    return columns != NULL && columns->len == 1 ? columns->pdata[0] : NULL;
}

gboolean
record_find_ends(const Schema *schema, const char *subject, Table *ends[2], Diagnostics *diagnostics,
                 guint line)
{
    g_auto(GStrv) names = g_strsplit(subject, PATH_ARROW, 2);
    if (g_strv_length(names) < 2) {
        diagnostic_add(diagnostics, line, "name its two tables, as in \"rental" PATH_ARROW "store\"");
        return FALSE;
    }
    ends[0] = record_find_table(schema, names[0], diagnostics, line);
    ends[1] = ends[0] != NULL ? record_find_table(schema, names[1], diagnostics, line) : NULL;
    return ends[1] != NULL;
}

char *
column_full_name(const Column *column)
{
    return g_strconcat(column->table->display, ".", column->name, NULL);
}

char *
columns_full_name(const GPtrArray *columns)
{
    GString *name = g_string_new(((const Column *)columns->pdata[0])->table->display);
    for (guint i = 0; i < columns->len; i++)
        g_string_append_printf(name, "%c%s", i == 0 ? '.' : ',', ((const Column *)columns->pdata[i])->name);
    return g_string_free(name, FALSE);
}

static char *
spell_table(const NameSearch *search, const char *name)
{
    const Table *table = find_table(search, name);
    return g_strdup(table != NULL ? table->display : name);
}

/* A table alone stands for its primary key, if it `may_be_table`. */
static char *
spell_columns(const NameSearch *search, const char *name, gboolean may_be_table)
{
    g_autoptr(GPtrArray) columns = find_columns(search, name);
    const Table *table = columns == NULL && may_be_table ? find_table(search, name) : NULL;
    if (table != NULL && table->primary_key->len > 0)
        return columns_full_name(table->primary_key);
    return columns != NULL ? columns_full_name(columns) : g_strdup(name);
}

static char *
spell_subject(const NameSearch *search, const Record *record)
{
    static Regex two_tables = REGEX("^(.+?)(?:\\s*(?:→|->)\\s*|\\s+to\\s+)(.+)$");
    if (record->kind == RECORD_SOURCE || record->kind == RECORD_TERM || record->kind == RECORD_EXAMPLE)
        return g_strdup(record->subject);
    if (record->kind == RECORD_TABLE)
        return spell_table(search, record->subject);
    if (record->kind != RECORD_JOIN_PATH)
        return spell_columns(search, record->subject, FALSE);
    Table *ends[2];
    g_auto(GStrv) names = record_find_ends(search->schema, record->subject, ends, NULL, 0)
                              ? NULL
                              : regex_groups(&two_tables, record->subject);
    if (names == NULL)
        return g_strdup(record->subject);
    g_autofree char *from = spell_table(search, names[1]);
    g_autofree char *to = spell_table(search, names[2]);
    return g_strconcat(from, PATH_ARROW, to, NULL);
}

static void
spell_text(const NameSearch *search, json_object *text, gboolean may_be_table)
{
    g_autofree char *name =
        text != NULL ? spell_columns(search, json_object_get_string(text), may_be_table) : NULL;
    if (name != NULL)
        json_object_set_string(text, name);
}

void
record_spell_names(Record *record, const Schema *schema)
{
    NameSearch search = { schema };
    char *subject = spell_subject(&search, record);
    g_free(record->subject);
    record->subject = subject;
    spell_text(&search, json_get(record->fields, "references"), TRUE);
    spell_text(&search, json_get(record->fields, "time"), FALSE);
    json_object *via = json_get(record->fields, "via");
    for (gsize i = 0; i < json_length(via); i++)
        spell_text(&search, json_at(via, i), FALSE);
}

gboolean
record_names_exist(const Record *record, const Schema *schema)
{
    Table *ends[2];
    g_autoptr(GPtrArray) names = record_items(record, "via");
    g_ptr_array_add(names, (gpointer)record_text(record, "references"));
    g_ptr_array_add(names, (gpointer)record_text(record, "time"));
    if (record->kind == RECORD_TABLE)
        return record_find_table(schema, record->subject, NULL, 0) != NULL;
    if (record->kind == RECORD_JOIN_PATH && !record_find_ends(schema, record->subject, ends, NULL, 0))
        return FALSE;
    if (record->kind == RECORD_COLUMN || record->kind == RECORD_KEY ||
        record->kind == RECORD_DEFAULT_FILTER || record->kind == RECORD_CODE)
        g_ptr_array_add(names, record->subject);
    FOR_EACH (const char, name, names) {
        g_autoptr(GPtrArray) columns = name != NULL ? record_find_columns(schema, name, NULL, 0) : NULL;
        if (name != NULL && columns == NULL)
            return FALSE;
    }
    return TRUE;
}
