#include "sql/guard/fields.h"

#include "base/array.h"
#include "sql/guard/routines.h"

/* The columns of the statement's relations, gathered when they are first needed. */
typedef struct {
    const Inspection *inspection;
    GHashTable *sets;    /* a Table, a WithQuery or a Relation → the set of its columns' names */
    GHashTable *by_name; /* a relation's name → GPtrArray of such sets, borrowed */
    GPtrArray *nameless; /* those of functions and subqueries with no alias, which may go by any name */
} KnownColumns;

/* `columns` are a select list, or the names after an alias. */
static void
add_names(const Inspection *inspection, GHashTable *set, const GPtrArray *columns)
{
    FOR_EACH (const Expr, column, columns) {
        const Token *own = column->kind == EXPR_COLUMN || column->kind == EXPR_NAME ? column->name : NULL;
        char *name = inspection_name(inspection, column->alias_name != NULL ? column->alias_name : own);
        if (name != NULL)
            g_hash_table_add(set, name);
    }
}

static void
add_columns(const Inspection *inspection, GHashTable *set, const Relation *relation)
{
    const WithQuery *with = relation->with;
    const Select *query = with != NULL ? with->query : relation->query;
    if (relation->columns->len > 0) {
        add_names(inspection, set, relation->columns);
    } else if (with != NULL && with->columns->len > 0) {
        add_names(inspection, set, with->columns);
    } else if (relation->table != NULL) {
        FOR_EACH (const Column, column, relation->table->columns)
            g_hash_table_add(set, g_strdup(column->name));
    } else if (query != NULL && select_naming_columns(query) != NULL) {
        add_names(inspection, set, select_naming_columns(query)->items);
    }
}

/* Relations that read the same thing share a set, so that the work stays in step with the SQL's length. */
static GHashTable *
columns_of(const KnownColumns *known, const Relation *relation)
{
    gconstpointer source = relation->with != NULL ? (gconstpointer)relation->with : relation->table;
    if (source == NULL || relation->columns->len > 0)
        source = relation;
    GHashTable *set = g_hash_table_lookup(known->sets, source);
    if (set == NULL) {
        set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        add_columns(known->inspection, set, relation);
        g_hash_table_insert(known->sets, (gpointer)source, set);
    }
    return set;
}

static void
learn_relations(const KnownColumns *known)
{
    FOR_EACH (const Relation, relation, known->inspection->tree->relations) {
        if (relation->select->form == SELECT_NESTED)
            continue;
        GPtrArray *sets = known->nameless;
        if (relation->has_alias || relation->source.name != NULL) {
            g_autofree char *name = inspection_name(known->inspection, relation->called);
            if ((sets = g_hash_table_lookup(known->by_name, name)) == NULL)
                g_hash_table_insert(known->by_name, g_steal_pointer(&name), sets = g_ptr_array_new());
        }
        array_add_once(sets, columns_of(known, relation));
    }
}

static gboolean
all_have(const GPtrArray *sets, const char *name)
{
    FOR_EACH (GHashTable, set, sets) {
        if (!g_hash_table_contains(set, name))
            return FALSE;
    }
    return TRUE;
}

/* Scopes are not followed: whichever relation of that name is meant, it must have the column. */
static gboolean
is_surely_column(const KnownColumns *known, const char *qualifier, const char *name)
{
    if (g_hash_table_size(known->sets) == 0)
        learn_relations(known);
    const GPtrArray *named = g_hash_table_lookup(known->by_name, qualifier);
    return (named != NULL ? all_have(named, name) : known->nameless->len > 0) &&
           all_have(known->nameless, name);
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
    g_autoptr(GHashTable) sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) nameless = g_ptr_array_new();
    KnownColumns known = { inspection, sets, by_name, nameless };
    FOR_EACH (const Expr, expr, inspection->tree->exprs) {
        gboolean is_qualified = expr->kind == EXPR_COLUMN && expr->qualifier != NULL;
        g_autofree char *name =
            is_qualified || expr_is(expr, ".") ? inspection_name(inspection, expr->name) : NULL;
        if (name == NULL || !could_be_forbidden_call(inspection, name))
            continue;
        g_autofree char *qualifier = is_qualified ? inspection_name(inspection, expr->name - 2) : NULL;
        if (qualifier == NULL || !is_surely_column(&known, qualifier, name))
            return routine_refuse(inspection, ROUTINE_FUNCTION, NULL, name);
    }
    return TRUE;
}
