/* Lists the tables, columns and keys of MySQL or MariaDB from information_schema, where joins are slow. */
#include "db/dependencies.h"
#include "db/mysql/connection.h"

/* Names there compare without case, but two tables may differ in case alone. */
#define BY_TABLE " ORDER BY CAST(table_schema AS BINARY), CAST(table_name AS BINARY)"

/* Engines whose tables show the rows of other tables. */
#define IS_PROXY "upper(engine) IN ('MRG_MYISAM', 'FEDERATED', 'SPIDER', 'CONNECT', 'SPHINX', 'OQGRAPH')"

/* `scope` is a condition on table_schema. It must be a simple one, or the server opens every database. */
#define TABLES_SQL(scope)                                                                                    \
    "SELECT table_schema, table_name, DATABASE() IS NULL,"                                                   \
    " CASE WHEN table_type = 'VIEW' THEN 'view'"                                                             \
    "  WHEN create_options LIKE '%partitioned%' THEN 'partitioned' ELSE 'table' END,"                        \
    " table_rows, IF(table_type = 'VIEW', NULL, table_comment), IF(" IS_PROXY ", 'any', NULL)"               \
    " FROM information_schema.tables"                                                                        \
    " WHERE " scope " AND table_type NOT IN ('SEQUENCE', 'TEMPORARY')" BY_TABLE

#define COLUMNS_SQL(scope)                                                                                   \
    "SELECT table_schema, table_name, column_name, column_type,"                                             \
    " IF(column_type IN ('tinyint(1)', 'bit(1)'), 'boolean', data_type),"                                    \
    " is_nullable = 'YES', column_comment"                                                                   \
    " FROM information_schema.columns"                                                                       \
    " WHERE " scope " AND privileges LIKE '%select%'" BY_TABLE ", ordinal_position"

#define KEYS_SQL(scope)                                                                                      \
    "SELECT table_schema, table_name, constraint_name,"                                                      \
    " CASE WHEN referenced_table_name IS NOT NULL THEN 'foreign'"                                            \
    "  WHEN constraint_name = 'PRIMARY' THEN 'primary' ELSE 'unique' END AS kind,"                           \
    " column_name, referenced_table_schema, referenced_table_name, referenced_column_name"                   \
    " FROM information_schema.key_column_usage"                                                              \
    " WHERE " scope BY_TABLE ", constraint_name, kind, ordinal_position"

/* A view's definition is empty for a login that lacks SHOW VIEW. */
#define DEFINITIONS_SQL(scope)                                                                               \
    "SELECT * FROM (SELECT table_schema, table_name, NULL AS column_name, view_definition"                   \
    "  FROM information_schema.views WHERE " scope " UNION ALL SELECT table_schema, table_name, NULL, NULL"  \
    "  FROM information_schema.tables WHERE " scope " AND " IS_PROXY                                         \
    " UNION ALL SELECT table_schema, table_name, column_name, generation_expression"                         \
    "  FROM information_schema.columns WHERE " scope " AND generation_expression <> ''"                      \
    ") AS definitions" BY_TABLE ", column_name"

#define LISTINGS(scope)                                                                                      \
    {                                                                                                        \
        TABLES_SQL(scope), COLUMNS_SQL(scope), KEYS_SQL(scope), DEFINITIONS_SQL(scope)                       \
    }

static const char *const of_one_database[] = LISTINGS("table_schema = DATABASE()");
static const char *const of_all_databases[] =
    LISTINGS("table_schema NOT IN ('mysql', 'information_schema', 'performance_schema', 'sys')");

static ValueType
type_of(const char *data_type)
{
    /* The first entry that the type's name ends with wins. */
    static const struct {
        const char *end;
        ValueType type;
    } types[] = {
        { "point", TYPE_OTHER },        { "int", TYPE_INTEGER },         { "year", TYPE_INTEGER },
        { "bit", TYPE_INTEGER },        { "boolean", TYPE_BOOLEAN },     { "decimal", TYPE_DECIMAL },
        { "float", TYPE_FLOAT },        { "double", TYPE_FLOAT },        { "date", TYPE_DATE },
        { "datetime", TYPE_TIMESTAMP }, { "timestamp", TYPE_TIMESTAMP }, { "time", TYPE_TIME },
        { "char", TYPE_TEXT },          { "text", TYPE_TEXT },           { "enum", TYPE_TEXT },
        { "set", TYPE_TEXT },           { "json", TYPE_JSON },           { "blob", TYPE_BYTES },
        { "binary", TYPE_BYTES },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(data_type, types[i].end))
            return types[i].type;
    }
    return TYPE_OTHER;
}

Schema *
my_describe(DbConn *conn, Deadline deadline, GError **error)
{
    const char *const *sql = ((MyConn *)conn)->url->database != NULL ? of_one_database : of_all_databases;
    g_auto(Listings) listings = { 0 };
    if (!listings_read(&listings, conn, sql[0], sql[1], sql[2], deadline, error))
        return NULL;
    g_autoptr(Rows) ignores_case =
        conn_read(conn, "SELECT 1 FROM DUAL WHERE @@lower_case_table_names", deadline, error);
    g_autoptr(Rows) definitions = ignores_case != NULL ? conn_read(conn, sql[3], deadline, error) : NULL;
    if (definitions == NULL)
        return NULL;

    g_autoptr(Schema) schema = listings_to_schema(&listings, &dialect_mysql, type_of);
    schema->table_names_ignore_case = ignores_case->row_count > 0;
    dependencies_from_definitions(schema, definitions);
    return my_mark_column_grants(conn, schema, deadline, error) ? g_steal_pointer(&schema) : NULL;
}

char *
my_partitions_sql(const char *schema, const char *table)
{
    return g_strdup_printf(
        "SELECT partition_name, NULL, SUM(table_rows) FROM information_schema.partitions"
        " WHERE table_schema = %s AND table_name = %s GROUP BY partition_name ORDER BY 3, 1",
        schema, table);
}
