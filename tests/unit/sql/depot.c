#include "depot.h"

guint
dialect_index(const Dialect *dialect)
{
    guint index = 0;
    while (dialects[index] != dialect)
        index++;
    return index;
}

static Table *
add_table(Schema *schema, const char *name, const char *column)
{
    Table *table = schema_add_table(schema, "main", name, FALSE);
    table_add_column(table, "id", "integer", TYPE_INTEGER)->unique = TRUE;
    if (column != NULL)
        table_add_column(table, column, "text", TYPE_TEXT);
    return table;
}

static Schema *
new_schema(const Dialect *dialect)
{
    Schema *schema = schema_new(dialect);
    Table *bikes = add_table(schema, "bikes", "km");
    table_add_column(bikes, "mood", "\"Mood\"[]", TYPE_OTHER);
    table_add_column(bikes, "total", "regclass", TYPE_OTHER);
    add_table(schema, "Racks", NULL);
    table_add_column(add_table(schema, "repairs", NULL), "bike_id", "integer", TYPE_INTEGER);
    add_table(schema, "staff", "name")->restricted = TRUE;

    Table *rides = add_table(schema, "rides", "rider");
    rides->restricted = TRUE;
    rides->row_filter = g_strdup("zone IN (SELECT id FROM zones WHERE open = TRUE) -- set by a role");
    if (dialect != &dialect_postgresql)
        return schema;

    table_add_column(schema_add_table(schema, "archive", "trips", TRUE), "id", "integer", TYPE_INTEGER);
    static const char *const callable[] = { "pg_read_file", "total", "upper", "fare", LONGEST_NAME };
    for (gsize i = 0; i < G_N_ELEMENTS(callable); i++)
        g_hash_table_add(schema->field_functions, g_strdup(callable[i]));
    return schema;
}

const SqlScope *
depot_scope(const Dialect *dialect)
{
    static char *functions[] = { "fare", "tools.tax", "===", NULL };
    static SqlScope scopes[DIALECT_COUNT];
    if (scopes[dialect_index(dialect)].schema == NULL)
        scopes[dialect_index(dialect)] = (SqlScope){ new_schema(dialect), functions };
    return &scopes[dialect_index(dialect)];
}
