#include "sql/guard/inspection.h"

#include "base/error.h"
#include "base/text.h"

#define QUOTED_CHARACTERS 80

char *
inspection_show_name(const char *schema_name, const char *name)
{
    g_autofree char *whole = schema_name != NULL ? g_strconcat(schema_name, ".", name, NULL) : g_strdup(name);
    return text_shorten(whole, QUOTED_CHARACTERS);
}

gboolean
inspection_fail_syntax(const Inspection *inspection, const Token *token, const char *expected)
{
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

char *
inspection_name(const Inspection *inspection, const Token *token)
{
    return token != NULL ? token_name(token, inspection->dialect) : NULL;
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
