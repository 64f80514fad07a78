#include "db/dependencies.h"

#include "sql/scan/definition.h"

static const char *
text_at(const Rows *rows, gsize row, guint column)
{
    return rows_cell(rows, row, column)->text;
}

/* FALSE if the row is about something that the login cannot read. */
static gboolean
find_dependent(const Schema *schema, const Rows *rows, gsize row, Dependency *dependency)
{
    const char *name = text_at(rows, row, DEPENDENT_COLUMN);
    dependency->table =
        schema_find_exact_table(schema, text_at(rows, row, LISTED_SCHEMA), text_at(rows, row, LISTED_TABLE));
    if (dependency->table != NULL && name != NULL)
        dependency->column = table_find_column(dependency->table, name);
    return dependency->table != NULL && (name == NULL || dependency->column != NULL);
}

void
dependencies_from_listing(Schema *schema, const Rows *listing)
{
    for (gsize row = 0; row < listing->row_count; row++) {
        Dependency dependency = { 0 };
        if (!find_dependent(schema, listing, row, &dependency))
            continue;
        const char *table = text_at(listing, row, BASE_TABLE);
        const char *column = text_at(listing, row, BASE_COLUMN);
        if (table != NULL) {
            dependency.base_table =
                schema_find_exact_table(schema, text_at(listing, row, BASE_SCHEMA), table);
            if (dependency.base_table == NULL)
                continue;
            dependency.takes_whole_rows = g_strcmp0(column, "*") == 0;
            dependency.base_column = column != NULL ? table_find_column(dependency.base_table, column) : NULL;
        }
        schema_add_dependency(schema, dependency);
    }
}

void
dependencies_from_definitions(Schema *schema, const Rows *definitions)
{
    for (gsize row = 0; row < definitions->row_count; row++) {
        Dependency dependency = { 0 };
        if (!find_dependent(schema, definitions, row, &dependency))
            continue;
        const char *sql = text_at(definitions, row, DEFINITION_SQL);
        schema_add_definition(schema, dependency, sql != NULL ? sql : "");
    }
}
