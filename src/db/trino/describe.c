/*
 * Lists Trino's tables and columns. It has no keys, and its statistics cost a query a table, so they are not
 * asked for.
 */
#include "base/array.h"
#include "db/dependencies.h"
#include "db/trino/trino.h"
#include "sql/scan/definition.h"
#include "sql/tree/tree.h"
#include "sql/wordlist.h"

/* Any other connector may list a view of the database behind it as a plain table. */
static const char connectors_that_tell_views[] =
    " blackhole delta_lake faker hive hudi iceberg lakehouse memory tpcds tpch ";

enum { CATALOG_NAME, CATALOG_CONNECTOR };

/* The last two parts only make it fail for a login that could not run the queries below. */
static const char catalogs_sql[] =
    "SELECT catalog_name, connector_name FROM system.metadata.catalogs"
    " UNION ALL SELECT '', '' FROM system.metadata.table_comments WHERE false"
    " UNION ALL SELECT '', '' FROM system.metadata.materialized_views WHERE false ORDER BY 1";

/* See sql_for() for the holes. The plain forms are for a login that may not read system.metadata. */
static const char tables_sql[] =
    "SELECT {name} || '.' || table_schema, table_name, IF(table_schema = {default}, 0, 1),"
    " CASE WHEN views.name IS NOT NULL THEN 'materialized' WHEN table_type = 'VIEW' THEN 'view'"
    "  ELSE 'table' END, NULL, comments.comment, {overlap}"
    " FROM (SELECT * FROM {catalog}.information_schema.tables WHERE table_schema {schemas})"
    " LEFT JOIN (SELECT schema_name, table_name AS name, comment FROM system.metadata.table_comments"
    "  WHERE catalog_name = {name} AND schema_name {schemas}) AS comments"
    "  ON comments.schema_name = table_schema AND comments.name = table_name"
    " LEFT JOIN (SELECT schema_name, name FROM system.metadata.materialized_views"
    "  WHERE catalog_name = {name} AND schema_name {schemas}) AS views"
    "  ON views.schema_name = table_schema AND views.name = table_name"
    " ORDER BY 1, 2";

static const char plain_tables_sql[] =
    "SELECT {name} || '.' || table_schema, table_name, IF(table_schema = {default}, 0, 1),"
    " IF(table_type = 'VIEW', 'view', 'table'), NULL, NULL, {overlap}"
    " FROM {catalog}.information_schema.tables WHERE table_schema {schemas} ORDER BY 1, 2";

static const char columns_sql[] =
    "SELECT {name} || '.' || table_schema, table_name, column_name, data_type, data_type,"
    " IF(is_nullable = 'NO', 0, 1), comment"
    " FROM {catalog}.information_schema.columns WHERE table_schema {schemas} ORDER BY 1, 2, ordinal_position";

#define PLAIN_DEFINITIONS_SQL                                                                                \
    "SELECT {name} || '.' || table_schema, table_name, NULL, view_definition"                                \
    " FROM {catalog}.information_schema.views WHERE table_schema {schemas}"

static const char definitions_sql[] = PLAIN_DEFINITIONS_SQL
    " UNION ALL SELECT {name} || '.' || schema_name, name, NULL, definition"
    " FROM system.metadata.materialized_views WHERE catalog_name = {name} AND schema_name {schemas}"
    " ORDER BY 1, 2";

/* One query reads one catalog, and of that one schema or all. Only so does Trino leave the others alone. */
typedef struct {
    const char *catalog;
    const char *schema;         /* or NULL */
    const char *default_schema; /* that bare names reach, if it is of this catalog; else "" */
    gboolean tells_views;
} TrinoPlace;

static char *
sql_for(const char *text, const TrinoPlace *place)
{
    GString *sql = g_string_new(NULL);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at != '{') {
            g_string_append_c(sql, *at);
            continue;
        }
        if (g_str_has_prefix(at, "{catalog}"))
            sql_append_identifier(sql, &dialect_trino, place->catalog);
        else if (g_str_has_prefix(at, "{name}"))
            sql_append_string(sql, &dialect_trino, place->catalog);
        else if (g_str_has_prefix(at, "{default}"))
            sql_append_string(sql, &dialect_trino, place->default_schema);
        else if (g_str_has_prefix(at, "{overlap}"))
            g_string_append(sql, place->tells_views ? "NULL" : "'any'");
        else if (place->schema != NULL)
            sql_append_string(g_string_append(sql, "= "), &dialect_trino, place->schema);
        else
            g_string_append(sql, "NOT IN ('information_schema', 'pg_catalog', 'sys')");
        at = strchr(at, '}');
    }
    return g_string_free(sql, FALSE);
}

/* Adds the rows of a query to `*all`, which may be NULL. Its first two columns name a table. */
static gboolean
read_more(DbConn *conn, const char *text, const TrinoPlace *place, Rows **all, Deadline deadline,
          GError **error)
{
    g_autofree char *sql = sql_for(text, place);
    g_autoptr(Rows) rows = conn_read(conn, sql, deadline, error);
    if (rows == NULL) {
        g_prefix_error(error, "catalog \"%s\": ", place->catalog);
        return FALSE;
    }
    if (*all == NULL)
        *all = rows_new(rows->columns, rows->column_count);
    for (gsize row = 0; row < rows->row_count; row++)
        rows_add(*all, rows_cell(rows, row, 0));
    return TRUE;
}

