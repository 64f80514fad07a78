/*
 * Read-only access to one source. Every call borrows a connection for itself alone; all are thread-safe. With
 * a deadline from deadline_in_background(), a call first waits for its turn among other background work.
 */
#pragma once

#include "base/deadline.h"
#include "base/settings.h"
#include "db/rows.h"
#include "sql/guard/guard.h"

typedef struct DbPool DbPool;

typedef struct {
    gsize max_rows;
    gsize max_bytes;
    double timeout;          /* for getting a connection, and again for the query */
    guint max_in_line;       /* for an export: how many one user may have running or waiting; 0 for any */
    gboolean heeds_estimate; /* see db_query() */
} DbLimits;

/*
 * Connects to nothing yet. Fails only for a URL that cannot be right. The settings must outlive it, and its
 * use needs their state folder, which is made if missing. Once queried, a pool does not survive fork().
 */
DbPool *db_pool_new(const Settings *settings, const SourceSettings *source, GError **error);
void db_pool_free(DbPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DbPool, db_pool_free)

const Dialect *db_dialect(const DbPool *pool);

/* The limits that the source's settings give. */
DbLimits db_limits(const DbPool *pool);

/* The tables, columns, keys and comments that this login may read, in a stable order. */
Schema *db_describe(DbPool *pool, Deadline deadline, GError **error);

/* A partition is picked by its name or by a condition on its rows. With neither, it cannot be read alone. */
enum { PARTITION_NAME, PARTITION_CONDITION, PARTITION_ESTIMATE };

/* A row for each partition of a table that is TABLE_PARTITIONED or OVERLAP_KIN, the smallest first. */
Rows *db_partitions(DbPool *pool, const Table *table, Deadline deadline, GError **error);

/* SQL that the database itself keeps: its views, and the statements that its server has counted. */
typedef enum { KNOWN_VIEWS, KNOWN_STATEMENTS } KnownSql;
enum { KNOWN_TEXT, KNOWN_RUNS, KNOWN_VIEW /* its name, or NULL */ };

/* Those that this login may read, the most often run first. NULL with no error if the engine keeps none. */
Rows *db_known_sql(DbPool *pool, KnownSql kind, Deadline deadline, GError **error);

/*
 * Runs a query. Passing the row or byte limit marks the rows truncated. Running out of time, or the client's
 * hanging up, cancels the query in the engine. Fails with ERROR_SQL, ERROR_SQL_UNKNOWN_NAME,
 * ERROR_SQL_REFUSED, ERROR_SQL_TIMEOUT, ERROR_TOO_LARGE (one value), ERROR_SOURCE, ERROR_BUSY (no free
 * connection in time) or ERROR_CANCELLED.
 *
 * With `limits.heeds_estimate`, the engine is first asked for its estimate, if it makes any. A query that is
 * estimated to take far too long is run for only a moment, and fails with ERROR_SQL_COSTLY unless it finishes
 * in that. Estimates rest on all rows of a table, so they are not for users who may see only some.
 */
Rows *db_query(DbPool *pool, const CheckedSql *sql, DbLimits limits, Deadline deadline, GError **error);

/* Takes a result row by row. What it is handed is valid for that call only. */
typedef struct {
    void (*begin)(gpointer data, const ResultColumn *columns, guint count);
    gboolean (*row)(gpointer data, const Cell *cells); /* FALSE stops the query, and is no error */
    gpointer data;
} RowSink;

/* As db_query(), in constant memory. `limits.max_bytes` bounds each row, and the sink their number. */
gboolean db_stream(DbPool *pool, const CheckedSql *sql, DbLimits limits, Deadline deadline,
                   const RowSink *sink, GError **error);

/* Has the engine resolve the query's names and types without running it. */
gboolean db_validate(DbPool *pool, const CheckedSql *sql, Deadline deadline, GError **error);

/*
 * Whether the failure is the fault of the SQL itself and would happen again, unlike an outage or a timeout.
 */
gboolean db_rejects_sql(const GError *failure);

/*
 * Whether the database answers. If every connection is in use, it sets `*is_crowded` and opens one more for a
 * moment, so that a busy source is not taken for one that is down.
 */
gboolean db_ping(DbPool *pool, Deadline deadline, gboolean *is_crowded);

/*
 * Stops queries that a killed process or a lost connection left running. With none, it connects to nothing.
 */
void db_stop_orphans(DbPool *pool, Deadline deadline);

/* What `rowsay check` reports of a source. */
typedef struct {
    char server[64]; /* "PostgreSQL 15.4" */
    gboolean encrypted;
    gboolean login_can_write;
} DbFacts;

gboolean db_probe(DbPool *pool, Deadline deadline, DbFacts *facts, GError **error);
