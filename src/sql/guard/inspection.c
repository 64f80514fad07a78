#include "sql/guard/inspection.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/wordlist.h"

#define QUOTED_CHARACTERS 80

static void
cte_free(gpointer data)
{
    Cte *cte = data;
    g_free(cte->name);
    g_free(cte);
}

static void
reference_free(gpointer data)
{
    Reference *reference = data;
    g_free(reference->name);
    g_free(reference);
}

void
inspection_init(Inspection *inspection, const SqlScope *scope, const char *sql, GError **error)
{
    *inspection = (Inspection){
        .scope = scope,
        .dialect = scope->schema->dialect,
        .tokens = sql_lex_with_comments(scope->schema->dialect, sql),
        .ctes = g_ptr_array_new_with_free_func(cte_free),
        .visible_ctes = g_ptr_array_new(),
        .references = g_ptr_array_new_with_free_func(reference_free),
        .error = error,
    };
}

void
inspection_clear(Inspection *inspection)
{
    g_ptr_array_unref(inspection->references);
    g_ptr_array_unref(inspection->visible_ctes);
    g_ptr_array_unref(inspection->ctes);
    g_array_unref(inspection->tokens);
}

const Token *
inspection_token(const Inspection *inspection, guint index)
{
    return &g_array_index(inspection->tokens, Token, MIN(index, inspection->tokens->len - 1));
}

gboolean
inspection_token_is(const Inspection *inspection, guint index, const char *text)
{
    return token_is(inspection_token(inspection, index), text);
}

gboolean
inspection_token_in(const Inspection *inspection, guint index, const char *wordlist)
{
    return token_is_listed(inspection_token(inspection, index), wordlist);
}

gboolean
inspection_has_word(const Inspection *inspection, const char *word)
{
    for (guint i = 0; i < inspection->tokens->len; i++) {
        if (inspection_token_is(inspection, i, word))
            return TRUE;
    }
    return FALSE;
}

char *
inspection_show_name(const char *schema_name, const char *name)
{
    g_autofree char *whole = schema_name != NULL ? g_strconcat(schema_name, ".", name, NULL) : g_strdup(name);
    return text_shorten(whole, QUOTED_CHARACTERS);
}

gboolean
inspection_fail_syntax(const Inspection *inspection, guint index, const char *expected)
{
    const Token *token = inspection_token(inspection, index);
    if (token->kind == TOKEN_END)
        return fail_with(inspection->error, ERROR_SQL, "syntax error at the end: expected %s", expected);

    g_autofree char *text = g_strndup(token->start, token->length);
    g_autofree char *shown = inspection_show_name(NULL, text);
    return fail_with(inspection->error, ERROR_SQL, "syntax error at \"%s\": expected %s", shown, expected);
}

gboolean
inspection_refuse(const Inspection *inspection, const char *what)
{
    return fail_with(inspection->error, ERROR_SQL_REFUSED,
                     "%s is not allowed: only a single query that reads this source's tables may run", what);
}

Cte *
inspection_add_cte(Inspection *inspection, const char *name, guint token, gpointer parsed)
{
    Cte *cte = g_new(Cte, 1);
    *cte = (Cte){ g_strdup(name), inspection->ctes->len + 1, token, parsed };
    g_ptr_array_add(inspection->ctes, cte);
    return cte;
}

static const Cte *
find_cte(const Inspection *inspection, const char *name)
{
    int (*compare)(const char *, const char *) =
        inspection->dialect == &dialect_postgresql ? strcmp : g_ascii_strcasecmp;
    for (guint i = inspection->visible_ctes->len; i > 0; i--) {
        const Cte *cte = g_ptr_array_index(inspection->visible_ctes, i - 1);
        if (compare(cte->name, name) == 0)
            return cte;
    }
    return NULL;
}

const Table *
inspection_find_table(const Inspection *inspection, const char *schema_name, const char *name)
{
    const Schema *schema = inspection->scope->schema;
    const Table *table = schema_find_table(schema, schema_name, name);
    if (table == NULL || (schema_name == NULL && table->needs_schema))
        return NULL;

    /* Where case matters, another spelling could be another table, and a hidden one. */
    gboolean exact =
        g_str_equal(table->name, name) && (schema_name == NULL || g_str_equal(table->schema, schema_name));
    return exact || schema->table_names_ignore_case ? table : NULL;
}

static gboolean
is_system_table(const Inspection *inspection, const char *schema_name, const char *name)
{
    static const struct {
        const char *schemas;
        const char *prefixes[3];
    } systems[] = {
        [SQL_POSTGRESQL] = { " information_schema pg_catalog pg_temp pg_toast ", { "pg_" } },
        [SQL_MYSQL] = { " information_schema mysql performance_schema sys ", { NULL } },
        [SQL_SQLITE] = { " temp ", { "sqlite_", "pragma_" } },
    };
    for (const char *const *prefix = systems[inspection->dialect->engine].prefixes; *prefix != NULL;
         prefix++) {
        if (g_ascii_strncasecmp(name, *prefix, strlen(*prefix)) == 0)
            return TRUE;
    }
    return schema_name != NULL &&
           wordlist_has(systems[inspection->dialect->engine].schemas, schema_name, strlen(schema_name));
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

Reference *
inspection_add_reference(Inspection *inspection, const char *schema_name, const char *name)
{
    const Cte *cte = schema_name == NULL ? find_cte(inspection, name) : NULL;
    const Table *table = cte == NULL ? inspection_find_table(inspection, schema_name, name) : NULL;
    if (cte == NULL && table == NULL) {
        fail_unknown_table(inspection, schema_name, name);
        return NULL;
    }

    Reference *reference = g_new(Reference, 1);
    *reference = (Reference){ .name = g_strdup(name), .table = table, .cte = cte };
    g_ptr_array_add(inspection->references, reference);
    return reference;
}