/* With no column of connectors, if the login may not read system.metadata. */
static Rows *
read_catalogs(DbConn *conn, Deadline deadline, GError **error)
{
    g_autoptr(GError) failure = NULL;
    Rows *catalogs = conn_read(conn, catalogs_sql, deadline, &failure);
    if (failure != NULL && db_rejects_sql(failure))
        return conn_read(conn, "SHOW CATALOGS", deadline, error);
    if (failure != NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return catalogs;
}

/* "" if it is not told. NULL if there is no such catalog, or it is about the server itself. */
static const char *
connector_of(const Rows *catalogs, const char *catalog)
{
    for (gsize row = 0; row < catalogs->row_count; row++) {
        if (g_strcmp0(rows_cell(catalogs, row, CATALOG_NAME)->text, catalog) != 0)
            continue;
        gboolean is_told = catalogs->column_count > CATALOG_CONNECTOR;
        const char *connector = is_told ? rows_cell(catalogs, row, CATALOG_CONNECTOR)->text : catalog;
        return wordlist_has(" jmx system ", connector, strlen(connector)) ? NULL : is_told ? connector : "";
    }
    return NULL;
}

/* A catalog with a dot in its name could not be told from a schema. */
static GStrv
all_places(const Rows *catalogs)
{
    g_autoptr(GStrvBuilder) places = g_strv_builder_new();
    for (gsize row = 0; row < catalogs->row_count; row++) {
        const char *name = rows_cell(catalogs, row, CATALOG_NAME)->text;
        if (strchr(name, '.') == NULL && connector_of(catalogs, name) != NULL)
            g_strv_builder_add(places, name);
    }
    return g_strv_builder_end(places);
}

/* Whether an earlier place is the same, or any is its whole catalog. */
static gboolean
is_covered(GStrv places, guint index, const TrinoPlace *place)
{
    for (guint i = 0; places[i] != NULL; i++) {
        if ((i < index && g_str_equal(places[i], places[index])) ||
            (place->schema != NULL && g_str_equal(places[i], place->catalog)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
read_places(DbConn *conn, Listings *listings, Rows **definitions, Deadline deadline, GError **error)
{
    g_autoptr(Rows) catalogs = read_catalogs(conn, deadline, error);
    if (catalogs == NULL)
        return FALSE;
    const DbUrl *url = ((TrinoConn *)conn)->url;
    g_auto(GStrv) named = trino_places(url);
    g_auto(GStrv) places = *named != NULL ? g_strdupv(named) : all_places(catalogs);
    g_auto(GStrv) own = g_strsplit(url->database != NULL && *named != NULL ? named[0] : "", ".", 2);
    for (guint i = 0; places[i] != NULL; i++) {
        g_auto(GStrv) parts = g_strsplit(places[i], ".", 2);
        const char *connector = connector_of(catalogs, parts[0]);
        if (connector == NULL)
            return fail_with(error, ERROR_SOURCE,
                             "there is no catalog \"%s\" of data that this login may use", parts[0]);
        TrinoPlace place = { parts[0], parts[1],
                             g_strcmp0(own[0], parts[0]) == 0 && own[1] != NULL ? own[1] : "",
                             wordlist_has(connectors_that_tell_views, connector, strlen(connector)) };
        gboolean is_plain = *connector == '\0';
        if (!is_covered(places, i, &place) &&
            (!read_more(conn, is_plain ? plain_tables_sql : tables_sql, &place, &listings->tables, deadline,
                        error) ||
             !read_more(conn, columns_sql, &place, &listings->columns, deadline, error) ||
             !read_more(conn, is_plain ? PLAIN_DEFINITIONS_SQL : definitions_sql, &place, definitions,
                        deadline, error)))
            return FALSE;
    }
    return listings->tables != NULL || fail_with(error, ERROR_SOURCE, "this login may use no catalog");
}

/* A view's short names go by the session that made it, which is not told. */
static gboolean
has_doubtful_name(const Schema *schema, const char *sql)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    if (tree == NULL)
        return FALSE;
    FOR_EACH (const Relation, relation, tree->relations) {
        if (relation->table == NULL || relation->last - relation->first >= 4)
            continue;
        FOR_EACH (const Table, table, schema->tables) {
            if (table != relation->table && g_str_equal(table->name, relation->table->name))
                return TRUE;
        }
    }
    return FALSE;
}

static void
add_definitions(Schema *schema, const Rows *definitions)
{
    for (gsize row = 0; row < definitions->row_count; row++) {
        Table *view = schema_find_exact_table(schema, rows_cell(definitions, row, LISTED_SCHEMA)->text,
                                              rows_cell(definitions, row, LISTED_TABLE)->text);
        const char *sql = rows_cell(definitions, row, DEFINITION_SQL)->text;
        if (view != NULL)
            schema_add_definition(schema, (Dependency){ view },
                                  sql == NULL || has_doubtful_name(schema, sql) ? "" : sql);
    }
}

Schema *
trino_describe(DbConn *conn, Deadline deadline, GError **error)
{
    g_auto(Listings) listings = { .keys = rows_new(NULL, 0) };
    g_autoptr(Rows) definitions = NULL;
    if (!read_places(conn, &listings, &definitions, deadline, error))
        return NULL;
    Schema *schema = listings_to_schema(&listings, &dialect_trino, trino_type_of);
    add_definitions(schema, definitions);
    FOR_EACH (Table, table, schema->tables) {
        if (table->kind == TABLE_PLAIN && table->overlap == OVERLAP_ANY)
            schema_add_dependency(schema, (Dependency){ table });
    }
    return schema;
}
