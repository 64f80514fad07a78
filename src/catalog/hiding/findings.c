#include "catalog/hiding/findings.h"

#include <json_tokener.h>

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

gboolean
findings_have(json_object *findings, const Column *column)
{
    json_object *names = json_object_object_get(findings, column->table->display);
    for (gsize i = 0; i < json_length(names); i++) {
        if (g_strcmp0(json_object_get_string(json_at(names, i)), column->name) == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean
findings_add(const char *path, const GPtrArray *columns, GError **error)
{
    g_autoptr(json_object) findings = findings_read(path);
    FOR_EACH (const Column, column, columns) {
        json_object *names = json_object_object_get(findings, column->table->display);
        if (!findings_have(findings, column))
            json_push_string(names != NULL ? names : json_add_array(findings, column->table->display),
                             column->name);
    }
    return g_file_set_contents_full(path, json_text(findings), -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}
