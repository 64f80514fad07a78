/* What the store needs of SQLite and of PostgreSQL. Only the store's core includes it. */
#pragma once

#include "store/store.h"

#define STORE_LOCK_FILE "store.lock"
#define STORE_REMEDY "restore a backup, or move what is left away and start afresh with \"rowsay store new\""

struct StoreRows {
    GPtrArray *cells; /* char * or NULL, row after row */
    guint columns;
    guint passed; /* how many rows the cursor has reached */
};

StoreRows *store_rows_new(void);

typedef struct {
    char *folder;
    char *url;
    char *password;
} StorePlace;

/* The first member of an engine's own connection. */
typedef struct {
    gboolean in_transaction;
    gboolean accepted;    /* the store is known to be one that this version may change */
    gint64 trusted_until; /* on the monotonic clock: when `accepted` must be checked again */
} StoreConn;

#define SCAN_ROWS 128

typedef gboolean (*RowsVisitor)(const StoreRows *rows, gpointer data, GError **error);

typedef struct {
    guint writers;            /* how many connections of one process may write at once */
    const char *tables_sql;   /* lists the tables' names, in the order in which they were made */
    const char *columns_sql;  /* lists the columns' names of table $1 */
    const char *snapshot_sql; /* begins a transaction that reads a snapshot and blocks no writer */
    const char *lost;         /* the message for a store that is gone, with what to do */

    /* Changes nothing in a store that exists. */
    StoreConn *(*open)(const StorePlace *place, gboolean may_create, GError **error);
    /* Removes the files that a lost store has left behind, and none of any other. May be NULL. */
    void (*clear_remains)(const StorePlace *place);
    /* Fails if the disk is full. May be NULL. */
    gboolean (*check_room)(const char *folder, GError **error);
    /* Reads all of `tables`, which are names, and fails if any of it is damaged. */
    gboolean (*verify)(StoreConn *conn, const GPtrArray *tables, GError **error);
    /* Readies a store for its first migration, or for more. May be NULL. */
    gboolean (*prepare)(StoreConn *conn, GError **error);
    gboolean (*is_alive)(StoreConn *conn);
    /* Gives the number of rows changed, or -1. `rows` may be NULL. */
    gint64 (*run)(StoreConn *conn, const char *sql, StoreArgs args, StoreRows *rows, GError **error);
    /* In a snapshot, hands a query's rows to `visit`, up to SCAN_ROWS at a time. */
    gboolean (*scan)(StoreConn *conn, const char *sql, RowsVisitor visit, gpointer data, GError **error);
    /* Several statements, in a transaction. */
    gboolean (*script)(StoreConn *conn, const char *sql, GError **error);
    gboolean (*begin)(StoreConn *conn, GError **error);
    /* Commits or rolls back. Even if it fails, the transaction is over. */
    gboolean (*end)(StoreConn *conn, gboolean commit, GError **error);
    void (*close)(StoreConn *conn);
} StoreEngine;

extern const StoreEngine store_engine_sqlite, store_engine_postgresql;

/* A connection to an empty SQLite store in memory, which is gone when it is closed. */
StoreConn *store_open_in_memory(GError **error);

const StoreEngine *store_engine(const Store *store);

/* A connection to the migrated store that belongs to no pool. The caller closes it. */
StoreConn *store_connect(Store *store, GError **error);

/* Whether the store has the migrations of this version, and no other. It only reads. */
gboolean store_is_current(const StoreEngine *engine, StoreConn *conn);

/*
 * Applies the migrations that are missing. Fails, having changed nothing, if it finds one that is unknown, or
 * none at all unless it `may_create` the store.
 */
gboolean store_migrate(const StoreEngine *engine, StoreConn *conn, gboolean may_create, GError **error);

/* The names of Rowsay's tables, for the caller to free. Fails if the store lacks one, or a column of one. */
GPtrArray *store_check_tables(const StoreEngine *engine, StoreConn *conn, GError **error);
