/* Lists PostgreSQL's tables, columns and keys from pg_catalog. No query here waits for a table's lock. */
#include "db/listing.h"
#include "db/postgresql/postgresql.h"

/* An extension's views, such as pg_stat_statements, show the server and not the user's data. */
#define READABLE_TABLES                                                                                      \
    "WITH RECURSIVE readable AS ("                                                                           \
    "  SELECT c.oid, n.nspname, c.relname, c.relkind, c.reltuples"                                           \
    "  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"                                        \
    "  WHERE c.relkind IN ('r', 'v', 'm', 'p', 'f') AND NOT c.relispartition"                                \
    "  AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'"                                        \
    "  AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')"               \
    "  AND NOT (c.relkind = 'v' AND c.oid IN ("                                                              \
    "    SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND deptype = 'e')))"

/* A table that was never analysed may still have a count in the statistics. */
#define ROWS_OF_P                                                                                            \
    "CASE WHEN p.reltuples > 0 THEN p.reltuples::bigint"                                                     \
    " ELSE coalesce(nullif(pg_stat_get_live_tuples(p.oid), 0), nullif(p.reltuples, -1)::bigint) END"

static const char tables_sql[] = READABLE_TABLES
    " SELECT nspname, relname, (NOT pg_table_is_visible(t.oid))::int,"
    "  CASE relkind WHEN 'r' THEN 'table' WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized'"
    "   WHEN 'p' THEN 'partitioned' ELSE 'foreign' END,"
    "  CASE relkind WHEN 'v' THEN NULL WHEN 'p' THEN ("
    "   WITH RECURSIVE parts (oid) AS ("
    "    SELECT t.oid UNION ALL SELECT inhrelid FROM pg_inherits JOIN parts ON inhparent = parts.oid)"
    "   SELECT sum(" ROWS_OF_P ") FROM parts JOIN pg_class p USING (oid) WHERE p.relkind <> 'p')"
    "   ELSE (SELECT " ROWS_OF_P " FROM (SELECT t.oid, t.reltuples) AS p) END,"
    "  obj_description(t.oid, 'pg_class'),"
    "  CASE WHEN relkind <> 'p' AND t.oid IN (SELECT unnest(ARRAY[inhrelid, inhparent]) FROM pg_inherits)"
    "   THEN 'kin' END"
    " FROM readable t ORDER BY nspname, relname";

/* A type's code is that of the built-in type behind any domains; enums and strings count as text. */
static const char columns_sql[] = READABLE_TABLES
    ", domains (oid, base) AS ("
    "  SELECT oid, typbasetype FROM pg_type WHERE typtype = 'd'"
    "  UNION ALL SELECT d.oid, y.typbasetype FROM domains d JOIN pg_type y ON y.oid = d.base"
    "   AND y.typtype = 'd')"
    " SELECT nspname, relname, attname, format_type(atttypid, atttypmod),"
    "  CASE WHEN y.typcategory IN ('E', 'S') THEN 'text'::regtype::oid"
    "   WHEN y.typtype = 'd' THEN (SELECT min(base) FROM domains WHERE oid = y.oid AND base < 16384)"
    "   WHEN y.oid < 16384 THEN y.oid END,"
    "  (NOT (attnotnull OR y.typnotnull))::int, d.description"
    " FROM readable t JOIN pg_attribute a ON attrelid = t.oid JOIN pg_type y ON y.oid = atttypid"
    " LEFT JOIN pg_description d"
    "  ON (d.classoid, d.objoid, d.objsubid) = ('pg_class'::regclass, t.oid, attnum)"
    " WHERE attnum > 0 AND NOT attisdropped AND has_column_privilege(t.oid, attnum, 'SELECT')"
    " ORDER BY t.oid, attnum";

static const char keys_sql[] = READABLE_TABLES
    " SELECT nspname, relname, indexrelid::regclass::name,"
    "  CASE WHEN indisprimary THEN 'primary' ELSE 'unique' END,"
    "  (SELECT attname FROM pg_attribute WHERE attrelid = t.oid AND attnum = indkey[place]),"
    "  NULL::name, NULL::name, NULL::name, place"
    " FROM readable t JOIN pg_index ON indrelid = t.oid, generate_series(0, indnkeyatts - 1) AS place"
    " WHERE indisunique AND indisvalid AND indpred IS NULL"
    " UNION ALL SELECT t.nspname, t.relname, conname, 'foreign',"
    "  (SELECT attname FROM pg_attribute WHERE attrelid = conrelid AND attnum = conkey[place]),"
    "  n.nspname, c.relname,"
    "  (SELECT attname FROM pg_attribute WHERE attrelid = confrelid AND attnum = confkey[place]), place"
    " FROM readable t JOIN pg_constraint ON conrelid = t.oid JOIN pg_class c ON c.oid = confrelid"
    " JOIN pg_namespace n ON n.oid = c.relnamespace, generate_subscripts(conkey, 1) AS place"
    " WHERE contype = 'f' AND conparentid = 0"
    " ORDER BY 1, 2, 3, 4, 9";

static const char field_functions_sql[] =
    "SELECT DISTINCT proname FROM pg_proc WHERE pronargs >= 1 AND pronargs - pronargdefaults <= 1";

static ValueType
type_of(const char *code)
{
    return code != NULL ? postgresql_type(g_ascii_strtoull(code, NULL, 10)) : TYPE_OTHER;
}

Schema *
postgresql_describe(DbConn *conn, Deadline deadline, GError **error)
{
    g_auto(Listings) listings = { 0 };
    if (!listings_read(&listings, conn, tables_sql, columns_sql, keys_sql, deadline, error))
        return NULL;
    g_autoptr(Rows) functions = conn_read(conn, field_functions_sql, deadline, error);
    if (functions == NULL)
        return NULL;

    Schema *schema = listings_to_schema(&listings, SQL_POSTGRESQL, type_of);
    for (gsize row = 0; row < functions->row_count; row++)
        g_hash_table_add(schema->field_functions, g_strdup(rows_cell(functions, row, 0)->text));
    return schema;
}
