/* What the parts of the Trino driver share. The protocol is at trino.io/docs, under "Client protocol". */
#pragma once

#include "db/remote.h"
#include "net/http.h"

/* HTTP has no session, so a connection is only what each request must carry, and a socket that is kept. */
typedef struct {
    DbConn base;
    const DbUrl *url;
    HttpClient *client;
    HttpServer server;
    char *origin;           /* "https://host:port" */
    GPtrArray *headers;     /* char *: the login, the catalog and the schema */
    char *mark;             /* a comment that opens each query, by which it can be found; or NULL */
    gboolean was_admitted;  /* the server has taken its login */
    gboolean was_refused;   /* the next connection reads the password or the token afresh */
    gboolean may_set_limit; /* until the server refuses this login a time limit of its own */
} TrinoConn;

/* driver.c */

/* The "catalog" or "catalog.schema" of each place whose tables the source has; empty for all. */
GStrv trino_places(const DbUrl *url);

/* Runs one request to its end. */
void trino_exchange(const TrinoConn *conn, HttpExchange *exchange, double delay, Deadline deadline);

/* query.c */

gboolean trino_run(DbConn *base, const DbQuery *query, Output *output, GError **error);
void trino_name_session(DbConn *base, const char *name, Deadline deadline);
void trino_end_session(DbConn *base, const char *name, Deadline deadline);

/* errors.c */

/* For an exchange that did not end with a page. Sets `error` and gives FALSE, as does the next. */
gboolean trino_fail_exchange(TrinoConn *conn, const HttpExchange *exchange, Deadline deadline,
                             GError **error);

/* For the `error` of a page. */
gboolean trino_fail_query(json_object *problem, Deadline deadline, GError **error);

/* values.c */

/* From a type's name, such as "decimal(8, 2)". */
ValueType trino_type_of(const char *type_name);

/* Each takes the `columns` of a page. A row that does not fit them is ERROR_SOURCE. */
void trino_output_columns(Output *output, json_object *columns);
gboolean trino_output_row(Output *output, json_object *columns, json_object *row, GError **error);

/* describe.c */

Schema *trino_describe(DbConn *conn, Deadline deadline, GError **error);
