/* Lists PostgreSQL's tables, columns and keys from pg_catalog. No query here waits for a table's lock. */
#include "db/dependencies.h"
#include "db/postgresql/postgresql.h"

#define IS_OF_EXTENSION(catalog, oid)                                                                        \
    "(" oid " IN (SELECT objid FROM pg_depend WHERE classid = '" catalog "'::regclass AND deptype = 'e'))"

/*
 * Before PostgreSQL had partitions, tables were split by inheritance, and TimescaleDB still does so. Such a
 * piece has no column of its own, and has either its own CHECK or its parent's name with a suffix.
 */
#define IS_PIECE_OF_READABLE_TABLE                                                                           \
    "EXISTS (SELECT FROM pg_inherits JOIN pg_class parent ON parent.oid = inhparent"                         \
    "  WHERE inhrelid = c.oid AND has_table_privilege(inhparent, 'SELECT')"                                  \
    "  AND NOT EXISTS (SELECT FROM pg_attribute"                                                             \
    "   WHERE attrelid = c.oid AND attnum > 0 AND attinhcount = 0 AND NOT attisdropped)"                     \
    "  AND (starts_with(c.relname, parent.relname || '_') OR EXISTS (SELECT FROM pg_constraint"              \
    "   WHERE conrelid = c.oid AND contype = 'c' AND coninhcount = 0)))"

/*
 * An extension's tables and views, such as spatial_ref_sys and pg_stat_statements, are not the user's data.
 */
#define READABLE_TABLES                                                                                      \
    "WITH RECURSIVE readable AS ("                                                                           \
    "  SELECT c.oid, n.nspname, c.relname, c.relkind, c.reltuples"                                           \
    "  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace"                                        \
    "  WHERE c.relkind IN ('r', 'v', 'm', 'p', 'f') AND NOT c.relispartition"                                \
    "  AND n.nspname !~ '^(pg|_timescaledb)_' AND n.nspname <> 'information_schema'"                         \
    "  AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')"               \
    "  AND NOT " IS_OF_EXTENSION("pg_class", "c.oid") " AND NOT " IS_PIECE_OF_READABLE_TABLE ")"

/* A table that was never analysed may still have a count in the statistics. */
#define ROWS_OF_P                                                                                            \
    "CASE WHEN p.reltuples > 0 THEN p.reltuples::bigint"                                                     \
    " ELSE coalesce(nullif(pg_stat_get_live_tuples(p.oid), 0), nullif(p.reltuples, -1)::bigint) END"

static const char tables_sql[] = READABLE_TABLES
    " SELECT nspname, relname, (NOT pg_table_is_visible(t.oid))::int,"
    "  CASE relkind WHEN 'r' THEN 'table' WHEN 'v' THEN 'view' WHEN 'm' THEN 'materialized'"
    "   WHEN 'p' THEN 'partitioned' ELSE 'foreign' END,"
    "  CASE WHEN relkind = 'v' THEN NULL WHEN t.oid IN (SELECT inhparent FROM pg_inherits) THEN ("
    "   WITH RECURSIVE parts (oid) AS ("
    "    SELECT t.oid UNION ALL SELECT inhrelid FROM pg_inherits JOIN parts ON inhparent = parts.oid)"
    "   SELECT sum(" ROWS_OF_P ") FROM parts JOIN pg_class p USING (oid) WHERE p.relkind <> 'p')"
    "   ELSE (SELECT " ROWS_OF_P " FROM (SELECT t.oid, t.reltuples) AS p) END,"
    "  obj_description(t.oid, 'pg_class'),"
    "  CASE WHEN relkind <> 'p' AND t.oid IN (SELECT unnest(ARRAY[inhrelid, inhparent]) FROM pg_inherits)"
    "   THEN 'kin' END,"
    "  (NOT has_table_privilege(t.oid, 'SELECT'))::int"
    " FROM readable t ORDER BY nspname, relname";

