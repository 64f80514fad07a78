/*
 * Rowsay's own state: SQLite in the state folder, or PostgreSQL where several machines share it. A write that
 * has returned is on disk. Any thread may call.
 *
 * One SQL text serves both engines, so keep to what they share:
 *   types       TEXT, BIGINT and DOUBLE PRECISION. A flag is 0 or 1, a time is store_now()'s milliseconds,
 *               bytes are hex, JSON is TEXT. Nothing counts by itself: ids come from text_new_id().
 *   parameters  $1, $2, …, each as often as needed. "$1 IS NULL OR owner = $1" makes a filter optional.
 *   allowed     ON CONFLICT, RETURNING, WITH, window functions, FILTER, partial indexes, foreign keys (they
 *               are enforced, and point to tables made earlier), COALESCE, NULLIF, CASE, ||, substr, length
 *   locks       FOR UPDATE and FOR UPDATE SKIP LOCKED, in capitals. SQLite has one writer, and skips them.
 *   searching   lower(text) LIKE lower($1) ESCAPE '\', with store_pattern()
 *   not shared  "user" as a name, LIMIT on UPDATE or DELETE, MAX(a, b), date functions, where NULLs sort,
 *               a number as a condition, a subquery in FROM with no alias, a write inside WITH
 *
 * Tables are made by migrations/NNN_name.sql, which are found among the assets. Each is applied once, in a
 * transaction, and is never edited after a release.
 */
#pragma once

#include "base/error.h"
#include "store/values.h"

#define STORE_FILE "store.db" /* in the state folder */

typedef struct Store Store;

/* Opens nothing until it is used, which must be after fork(). With a `url` of NULL it is SQLite. */
Store *store_new(const char *state_folder, const char *url, const char *password);
void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* The state folder, for what concerns this machine alone. */
const char *store_folder(const Store *store);

/* Whether other machines may use it too. */
gboolean store_is_shared(const Store *store);

/*
 * Opens and migrates it now, and sees that it answers. A bad URL, a store that a newer Rowsay has used, or
 * one that has been lost, is an ERROR_SETTINGS.
 */
gboolean store_check(Store *store, GError **error);

/*
 * By default a store is made only in a state folder that has never had one. This lets it be made in any case.
 */
void store_allow_creation(Store *store);

/* Makes an empty store in place of one that is lost. It is ERROR_CONFLICT if there is one. */
gboolean store_create(Store *store, GError **error);

/*
 * Each runs one statement:
 *
 *     store_execute(store, "DELETE FROM facts WHERE id = $1 AND owner = $2", STORE_ARGS(id, user), error)
 *
 * A duplicate key, or a foreign key that points to nothing, is ERROR_CONFLICT.
 */
StoreRows *store_query(Store *store, const char *sql, StoreArgs args, GError **error);
gboolean store_execute(Store *store, const char *sql, StoreArgs args, GError **error);
/* Gives the number of rows that were changed, or -1. */
gint64 store_change(Store *store, const char *sql, StoreArgs args, GError **error);

/*
 * Inserts row after row of `values` into `columns`, "a, b, c", skipping known keys. Call it in a transaction.
 */
gboolean store_insert_rows(Store *store, const char *table, const char *columns, StoreArgs values,
                           GError **error);

typedef struct StoreTransaction StoreTransaction;

/*
 * Begins a transaction. Until it is freed, all that this thread does with `store` is in it, nested
 * transactions included. Unless it was committed, freeing it rolls it back. After a statement has failed it
 * cannot commit.
 *
 * Only one transaction runs at a time, across all machines: keep them short, and never call a model or a
 * source in one. On PostgreSQL a statement outside any transaction does not wait for them, so use FOR UPDATE
 * to lock a row against those.
 */
StoreTransaction *store_begin(Store *store, GError **error);
gboolean store_commit(StoreTransaction *transaction, GError **error);
void store_transaction_free(StoreTransaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreTransaction, store_transaction_free)

/* Milliseconds since 1970. */
gint64 store_now(void);

/* A LIKE pattern for any text that contains `part`; NULL for NULL. The caller frees it. */
char *store_pattern(const char *part);
