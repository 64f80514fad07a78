#include "sql/guard/routines.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/wordlist.h"

static gboolean
is_builtin(const Dialect *dialect, RoutineKind kind, const char *name)
{
    /* Where names are folded, a capital was quoted: "LOWER" is some other function. */
    if (dialect->folds_names && strpbrk(name, G_CSET_A_2_Z) != NULL)
        return FALSE;
    if (kind != ROUTINE_FUNCTION)
        return wordlist_has(kind == ROUTINE_TYPE ? dialect->guard.types : dialect->guard.operators, name,
                            strlen(name));
    for (const char *const *list = dialect->guard.functions; *list != NULL; list++) {
        if (wordlist_has(*list, name, strlen(name)))
            return TRUE;
    }
    return FALSE;
}

gboolean
routine_reads_catalogs(const Dialect *dialect, const char *type_name)
{
    type_name += *type_name == '_'; /* _regclass is its array */
    return wordlist_has(dialect->guard.catalog_types, type_name, strlen(type_name));
}

static gboolean
is_default_schema(const Schema *schema, const char *schema_name)
{
    FOR_EACH (const Table, table, schema->tables) {
        if (!table->needs_schema && g_str_equal(table->schema, schema_name))
            return TRUE;
    }
    return FALSE;
}

static gboolean
setting_has(const SqlScope *scope, const char *name)
{
    return scope->functions != NULL && text_choice(name, (const char *const *)scope->functions) >= 0;
}

gboolean
routine_is_listed(const Inspection *inspection, const char *schema_name, const char *name)
{
    const SqlScope *scope = inspection->scope;
    if (schema_name == NULL)
        return setting_has(scope, name);

    g_autofree char *qualified = g_strconcat(schema_name, ".", name, NULL);
    return setting_has(scope, qualified) ||
           (setting_has(scope, name) && is_default_schema(scope->schema, schema_name));
}

/* The engine writes a column's type as SQL: mood, "Mood"[] or sales.mood. */
static gboolean
type_is_named(const Dialect *dialect, const char *type_name, const char *name)
{
    if (strstr(type_name, name) == NULL)
        return FALSE;
    g_autoptr(GArray) tokens = sql_lex(dialect, type_name);
    const Token *token = &g_array_index(tokens, Token, 0);
    if (tokens->len > 3 && token_is(token + 1, "."))
        token += 2;
    g_autofree char *value = token_value(token, dialect);
    return g_str_equal(value, name);
}

/* Enums, domains and row types pass only if in plain sight: a hidden table's row type names its columns. */
static gboolean
type_is_in_scope(const Inspection *inspection, const char *schema_name, const char *name)
{
    const Table *row_type = inspection_find_table(inspection, schema_name, name);
    if (row_type != NULL)
        return !row_type->restricted;

    FOR_EACH (const Table, table, inspection->scope->schema->tables) {
        FOR_EACH (const Column, column, table->columns) {
            if (type_is_named(inspection->dialect, column->type_name, name))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_of_extension(const Schema *schema, const char *schema_name, const char *name)
{
    g_autofree char *qualified = g_strconcat(schema_name, ".", name, NULL);
    return g_hash_table_contains(schema->extension_routines, qualified);
}

gboolean
routine_is_allowed(const Inspection *inspection, RoutineKind kind, const char *schema_name, const char *name)
{
    if (schema_name != NULL && *schema_name != '\0' &&
        g_str_equal(schema_name, inspection->dialect->guard.builtin_schema))
        return routine_is_allowed(inspection, kind, NULL, name) ||
               routine_is_listed(inspection, schema_name, name);
    if (is_builtin(inspection->dialect, kind, name) &&
        (schema_name == NULL || is_of_extension(inspection->scope->schema, schema_name, name)))
        return TRUE;
    if (routine_is_listed(inspection, schema_name, name))
        return TRUE;
    return kind == ROUTINE_TYPE && !routine_reads_catalogs(inspection->dialect, name) &&
           type_is_in_scope(inspection, schema_name, name);
}

gboolean
routine_refuse(const Inspection *inspection, RoutineKind kind, const char *schema_name, const char *name)
{
    static const char *const kinds[] = {
        [ROUTINE_FUNCTION] = "function", [ROUTINE_OPERATOR] = "operator", [ROUTINE_TYPE] = "type"
    };
    g_autofree char *shown = inspection_show_name(schema_name, name);
    return fail_with(inspection->error, ERROR_SQL_REFUSED,
                     "the %s \"%s\" is not allowed: it is not one that %s is known to have and that only "
                     "computes. If it is safe, add it to this source's `functions` setting",
                     kinds[kind], shown, inspection->dialect->name);
}

gboolean
routine_check(const Inspection *inspection, const RoutineUse *use)
{
    const DialectGuard *rules = &inspection->dialect->guard;
    if (use->kind != ROUTINE_FUNCTION && !rules->has_user_types)
        return TRUE;
    if (use->written.schema == NULL && token_is_listed(use->written.name, rules->keywords))
        return TRUE;

    g_autofree char *schema_name =
        token_schema(use->written.name, (const Token *)inspection->tree->tokens->data, inspection->dialect);
    g_autofree char *name = inspection_name(inspection, use->written.name);
    gboolean is_stored = rules->quotes_hide_builtins && use->written.name->kind == TOKEN_QUOTED_NAME;
    gboolean is_allowed = is_stored ? routine_is_listed(inspection, schema_name, name)
                                    : routine_is_allowed(inspection, use->kind, schema_name, name);
    return is_allowed || routine_refuse(inspection, use->kind, schema_name, name);
}