/*
 * A type's code is that of the built-in type behind any domains; enums and strings count as text. Collation
 * 100 is the default.
 */
static const char columns_sql[] = READABLE_TABLES
    ", domains (oid, base) AS ("
    "  SELECT oid, typbasetype FROM pg_type WHERE typtype = 'd'"
    "  UNION ALL SELECT d.oid, y.typbasetype FROM domains d JOIN pg_type y ON y.oid = d.base"
    "   AND y.typtype = 'd')"
    " SELECT nspname, relname, attname, format_type(atttypid, atttypmod),"
    "  CASE WHEN y.typcategory IN ('E', 'S') THEN 'text'::regtype::oid"
    "   WHEN y.typtype = 'd' THEN (SELECT min(base) FROM domains WHERE oid = y.oid AND base < 16384)"
    "   WHEN y.oid < 16384 THEN y.oid END,"
    "  (NOT (attnotnull OR y.typnotnull))::int, d.description,"
    "  CASE WHEN y.typtype = 'd' THEN (SELECT format_type(min(base), NULL) FROM domains WHERE oid = y.oid)"
    "  END, CASE WHEN attcollation NOT IN (0, 100) THEN attcollation END"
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

/*
 * What each view reads, also by way of views, partitions and child tables that are not listed. A function
 * that is not immutable may read anything. pg_depend does not record the use of a whole row, so that is
 * looked for in the stored query. Then come generated columns, and the rows and columns that tables share by
 * inheritance.
 */
static const char dependencies_sql[] = READABLE_TABLES
    ", rules AS MATERIALIZED ("
    "  SELECT oid, ev_class, strpos(ev_action::text, ':varattno 0 ') > 0 AS takes_whole_rows"
    "  FROM pg_rewrite WHERE ev_type = '1' AND oid >= 16384"
    "), uses (dependent, base, base_column, is_heir) AS ("
    "  SELECT ev_class, CASE WHEN refclassid = 'pg_class'::regclass THEN refobjid END,"
    "   CASE WHEN takes_whole_rows THEN '*' ELSE attname END, false"
    "  FROM rules r JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid"
    "  LEFT JOIN pg_attribute ON (attrelid, attnum) = (refobjid, refobjsubid)"
    "  WHERE refclassid = 'pg_class'::regclass AND refobjid <> ev_class OR refclassid = 'pg_proc'::regclass"
    "   AND (SELECT provolatile FROM pg_proc WHERE oid = refobjid) <> 'i'"
    "  UNION ALL SELECT inhrelid, inhparent, NULL, true FROM pg_inherits"
    "), reads (dependent, base, base_column) AS ("
    "  SELECT dependent, base, base_column FROM uses WHERE NOT is_heir"
    "  UNION SELECT r.dependent, u.base, CASE WHEN is_heir THEN r.base_column ELSE u.base_column END"
    "  FROM reads r JOIN uses u ON u.dependent = r.base WHERE r.base NOT IN (SELECT oid FROM readable)"
    "), dependencies (dependent, dependent_column, base, base_column) AS ("
    "  SELECT dependent, NULL::name, base, base_column FROM reads"
    "  UNION SELECT g.attrelid, g.attname, b.attrelid, b.attname"
    "  FROM pg_attribute g JOIN pg_attrdef f ON (adrelid, adnum) = (g.attrelid, g.attnum)"
    "  JOIN pg_attribute b ON b.attrelid = g.attrelid AND b.attnum <> g.attnum"
    "   AND adbin::text ~ (':varattno ' || b.attnum || ' ')"
    "  WHERE g.attgenerated <> ''"
    "  UNION SELECT one, attname, other, attname"
    "  FROM pg_inherits JOIN readable ON readable.oid = inhrelid,"
    "  LATERAL (VALUES (inhrelid, inhparent), (inhparent, inhrelid)) AS pair (one, other),"
    "  LATERAL (SELECT attname FROM pg_attribute WHERE attrelid = inhparent AND attnum > 0"
    "   UNION ALL SELECT NULL) AS shared)"
    " SELECT d.nspname, d.relname, dependent_column, b.nspname, b.relname, base_column"
    " FROM dependencies JOIN readable d ON d.oid = dependent LEFT JOIN readable b ON b.oid = base"
    " WHERE base IS NULL OR b.oid IS NOT NULL ORDER BY 1, 2, 3, 4, 5, 6";

