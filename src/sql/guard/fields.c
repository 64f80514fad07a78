#include "sql/guard/fields.h"

#include "base/array.h"
#include "sql/guard/routines.h"

static gboolean
is_called(const Inspection *inspection, const Token *token, const char *name)
{
    g_autofree char *own = inspection_name(inspection, token);
    return g_strcmp0(own, name) == 0;
}

/* `columns` are a select list, or the names after an alias. */
static gboolean
has_column(const Inspection *inspection, const GPtrArray *columns, const char *name)
{
    FOR_EACH (const Expr, column, columns) {
        const Token *own = column->kind == EXPR_COLUMN || column->kind == EXPR_NAME ? column->name : NULL;
        if (is_called(inspection, column->alias_name != NULL ? column->alias_name : own, name))
            return TRUE;
    }
    return FALSE;
}

static gboolean
relation_has(const Inspection *inspection, const Relation *relation, const char *name)
{
    const WithQuery *with = relation->with;
    if (relation->columns->len > 0)
        return has_column(inspection, relation->columns, name);
    if (with != NULL && with->columns->len > 0)
        return has_column(inspection, with->columns, name);
    if (relation->table != NULL) {
        const Column *column = table_find_column(relation->table, name);
        return column != NULL && g_str_equal(column->name, name);
    }
    const Select *query = with != NULL ? with->query : relation->query;
    query = query != NULL ? select_naming_columns(query) : NULL;
    return query != NULL && has_column(inspection, query->items, name);
}

/*
 * Scopes are not followed: whichever relation of that name is meant, it must have the column. A function or
 * a subquery with no alias may go by any name.
 */
static gboolean
is_surely_column(const Inspection *inspection, const char *qualifier, const char *name)
{
    gboolean found = FALSE;
    FOR_EACH (const Relation, relation, inspection->tree->relations) {
        gboolean has_name = relation->has_alias || relation->source.name != NULL;
        if (relation->select->form == SELECT_NESTED ||
            (has_name && !is_called(inspection, relation->called, qualifier)))
            continue;
        if (!relation_has(inspection, relation, name))
            return FALSE;
        found = TRUE;
    }
    return found;
}

/* A type's name casts, in the same way. */
static gboolean
could_be_forbidden_call(const Inspection *inspection, const char *name)
{
    return (g_hash_table_contains(inspection->scope->schema->field_functions, name) ||
            routine_reads_catalogs(inspection->dialect, name)) &&
           !routine_is_allowed(inspection, ROUTINE_FUNCTION, NULL, name);
}

gboolean
fields_check(const Inspection *inspection)
{
    FOR_EACH (const Expr, expr, inspection->tree->exprs) {
        gboolean is_qualified = expr->kind == EXPR_COLUMN && expr->qualifier != NULL;
        g_autofree char *name =
            is_qualified || expr_is(expr, ".") ? inspection_name(inspection, expr->name) : NULL;
        if (name == NULL || !could_be_forbidden_call(inspection, name))
            continue;
        g_autofree char *qualifier = is_qualified ? inspection_name(inspection, expr->name - 2) : NULL;
        if (qualifier == NULL || !is_surely_column(inspection, qualifier, name))
            return routine_refuse(inspection, ROUTINE_FUNCTION, NULL, name);
    }
    return TRUE;
}
