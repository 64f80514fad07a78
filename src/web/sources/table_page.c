#include "web/sources/table_page.h"
#include "base/assets.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "web/page.h"
#include "web/routes.h"
#include "web/sources/diagram.h"
#include "web/sources/sources.h"

void
table_set_summary(json_object *view, const Table *table)
{
    static const char *const kinds[] = { [TABLE_VIEW] = "view",
                                         [TABLE_MATERIALIZED_VIEW] = "materialized view",
                                         [TABLE_PARTITIONED] = "partitioned",
                                         [TABLE_FOREIGN] = "foreign" };
    json_set_string(view, "name", table->display);
    json_set_string(view, "kind", kinds[table->kind]);
    json_set_string(view, "description", table->description);
    json_set_strings(view, "synonyms", table->synonyms);
    page_set_count(view, "column_count", table->columns->len);
    if (table->row_estimate >= 0)
        page_set_count(view, "row_count", table->row_estimate);
}

static void
add_roles(json_object *roles, const Column *column)
{
    static const struct {
        ColumnRole role;
        const char *name;
    } names[] = { { ROLE_LABEL, "label" },
                  { ROLE_TIMESTAMP, "timestamp" },
                  { ROLE_SEARCHABLE, "searchable" },
                  { ROLE_VECTOR, "vector" } };

    if (array_has(column->table->primary_key, column))
        json_push_string(roles, "primary key");
    else if (column->unique)
        json_push_string(roles, "unique");
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (array_has(key->from_columns, column)) {
            json_push_string(roles, "foreign key");
            break;
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (column->roles & names[i].role)
            json_push_string(roles, names[i].name);
    }
}

static void
add_columns(json_object *page, const Registry *registry, const Table *table)
{
    json_object *views = json_add_array(page, "columns");
    FOR_EACH (const Column, column, table->columns) {
        json_object *view = json_push_object(views);
        json_set_string(view, "name", column->name);
        json_set_string(view, "type", column->type_name);
        json_set_bool(view, "nullable", column->nullable);
        json_set_string(view, "description", column->description);
        json_set_strings(view, "synonyms", column->synonyms);
        json_set_strings(view, "examples", column->examples);
        add_roles(json_add_array(view, "roles"), column);
        const Profile *profile = profile_of(registry, column);
        g_autoptr(GPtrArray) facts = profile_facts(column, profile);
        g_autofree char *summary = profile_summary(column, profile);
        json_set_strings(view, "facts", facts);
        json_set_string(view, "sample", summary);
        if (summary != NULL)
            page_set_count(page, "sampled_count", (gint64)profile->sample.sampled);
    }
}

static void
set_column_names(json_object *view, const char *key, const GPtrArray *columns)
{
    g_autoptr(GString) names = g_string_new(NULL);
    FOR_EACH (const Column, column, columns)
        g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", column->name);
    json_set_string(view, key, names->str);
}

static void
add_keys(const Request *request, const Table *table, json_object *views)
{
    static const char *const origins[] = { [KEY_DECLARED] = "declared",
                                           [KEY_STATED] = "stated",
                                           [KEY_INFERRED] = "inferred",
                                           [KEY_TAUGHT] = "stated" };
    FOR_EACH (const ForeignKey, key, table->keys) {
        gboolean outgoing = key->from == table;
        const Table *other = outgoing ? key->to : key->from;
        json_object *view = json_push_object(views);
        json_set_bool(view, "outgoing", outgoing);
        json_set_string(view, "table", other->display);
        page_set_link(request, view, "link", request->argument, other->display);
        set_column_names(view, "from_columns", key->from_columns);
        set_column_names(view, "to_columns", key->to_columns);
        json_set_string(view, "origin", origins[key->origin]);
    }
}

static const Table *
find_table(const Schema *schema, const char *display)
{
    FOR_EACH (const Table, table, schema->tables) {
        if (g_str_equal(table->display, display))
            return table;
    }
    return schema_find_table(schema, NULL, display);
}

gboolean
page_table(Request *request, GError **error)
{
    g_autofree char *name = request_query(request, "name");
    if (name == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "name the table in the address: table?name=orders");
    g_autoptr(Registry) registry = sources_registry(request, request->argument, NULL, error);
    if (registry == NULL)
        return FALSE;
    const Table *table = find_table(registry->schema, name);
    if (table == NULL)
        return fail_with(error, ERROR_NOT_FOUND, "source %s has no table \"%s\"", request->argument, name);

    g_autoptr(json_object) page = page_new(request, "data", table->display);
    json_set_string(page, "source", request->argument);
    page_set_link(request, page, "source_link", request->argument, NULL);
    table_set_summary(json_add_object(page, "table"), table);
    add_columns(page, registry, table);
    add_keys(request, table, json_add_array(page, "keys"));
    json_set(page, "diagram", diagram_view(table->display, json_get(page, "keys")));
    json_set_string(json_get(page, "digests"), "diagram", asset_find("static/diagram.css")->digest);
    return page_send(request, 200, "table", page, error);
}
