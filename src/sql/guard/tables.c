#include "sql/guard/tables.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/guard/routines.h"
#include "sql/wordlist.h"

static gboolean
is_system_table(const Inspection *inspection, const char *schema_name, const char *name)
{
    const DialectGuard *rules = &inspection->dialect->guard;
    for (const char *const *prefix = rules->system_table_prefixes; *prefix != NULL; prefix++) {
        if (g_ascii_strncasecmp(name, *prefix, strlen(*prefix)) == 0)
            return TRUE;
    }
    g_auto(GStrv) parts = g_strsplit(schema_name != NULL ? schema_name : "", ".", 2);
    for (GStrv part = parts; *part != NULL; part++) {
        if (wordlist_has(rules->system_schemas, *part, strlen(*part)))
            return TRUE;
    }
    return FALSE;
}

static const Table *
nearest_table(const Schema *schema, const char *schema_name, const char *name)
{
    const Table *in_other_case = schema_find_table(schema, schema_name, name);
    if (in_other_case != NULL)
        return in_other_case;

    g_autofree const char **names = g_new0(const char *, schema->tables->len + 1);
    for (guint i = 0; i < schema->tables->len; i++)
        names[i] = ((const Table *)g_ptr_array_index(schema->tables, i))->name;
    const char *nearest = text_nearest(name, names);
    FOR_EACH (const Table, table, schema->tables) {
        if (table->name == nearest)
            return table;
    }
    return NULL;
}

/* A hidden table gets the same words as one that does not exist. */
static void
fail_unknown_table(const Inspection *inspection, const char *schema_name, const char *name)
{
    g_autofree char *shown = inspection_show_name(schema_name, name);
    if (is_system_table(inspection, schema_name, name)) {
        g_autofree char *what = g_strdup_printf("the system table \"%s\"", shown);
        inspection_refuse(inspection, what);
        return;
    }

    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "this source has no table \"%s\"", shown);
    g_autofree char *bounded = inspection_show_name(NULL, name);
    const Table *nearest = nearest_table(inspection->scope->schema, schema_name, bounded);
    if (nearest != NULL) {
        g_string_append(message, "; did you mean ");
        sql_append_table(message, inspection->dialect, nearest);
        g_string_append_c(message, '?');
    }
    g_set_error_literal(inspection->error, ROWSAY_ERROR, ERROR_SQL_UNKNOWN_NAME, message->str);
}

static gboolean
is_table_function(const Inspection *inspection, const Relation *relation, const char *schema_name,
                  const char *name)
{
    gboolean is_builtin = schema_name == NULL &&
                          token_is_listed(relation->source.name, inspection->dialect->guard.table_functions);
    return relation->call != NULL && (is_builtin || routine_is_listed(inspection, schema_name, name));
}

/* SQLite reads `orders()` as the table, so a table in scope comes before a listed function. */
gboolean
tables_check(const Inspection *inspection, Relation *relation)
{
    if (relation->with != NULL)
        return TRUE;
    g_autofree char *schema_name = token_schema(relation->source.name, relation->first, inspection->dialect);
    g_autofree char *name = inspection_name(inspection, relation->source.name);
    relation->table = inspection_find_table(inspection, schema_name, name);
    if (relation->table != NULL || is_table_function(inspection, relation, schema_name, name))
        return TRUE;
    fail_unknown_table(inspection, schema_name, name);
    return FALSE;
}
