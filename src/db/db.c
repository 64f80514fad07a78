/* Runs the SQL that the guard has admitted. */
#include "db/db.h"

#include "base/array.h"
#include "db/conn.h"
#include "db/pool.h"
#include "sql/guard/redact_error.h"

/*
 * The fraction of the timeout for getting an estimate; that for trying a query whose estimate is hopeless;
 * and the most seconds for either.
 */
#define ESTIMATE_FRACTION 0.25
#define TRIAL_FRACTION 0.05
#define LONGEST_TRIAL_SECONDS 1.0

typedef struct {
    DbQuery query;
    DbLimits limits;
    Rows *rows;
} Collection;

static gboolean
collect_until(DbConn *conn, Collection *collection, Deadline deadline, GError **error)
{
    collection->query.deadline = deadline;
    collection->rows = conn_collect(conn, collection->query, collection->limits.max_rows,
                                    collection->limits.max_bytes, error);
    return collection->rows != NULL;
}

/* If the engine gives no plan, the estimate is zero: running the query will show whatever is wrong. */
static Estimate
ask_for_estimate(DbConn *conn, const Collection *collection, Deadline deadline)
{
    Collection explained = { { collection->query.sql, QUERY_EXPLAIN }, collection->limits, NULL };
    double seconds = MIN(collection->limits.timeout * ESTIMATE_FRACTION, LONGEST_TRIAL_SECONDS);
    collect_until(conn, &explained, deadline_within(deadline, seconds), NULL);
    g_autoptr(Rows) plan = explained.rows;
    return plan != NULL ? conn->driver->read_plan(plan) : (Estimate){ 0 };
}

static gboolean
collect(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    Collection *collection = data;
    if (!collection->limits.heeds_estimate || conn->driver->read_plan == NULL)
        return collect_until(conn, collection, deadline, error);

    Estimate estimate = ask_for_estimate(conn, collection, deadline);
    if (conn->broken) {
        /*
         * The pool will try again on a new connection. Skip the estimate then, in case that is what broke
         * this one.
         */
        collection->limits.heeds_estimate = FALSE;
        return deadline_cancelled(deadline) || deadline_passed(deadline)
                   ? fail_interrupted(deadline, error)
                   : fail_with(error, ERROR_SOURCE, "the connection to the database was lost");
    }
    if (!estimate_is_hopeless(estimate, collection->limits.timeout))
        return collect_until(conn, collection, deadline, error);

    /*
     * Try it briefly anyway: an estimate is far too high where a LIMIT, the row cap or a condition ends the
     * query early.
     */
    double trial = MIN(collection->limits.timeout * TRIAL_FRACTION, LONGEST_TRIAL_SECONDS);
    g_autoptr(GError) failure = NULL;
    if (collect_until(conn, collection, deadline_within(deadline, trial), &failure))
        return TRUE;
    if (error_is(failure, ERROR_SQL_TIMEOUT) && !deadline_passed(deadline))
        return estimate_fail(estimate, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

gboolean
db_rejects_sql(const GError *failure)
{
    return error_blames_query(failure) && !error_is(failure, ERROR_SQL_TIMEOUT) &&
           !error_is(failure, ERROR_SQL_COSTLY);
}

/* The engine's error when it validates `text`, or NULL. */
static GError *
find_objection(DbPool *pool, const char *text, Deadline deadline)
{
    Collection collection = { { text, QUERY_VALIDATE }, db_limits(pool), NULL };
    GError *objection = NULL;
    pool_run(pool, &(PoolTask){ collect, &collection, collection.limits.timeout }, deadline, &objection);
    rows_free(collection.rows);
    return objection;
}

/*
 * Validates the row filters by themselves. If a filter's column had been dropped, then inside the user's
 * query that name could resolve to a column of an outer query, which the user controls. With no outer query
 * the engine just fails, so then this can wait until it has.
 */
static gboolean
check_filters(DbPool *pool, const char *filters, Deadline deadline, GError **error)
{
    g_autoptr(GError) objection = find_objection(pool, filters, deadline);
    if (objection == NULL)
        return TRUE;
    if (db_rejects_sql(objection))
        return fail_with(error, ERROR_SQL_UNKNOWN_NAME,
                         "an access rule of your role no longer fits the database; tell an administrator");
    g_propagate_error(error, g_steal_pointer(&objection));
    return FALSE;
}

/*
 * Takes hidden data out of an error's message. An error that validation alone does not reproduce came from a
 * row, which may be one that the filter hides.
 */
static void
redact_failure(DbPool *pool, const CheckedSql *sql, Deadline deadline, GError *failure)
{
    if (!db_rejects_sql(failure) || error_is(failure, ERROR_TOO_LARGE))
        return;
    g_autoptr(GError) objection = find_objection(pool, checked_sql_text(sql), deadline);
    g_autofree char *message = failure->message;
    failure->message = objection != NULL && g_str_equal(objection->message, message)
                           ? checked_sql_redact_error(sql, message)
                           : redact_row_error(message);
}

static gboolean
run_query(DbPool *pool, const CheckedSql *sql, const PoolTask *task, Deadline deadline, GError **error)
{
    const char *filters = checked_sql_filters(sql);
    if (filters == NULL)
        return pool_run(pool, task, deadline, error);
    gboolean nests = checked_sql_has_subquery(sql);
    if (nests && !check_filters(pool, filters, deadline, error))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    if (pool_run(pool, task, deadline, &failure))
        return TRUE;
    if (!nests && db_rejects_sql(failure) && !check_filters(pool, filters, deadline, error))
        return FALSE;
    redact_failure(pool, sql, deadline, failure);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

static gboolean
masks_credentials(const CheckedSql *sql)
{
    FOR_EACH (const Table, table, checked_sql_tables(sql)) {
        if (table->shows_credentials)
            return FALSE;
    }
    return TRUE;
}

static Rows *
query_rows(DbPool *pool, const CheckedSql *sql, QueryMode mode, DbLimits limits, Deadline deadline,
           GError **error)
{
    DbQuery query = { checked_sql_text(sql), mode, .masks_credentials = masks_credentials(sql) };
    Collection collection = { query, limits, NULL };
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
    const CheckedSql *sql;
    gsize max_row_bytes;
    const RowSink *sink;
    gboolean begun;
} Stream;

static gboolean
stream_rows(DbConn *conn, Deadline deadline, gpointer data, GError **error)
{
    Stream *stream = data;
    DbQuery query = { .sql = checked_sql_text(stream->sql), .mode = QUERY_RUN, .deadline = deadline };
    g_auto(Output) output = { .sink = stream->sink,
                              .max_row_bytes = stream->max_row_bytes,
                              .masks_credentials = masks_credentials(stream->sql) };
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
    Stream stream = { sql, limits.max_bytes, sink, FALSE };
    PoolTask task = { stream_rows, &stream, limits.timeout, .past_retrying = &stream.begun,
                      .max_in_line = limits.max_in_line };
    return run_query(pool, sql, &task, deadline, error);
}
