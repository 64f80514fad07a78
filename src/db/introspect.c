/* What Rowsay asks a database about itself, in the driver's own SQL. */
#include "db/conn.h"
#include "db/db.h"
#include "db/pool.h"

/* A short timeout that is meant for questions must not keep a large schema from being read. */
#define LEAST_DESCRIBE_SECONDS 30
#define PING_WAIT_SECONDS 0.5

static gboolean
describe(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    Schema **schema = data;
    g_autoptr(GError) failure = NULL;
    *schema = conn->driver->describe(conn, deadline, &failure);
    if (*schema != NULL)
        return TRUE;
    if (error_is(failure, ERROR_CANCELLED))
        return fail_cancelled(error);
    return fail_with(error, ERROR_SOURCE, "cannot list the database's tables: %s", failure->message);
}

Schema *
db_describe(DbPool *pool, Deadline deadline, GError **error)
{
    Schema *schema = NULL;
    PoolTask task = { describe, &schema, MAX(db_limits(pool).timeout, LEAST_DESCRIBE_SECONDS),
                      .is_rare = TRUE };
    pool_run(pool, &task, deadline, error);
    return schema;
}

typedef struct {
    const Table *table;
    Rows *rows;
} PartitionList;

static gboolean
list_partitions(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    PartitionList *list = data;
    g_autoptr(GString) schema = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    sql_append_string(schema, conn->driver->dialect, list->table->schema);
    sql_append_string(name, conn->driver->dialect, list->table->name);
    g_autofree char *sql = conn->driver->partitions_sql(schema->str, name->str);
    list->rows = conn_read(conn, sql, deadline, error);
    return list->rows != NULL;
}

Rows *
db_partitions(DbPool *pool, const Table *table, Deadline deadline, GError **error)
{
    PartitionList list = { table };
    pool_run(pool, &(PoolTask){ list_partitions, &list, db_limits(pool).timeout }, deadline, error);
    return list.rows;
}

typedef struct {
    KnownSql kind;
    Rows *rows;
} KnownSqlList;

static gboolean
list_known_sql(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    KnownSqlList *list = data;
    const DbDriver *driver = conn->driver;
    if (list->kind == KNOWN_STATEMENTS && driver->read_statements == NULL)
        return TRUE;
    list->rows = list->kind == KNOWN_VIEWS ? conn_read(conn, driver->views_sql, deadline, error)
                                           : driver->read_statements(conn, deadline, error);
    return list->rows != NULL;
}

Rows *
db_known_sql(DbPool *pool, KnownSql kind, Deadline deadline, GError **error)
{
    KnownSqlList list = { kind };
    pool_run(pool, &(PoolTask){ list_known_sql, &list, db_limits(pool).timeout }, deadline, error);
    return list.rows;
}

static gboolean
ping(DbConn *conn, Deadline deadline, gpointer data G_GNUC_UNUSED, GError **error)
{
    g_autoptr(Rows) rows = conn_read(conn, "SELECT 1", deadline, error);
    return rows != NULL;
}

gboolean
db_ping(DbPool *pool, Deadline deadline, gboolean *is_crowded)
{
    PoolTask task = { ping, NULL, db_limits(pool).timeout, .max_wait = PING_WAIT_SECONDS };
    g_autoptr(GError) failure = NULL;
    gboolean answered = pool_run(pool, &task, deadline, &failure);
    *is_crowded = error_is(failure, ERROR_BUSY);
    return *is_crowded ? pool_run_on_spare(pool, &task, deadline, NULL) : answered;
}

static gboolean
probe(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    DbFacts *facts = data;
    g_autoptr(Rows) rows = conn_read(conn, conn->driver->facts_sql, deadline, error);
    if (rows == NULL)
        return FALSE;
    g_strlcpy(facts->server, rows_cell(rows, 0, 0)->text, sizeof facts->server);
    facts->login_can_write = g_strcmp0(rows_cell(rows, 0, 1)->text, "1") == 0;
    facts->encrypted = conn->encrypted;
    return TRUE;
}

gboolean
db_probe(DbPool *pool, Deadline deadline, DbFacts *facts, GError **error)
{
    return pool_run(pool, &(PoolTask){ probe, facts, db_limits(pool).timeout, .is_rare = TRUE }, deadline,
                    error);
}
