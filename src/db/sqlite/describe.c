/* Lists a SQLite file's tables, columns and keys. */
#include "base/array.h"
#include "db/dependencies.h"
#include "db/sqlite/sqlite.h"

#define MOST_ROWS_COUNTED "2000"

#define OWN_TABLES                                                                                           \
    "WITH t AS (SELECT name, type FROM pragma_table_list"                                                    \
    "           WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\') "

static const char tables_sql[] =
    OWN_TABLES "SELECT 'main', name, 0, iif(type = 'view', 'view', 'table'), NULL, NULL,"
               " iif(type = 'virtual', 'any', NULL) FROM t ORDER BY name";

/* A lone INTEGER PRIMARY KEY is the row's id, and never NULL. Hidden columns are virtual tables' own. */
static const char columns_format[] =
    "SELECT 'main', %Q, name, type, type, NOT (\"notnull\" OR pk = 1 AND upper(type) = 'INTEGER'), NULL"
    " FROM pragma_table_xinfo(%Q) WHERE hidden <> 1";

/*
 * CROSS JOIN fixes the order. Otherwise SQLite 3.40 may call a pragma before it has its argument, and find
 * nothing.
 */
static const char keys_sql[] = OWN_TABLES
    "SELECT 'main', t.name, '', 'primary' AS kind, c.name, NULL, NULL, NULL, c.pk"
    " FROM t CROSS JOIN pragma_table_info(t.name) c WHERE t.type = 'table' AND c.pk > 0"
    " UNION ALL SELECT 'main', t.name, i.name, 'unique', c.name, NULL, NULL, NULL, c.seqno"
    " FROM t CROSS JOIN pragma_index_list(t.name) i CROSS JOIN pragma_index_info(i.name) c"
    " WHERE t.type = 'table' AND i.\"unique\" AND NOT i.partial"
    " UNION ALL SELECT 'main', t.name, -k.id, 'foreign', k.\"from\", 'main', k.\"table\", k.\"to\", k.seq"
    " FROM t CROSS JOIN pragma_foreign_key_list(t.name) k WHERE t.type = 'table'"
    " ORDER BY kind DESC, 2, 3, 9";

/* Of views, virtual tables and generated columns. */
static const char definitions_sql[] =
    OWN_TABLES "SELECT 'main', name, NULL, sql FROM t JOIN sqlite_schema s USING (name)"
               " WHERE t.type <> 'table' AND s.type <> 'trigger'"
               " UNION ALL SELECT 'main', s.name, c.name, sql FROM sqlite_schema s CROSS JOIN "
               "pragma_table_xinfo(s.name) c"
               " WHERE s.type = 'table' AND s.rootpage > 0 AND c.hidden > 1";

/*
 * Runs SQL that may fail for this table alone, as for a view of a dropped table or a virtual table whose
 * module is missing. Then `*rows` is NULL, and it is no error. `format` takes the name up to twice.
 */
static gboolean
read_about(DbConn *conn, const char *format, const char *name, Deadline deadline, Rows **rows, GError **error)
{
    g_autoptr(GError) failure = NULL;
    char *sql = sqlite3_mprintf(format, name, name);
    *rows = conn_read(conn, sql, deadline, &failure);
    sqlite3_free(sql);
    if (failure == NULL || db_rejects_sql(failure))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static Rows *
list_columns(DbConn *conn, const Rows *tables, Deadline deadline, GError **error)
{
    g_autoptr(Rows) all = NULL;
    if (!read_about(conn, columns_format, "", deadline, &all, error))
        return NULL;
    for (gsize i = 0; i < tables->row_count; i++) {
        g_autoptr(Rows) columns = NULL;
        if (!read_about(conn, columns_format, rows_cell(tables, i, LISTED_TABLE)->text, deadline, &columns,
                        error))
            return NULL;
        for (gsize row = 0; columns != NULL && row < columns->row_count; row++)
            rows_add(all, rows_cell(columns, row, 0));
    }
    return g_steal_pointer(&all);
}

/* The first of these to give a number is the estimate. None reads more than a few pages. */
static const char *const estimate_formats[] = {
    "SELECT nullif(count(*), " MOST_ROWS_COUNTED ") FROM (SELECT 1 FROM \"%w\" LIMIT " MOST_ROWS_COUNTED ")",
    "SELECT max(CAST(stat AS INTEGER)) FROM sqlite_stat1"
    " WHERE tbl = %Q AND CAST(stat AS INTEGER) >= " MOST_ROWS_COUNTED,
    /* The range of the row ids, unless the file is too small for that many rows. */
    "SELECT span"
    " FROM (SELECT (SELECT max(_rowid_) FROM \"%w\") - (SELECT min(_rowid_) FROM \"%w\") + 1 AS span),"
    " pragma_page_count, pragma_page_size WHERE span < page_count * page_size / 6",
};

static gboolean
estimate_rows(DbConn *conn, Table *table, Deadline deadline, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(estimate_formats) && table->row_estimate < 0; i++) {
        g_autoptr(Rows) rows = NULL;
        if (!read_about(conn, estimate_formats[i], table->name, deadline, &rows, error))
            return FALSE;
        if (rows != NULL && rows->row_count > 0 && rows_cell(rows, 0, 0)->text != NULL)
            table->row_estimate = g_ascii_strtoll(rows_cell(rows, 0, 0)->text, NULL, 10);
    }
    return TRUE;
}

Schema *
sqlite_describe(DbConn *conn, Deadline deadline, GError **error)
{
    g_auto(Listings) listings = { .tables = conn_read(conn, tables_sql, deadline, error) };
    if (listings.tables != NULL)
        listings.columns = list_columns(conn, listings.tables, deadline, error);
    if (listings.columns != NULL)
        listings.keys = conn_read(conn, keys_sql, deadline, error);
    g_autoptr(Rows) definitions =
        listings.keys != NULL ? conn_read(conn, definitions_sql, deadline, error) : NULL;
    if (definitions == NULL)
        return NULL;

    g_autoptr(Schema) schema = listings_to_schema(&listings, &dialect_sqlite, sqlite_declared_type);
    dependencies_from_definitions(schema, definitions);
    FOR_EACH (Table, table, schema->tables) {
        if (table->kind == TABLE_PLAIN && !estimate_rows(conn, table, deadline, error))
            return NULL;
    }
    return g_steal_pointer(&schema);
}
