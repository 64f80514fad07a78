/* The API's routes that list and describe sources. */
#include "base/array.h"
#include "catalog/describe.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

#define NAME_SHOWN_CHARS 100

gboolean
api_sources(Request *request, G_GNUC_UNUSED GError **error)
{
    return reply_list(request, "sources", sources_list(request));
}

static gboolean
add_table_named(const Schema *schema, const char *name, GPtrArray *tables, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(8, NULL, TRUE);
    guint before = tables->len;
    FOR_EACH (Table, table, schema->tables) {
        g_ptr_array_add(names, table->display);
        if (g_ascii_strcasecmp(table->display, name) == 0)
            g_ptr_array_add(tables, table);
    }
    if (tables->len > before)
        return TRUE;
    g_autofree char *shown = text_shorten(name, NAME_SHOWN_CHARS);
    const char *nearest = text_nearest(shown, (const char *const *)names->pdata);
    if (nearest != NULL)
        return fail_with(error, ERROR_NOT_FOUND, "there is no table \"%s\"; did you mean \"%s\"?", shown,
                         nearest);
    return fail_with(error, ERROR_NOT_FOUND, "there is no table \"%s\"", shown);
}

/* `list` is one name, which may hold a comma, or several with commas between them. */
static gboolean
add_tables_named(const Schema *schema, const char *list, GPtrArray *tables, GError **error)
{
    if (add_table_named(schema, list, tables, NULL))
        return TRUE;
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    for (GStrv name = names; *name != NULL; name++) {
        if (!add_table_named(schema, g_strstrip(*name), tables, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
api_source(Request *request, GError **error)
{
    g_autoptr(Registry) registry = sources_registry(request, request->argument, NULL, error);
    g_autofree char *list = request_query(request, "tables");
    g_autoptr(GPtrArray) tables = list != NULL ? g_ptr_array_new() : NULL;
    if (registry == NULL || (list != NULL && !add_tables_named(registry->schema, list, tables, error)))
        return FALSE;
    return reply_result(request, 200,
                        describe_registry(&(Describing){ registry, tables, request->assistant != NULL }));
}
