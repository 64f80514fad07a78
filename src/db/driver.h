/* The interface that each engine's driver implements. */
#pragma once

#include "db/estimate.h"
#include "db/output.h"
#include "db/url.h"

typedef struct DbDriver DbDriver;

/* The first member of each driver's connection. One thread uses it at a time. */
typedef struct {
    const DbDriver *driver;
    gboolean encrypted;
    gboolean broken;     /* set by the driver: it must be closed, not used again */
    gboolean conflicted; /* set by the driver: the last query lost a conflict, and may succeed if repeated */
} DbConn;

typedef enum {
    QUERY_RUN,      /* SQL that the guard has checked */
    QUERY_VALIDATE, /* the same, but only to resolve its names */
    QUERY_EXPLAIN,  /* the same, but for its plan; only where there is a read_plan() */
    QUERY_OWN,      /* the driver's own SQL, which may read the engine's catalog */
} QueryMode;

typedef struct {
    const char *sql;
    QueryMode mode;
    gsize rows_wanted; /* the engine need make no more than this; 0 for all */
    Deadline deadline;
    gboolean masks_credentials;
} DbQuery;

struct DbDriver {
    const Dialect *dialect;
    double idle_seconds; /* after which an unused connection is closed */
    /* One row: the server's name and version, and 1 if the login could write or else 0. */
    const char *facts_sql;
    const char *views_sql; /* for db_known_sql() */

    /* Refuses options that the engine does not take. A server on another machine is verified by default. */
    DbUrl *(*parse_url)(const char *text, const char *folder, GError **error);
    /*
     * Connects read-only, if the engine can. `password` replaces the URL's, and may be NULL. Pair with
     * close().
     */
    DbConn *(*open)(const DbUrl *url, const char *password, Deadline deadline, GError **error);
    /*
     * Whether a connection gets as far as logging in. No password is sent. NULL for an engine that opens
     * files.
     */
    gboolean (*reach_login)(const DbUrl *url, Deadline deadline, GError **error);
    /* Whether an idle connection is still usable, as far as can be told without a round trip. */
    gboolean (*is_current)(DbConn *conn);
    /*
     * However it ends, the query is no longer running in the engine. A lost connection is ERROR_SOURCE and
     * `broken`.
     */
    gboolean (*run)(DbConn *conn, const DbQuery *query, Output *output, GError **error);
    Schema *(*describe)(DbConn *conn, Deadline deadline, GError **error);
    /* The SQL for db_partitions(), given the table's schema and name as literals. NULL if there are none. */
    char *(*partitions_sql)(const char *schema, const char *table);
    /* The statements for db_known_sql(). NULL for an engine that counts none. */
    Rows *(*read_statements)(DbConn *conn, Deadline deadline, GError **error);
    void (*close)(DbConn *conn);
    /* Takes the rows of QUERY_EXPLAIN. NULL for an engine that makes no estimates. */
    Estimate (*read_plan)(const Rows *plan);

    /*
     * For an engine that keeps running a query whose client has gone; otherwise NULL. Each session is given a
     * name, of hex digits, by which another session can end it. Failure is not reported, but may set
     * `broken`.
     */
    void (*name_session)(DbConn *conn, const char *name, Deadline deadline);
    void (*end_session)(DbConn *conn, const char *name, Deadline deadline);
};

extern const DbDriver db_driver_postgresql, db_driver_mysql, db_driver_sqlite, db_driver_trino;

/* The driver for the URL's scheme. */
const DbDriver *db_find_driver(const char *url, GError **error);
