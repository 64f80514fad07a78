#include "catalog/hiding/findings.h"

#include <json_tokener.h>
#include <linkhash.h>

#include "base/array.h"

json_object *
findings_read(const char *path)
{
    g_autofree char *text = NULL;
    g_autoptr(json_object) findings =
        g_file_get_contents(path, &text, NULL, NULL) ? json_tokener_parse(text) : NULL;
    return json_object_is_type(findings, json_type_object) ? g_steal_pointer(&findings)
                                                           : json_object_new_object();
}

static gboolean
has_name(json_object *findings, const char *table, const char *column)
{
    json_object *names = json_object_object_get(findings, table);
    for (gsize i = 0; i < json_length(names); i++) {
        if (g_strcmp0(json_object_get_string(json_at(names, i)), column) == 0)
            return TRUE;
    }
    return FALSE;
}

static void
add_name(json_object *findings, const char *table, const char *column)
{
    json_object *names = json_object_object_get(findings, table);
    if (!has_name(findings, table, column))
        json_push_string(names != NULL ? names : json_add_array(findings, table), column);
}

gboolean
findings_have(json_object *findings, const Column *column)
{
    return has_name(findings, column->table->display, column->name);
}

void
findings_add(json_object *findings, const GPtrArray *columns)
{
    FOR_EACH (const Column, column, columns)
        add_name(findings, column->table->display, column->name);
}

void
findings_merge(json_object *findings, json_object *more)
{
    json_object_object_foreach(more, table, names)
    {
        for (gsize i = 0; i < json_length(names); i++)
            add_name(findings, table, json_object_get_string(json_at(names, i)));
    }
}

gboolean
findings_save(const char *path, const GPtrArray *columns, GError **error)
{
    g_autoptr(json_object) findings = findings_read(path);
    findings_add(findings, columns);
    return g_file_set_contents_full(path, json_text(findings), -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}