/* What is not built in: its schema, its name, and whether it is an extension's. */
#define ADDED(catalog, columns)                                                                              \
    "SELECT " columns ", " IS_OF_EXTENSION(catalog, "oid") " FROM " catalog " WHERE oid >= 16384"
#define ADDED_FUNCTIONS ADDED("pg_proc", "pronamespace, proname")
#define ADDED_OPERATORS ADDED("pg_operator", "oprnamespace, oprname")
#define ADDED_TYPES ADDED("pg_type", "typnamespace, typname")

/*
 * First the functions that `value.name` could call without parentheses. Then the names that, within a schema,
 * belong only to an extension's functions, operators or types.
 */
static const char routines_sql[] =
    "SELECT DISTINCT NULL::name, proname FROM pg_proc WHERE pronargs >= 1 AND pronargs - pronargdefaults <= 1"
    " UNION ALL SELECT nspname, name FROM pg_namespace n JOIN ("
    "  " ADDED_FUNCTIONS " UNION ALL " ADDED_OPERATORS " UNION ALL " ADDED_TYPES
    " ) AS routines (namespace, name, is_of_extension) ON n.oid = namespace"
    " GROUP BY nspname, name HAVING bool_and(is_of_extension)";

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
    g_autoptr(Rows) routines = conn_read(conn, routines_sql, deadline, error);
    g_autoptr(Rows) dependencies =
        routines != NULL ? conn_read(conn, dependencies_sql, deadline, error) : NULL;
    if (dependencies == NULL)
        return NULL;

    Schema *schema = listings_to_schema(&listings, &dialect_postgresql, type_of);
    dependencies_from_listing(schema, dependencies);
    for (gsize row = 0; row < routines->row_count; row++) {
        const char *schema_name = rows_cell(routines, row, 0)->text;
        const char *name = rows_cell(routines, row, 1)->text;
        if (schema_name == NULL)
            g_hash_table_add(schema->field_functions, g_strdup(name));
        else
            g_hash_table_add(schema->extension_routines, g_strconcat(schema_name, ".", name, NULL));
    }
    return schema;
}

/*
 * Partitions by hash are all alike, so their parent counts as one. So that it needs no grant, none is named.
 */
char *
postgresql_partitions_sql(const char *schema, const char *table)
{
    return g_strdup_printf(
        "WITH RECURSIVE hashed AS (SELECT partrelid FROM pg_partitioned_table WHERE partstrat = 'h'),"
        " parts (oid, depth) AS ("
        "  SELECT c.oid, 0 FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
        "  WHERE nspname = %s AND relname = %s"
        "  UNION SELECT inhrelid, 1 FROM pg_inherits JOIN parts ON inhparent = parts.oid"
        "  WHERE inhparent NOT IN (TABLE hashed))"
        " SELECT NULL, CASE WHEN relispartition THEN pg_get_partition_constraintdef(p.oid)"
        "  WHEN depth > 0 THEN (SELECT string_agg(pg_get_expr(conbin, conrelid), ' AND ') FROM pg_constraint"
        "   WHERE conrelid = p.oid AND contype = 'c' AND coninhcount = 0) END, " ROWS_OF_P
        " FROM parts JOIN pg_class p USING (oid)"
        " WHERE p.oid IN (TABLE hashed) OR (relkind <> 'p' AND (depth > 0 OR " ROWS_OF_P " > 0))"
        " ORDER BY 3 NULLS FIRST, p.oid",
        schema, table);
}
