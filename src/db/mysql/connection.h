/* What the files of the MySQL and MariaDB driver share. Its names start with my_: mysql_ is the library's. */
#pragma once

#include <mysql.h>

#include "db/remote.h"

typedef struct {
    DbConn base;
    MYSQL *server;
    const DbUrl *url;
    char *password;     /* stopping a query takes a second connection */
    char *limits_sql;   /* the statement that last set the session's limits */
    Deadline deadline;  /* for hearing from the server */
    gboolean abandoned; /* that deadline passed, or the client hung up */
} MyConn;

/*
 * Makes one of the library's non-blocking calls, and waits for it until the deadline. `handle` is its first
 * argument.
 */
#define MY_CALL(conn, function, result, handle, ...)                                                         \
    for (int wanted = function##_start(result, handle, ##__VA_ARGS__); wanted != 0;)                         \
    wanted = function##_cont(result, handle, my_await(conn, wanted))

/*
 * Waits for the socket event that a paused call asks for. If the wait fails, the connection is abandoned and
 * the call fails.
 */
int my_await(MyConn *conn, int wanted);

/* Cuts the connection, so that nothing more is read from it. */
void my_abandon(MyConn *conn);

typedef enum {
    GREETING_NONE, /* the connection failed or was turned away, which the library will report */
    GREETING_LATE, /* the deadline passed */
    GREETING_PLAIN,
    GREETING_TLS,
} Greeting;

/*
 * Waits for the server's first packet, and looks at it without consuming it. Call it when the library has
 * just connected.
 */
Greeting my_peek_at_greeting(const MyConn *conn);

/* Has the server's certificate checked against the authority, and `with_name` against the host's name too. */
void my_check_certificate(MYSQL *server, gboolean with_name);

/* On failure, the cause is in mysql_error(). */
gboolean my_send(MyConn *conn, const char *sql);

/* Stops the query of an abandoned connection, which the server would otherwise finish. */
void my_kill_query(const MyConn *conn);

gboolean my_run(DbConn *base, const DbQuery *query, Output *output, GError **error);

void my_write_columns(MYSQL_RES *result, Output *output);
void my_write_cells(MYSQL_RES *result, MYSQL_ROW row, Output *output);

void my_name_session(DbConn *conn, const char *name, Deadline deadline);
void my_end_session(DbConn *base, const char *name, Deadline deadline);

Estimate my_read_plan(const Rows *plan);

/* Marks as restricted each table of which the login may select only some columns. */
gboolean my_mark_column_grants(DbConn *conn, Schema *schema, Deadline deadline, GError **error);

char *my_partitions_sql(const char *schema, const char *table);
Schema *my_describe(DbConn *conn, Deadline deadline, GError **error);
