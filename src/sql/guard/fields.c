#include "sql/guard/fields.h"

#include "sql/guard/routines.h"

const char *
fields_name(json_object *list, gsize from_end)
{
    gsize length = json_length(list);
    return from_end < length
               ? json_get_string(json_get(json_at(list, length - 1 - from_end), "String"), "sval")
               : NULL;
}

static gboolean
list_has(json_object *list, const char *name)
{
    for (gsize i = 0; i < json_length(list); i++) {
        if (g_strcmp0(fields_name(list, i), name) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
select_has(json_object *select, const char *name)
{
    while (json_get(select, "larg") != NULL)
        select = json_get(select, "larg");

    json_object *targets = json_get(select, "targetList");
    for (gsize i = 0; i < json_length(targets); i++) {
        json_object *target = json_get(json_at(targets, i), "ResTarget");
        const char *alias = json_get_string(target, "name");
        json_object *fields = json_get(json_get(json_get(target, "val"), "ColumnRef"), "fields");
        if (g_strcmp0(alias != NULL ? alias : fields_name(fields, 0), name) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
range_has(const Range *range, const char *name)
{
    if (range->renames != NULL || range->declared != NULL)
        return list_has(range->renames != NULL ? range->renames : range->declared, name);
    if (range->table == NULL)
        return select_has(range->select, name);
    const Column *column = table_find_column(range->table, name);
    return column != NULL && g_str_equal(column->name, name);
}

/* Scopes are not followed: whichever item of that name is meant, it must have the column. */
static gboolean
is_surely_column(const GArray *ranges, const char *qualifier, const char *name)
{
    gboolean found = FALSE;
    for (guint i = 0; i < ranges->len; i++) {
        const Range *range = &g_array_index(ranges, Range, i);
        if (range->name != NULL && !g_str_equal(range->name, qualifier))
            continue;
        if (!range_has(range, name))
            return FALSE;
        found = TRUE;
    }
    return found;
}

/* A type's name casts, in the same way. */
static gboolean
could_be_forbidden_call(const Inspection *inspection, const char *name)
{
    return name != NULL &&
           (g_hash_table_contains(inspection->scope->schema->field_functions, name) ||
            builtins_type_reads_catalogs(name)) &&
           !routine_is_allowed(inspection, ROUTINE_FUNCTION, NULL, name);
}

gboolean
fields_check_column(const Inspection *inspection, const GArray *ranges, json_object *fields)
{
    const char *name = fields_name(fields, 0);
    const char *qualifier = fields_name(fields, 1);
    return qualifier == NULL || !could_be_forbidden_call(inspection, name) ||
           is_surely_column(ranges, qualifier, name) ||
           routine_refuse(inspection, ROUTINE_FUNCTION, NULL, name);
}

gboolean
fields_check_indirection(const Inspection *inspection, json_object *indirection)
{
    for (gsize i = 0; i < json_length(indirection); i++) {
        const char *name = fields_name(indirection, i);
        if (could_be_forbidden_call(inspection, name))
            return routine_refuse(inspection, ROUTINE_FUNCTION, NULL, name);
    }
    return TRUE;
}
