/* A term's definition, for anyone who may ask about it. */
#include "base/array.h"
#include "catalog/taught/taught.h"
#include "knowledge/record_names.h"
#include "semantic/terms.h"
#include "web/answer/highlight.h"
#include "web/knowledge/handlers.h"
#include "web/page.h"
#include "web/sources/sources.h"

gboolean
page_term(Request *request, GError **error)
{
    g_autoptr(Registry) registry = sources_registry(request, request->argument, NULL, error);
    if (registry == NULL)
        return FALSE;
    g_autofree char *name = request_query(request, "name");
    const Term *term = name != NULL ? term_find(registry, name) : NULL;
    if (term == NULL)
        return fail_with(error, ERROR_NOT_FOUND,
                         "source %s has no such term; it may have been renamed or deleted",
                         request->argument);
    g_autoptr(json_object) page = knowledge_page_new(request, term->name);
    json_set_string(page, "meaning", term->meaning);
    json_set_strings(page, "synonyms", term->synonyms);
    json_set(page, "sql", highlight_sql(term->sql, registry->schema->dialect));
    json_set_string(page, "format", term->format);
    g_autofree char *time = term->time != NULL ? column_full_name(term->time) : NULL;
    json_set_string(page, "time", time);
    json_set_bool(page, "is_record", term->line >= FIRST_RECORD_LINE);
    json_object *tables = json_add_array(page, "tables");
    FOR_EACH (const Table, table, term->tables) {
        json_object *view = json_push_object(tables);
        json_set_string(view, "name", table->display);
        page_set_link(request, view, "link", request->argument, table->display);
    }
    return page_send(request, 200, "term", page, error);
}
