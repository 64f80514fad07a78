#include "db/db.h"

#include "db/conn.h"
#include "db/pool.h"

/* A short timeout that is meant for questions must not keep a large schema from being read. */
#define LEAST_DESCRIBE_SECONDS 30

typedef struct {
    DbQuery query;
    DbLimits limits;
    Rows *rows;
} Collection;

static gboolean
collect(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    Collection *collection = data;
    collection->query.deadline = deadline;
    collection->rows = conn_collect(conn, collection->query, collection->limits.max_rows,
                                    collection->limits.max_bytes, error);
    return collection->rows != NULL;
}

static gboolean
run_query(DbPool *pool, const CheckedSql *sql, const PoolTask *task, Deadline deadline, GError **error)
{
    GError *failure = NULL;
    if (pool_run(pool, task, deadline, &failure))
        return TRUE;
    checked_sql_censor(sql, failure);
    g_propagate_error(error, failure);
    return FALSE;
}

static Rows *
query_rows(DbPool *pool, const CheckedSql *sql, QueryMode mode, DbLimits limits, Deadline deadline,
           GError **error)
{
    Collection collection = { { checked_sql_text(sql), mode }, limits, NULL };
    run_query(pool, sql, &(PoolTask){ collect, &collection, limits.timeout }, deadline, error);
    return collection.rows;
}

Rows *
db_query(DbPool *pool, const CheckedSql *sql, DbLimits limits, Deadline deadline, GError **error)
{
    return query_rows(pool, sql, QUERY_RUN, limits, deadline, error);
}

gboolean
db_validate(DbPool *pool, const CheckedSql *sql, Deadline deadline, GError **error)
{
    g_autoptr(Rows) none = query_rows(pool, sql, QUERY_VALIDATE, db_limits(pool), deadline, error);
    return none != NULL;
}

typedef struct {
    const char *sql;
    gsize max_row_bytes;
    const RowSink *sink;
    gboolean begun;
} Stream;

static gboolean
stream_rows(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    Stream *stream = data;
    DbQuery query = { .sql = stream->sql, .mode = QUERY_RUN, .deadline = deadline };
    g_auto(Output) output = { .sink = stream->sink, .max_row_bytes = stream->max_row_bytes };
    gboolean done = conn->driver->run(conn, &query, &output, error);
    if (done)
        output_begin(&output);
    stream->begun = output.begun;
    return done;
}

gboolean
db_stream(DbPool *pool, const CheckedSql *sql, DbLimits limits, Deadline deadline, const RowSink *sink,
          GError **error)
{
    Stream stream = { checked_sql_text(sql), limits.max_bytes, sink, FALSE };
    PoolTask task = { stream_rows, &stream, limits.timeout, .past_retrying = &stream.begun };
    return run_query(pool, sql, &task, deadline, error);
}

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
