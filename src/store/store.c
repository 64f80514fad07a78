/* The store's pools of connections, and its statements and transactions on them. */
#include <pthread.h>
#include <stdatomic.h>

#include "store/engine.h"
#include "store/marker.h"

#define READERS 3
#define WAIT_SECONDS 30
#define TRUST_SECONDS 1

/* Readers have a pool of their own, so that a queue of writers does not hold them up. */
typedef struct {
    GPtrArray *idle;
    guint unused; /* how many more may be lent */
    pthread_cond_t returned;
} StorePool;

struct Store {
    StorePlace place;
    const StoreEngine *engine;
    pthread_mutex_t lock;
    StorePool readers;
    StorePool writers;
    _Atomic gboolean migrated;
    _Atomic gboolean may_create;
    pthread_key_t transaction; /* the thread's outermost one */
};

struct StoreTransaction {
    Store *store;
    StoreTransaction *outermost; /* perhaps itself */
    StoreConn *conn;             /* NULL once it has ended */
    gboolean spoilt;
};

static void
pool_init(StorePool *pool, const StoreEngine *engine, guint size)
{
    pool->idle = g_ptr_array_new_with_free_func((GDestroyNotify)engine->close);
    pool->unused = size;
    pthread_cond_init(&pool->returned, NULL);
}

Store *
store_new(const char *state_folder, const char *url, const char *password)
{
    Store *store = g_new0(Store, 1);
    store->place = (StorePlace){ g_strdup(state_folder), g_strdup(url), g_strdup(password) };
    store->engine = url == NULL ? &store_engine_sqlite : &store_engine_postgresql;
    pthread_mutex_init(&store->lock, NULL);
    pool_init(&store->readers, store->engine, READERS);
    pool_init(&store->writers, store->engine, store->engine->writers);
    pthread_key_create(&store->transaction, NULL);
    return store;
}

void
store_free(Store *store)
{
    pthread_key_delete(store->transaction);
    g_ptr_array_unref(store->readers.idle);
    g_ptr_array_unref(store->writers.idle);
    g_free(store->place.folder);
    g_free(store->place.url);
    g_free(store->place.password);
    g_free(store);
}

gboolean
store_is_shared(const Store *store)
{
    return store_engine(store) == &store_engine_postgresql;
}

const char *
store_folder(const Store *store)
{
    return store->place.folder;
}

/* `conn` may be NULL. */
static void
give_back(Store *store, StorePool *pool, StoreConn *conn)
{
    pthread_mutex_lock(&store->lock);
    if (conn != NULL)
        g_ptr_array_add(pool->idle, conn);
    pool->unused++;
    pthread_cond_signal(&pool->returned);
    pthread_mutex_unlock(&store->lock);
}

const StoreEngine *
store_engine(const Store *store)
{
    return store->engine;
}

/* A newer Rowsay may migrate the store while this one runs. */
static gboolean
is_still_current(const Store *store, StoreConn *conn)
{
    gint64 now = g_get_monotonic_time();
    if (now >= conn->trusted_until) {
        conn->accepted = store_is_current(store->engine, conn);
        conn->trusted_until = now + TRUST_SECONDS * G_TIME_SPAN_SECOND;
    }
    return conn->accepted;
}

StoreConn *
store_connect(Store *store, GError **error)
{
    gboolean may_create = store->may_create || (!store->migrated && marker_is_first_use(store->place.folder));
    StoreConn *conn = store->engine->open(&store->place, may_create, error);
    if (conn == NULL)
        return NULL;
    if (!(store->migrated && is_still_current(store, conn)) &&
        !store_migrate(store->engine, conn, may_create, error)) {
        store->engine->close(conn);
        return NULL;
    }
    if (!store->migrated)
        marker_set(store->place.folder);
    store->migrated = conn->accepted = TRUE;
    return conn;
}

static StoreConn *
borrow(Store *store, StorePool *pool, GError **error)
{
    struct timespec limit;
    clock_gettime(CLOCK_MONOTONIC, &limit);
    limit.tv_sec += WAIT_SECONDS;

    pthread_mutex_lock(&store->lock);
    while (pool->unused == 0) {
        if (pthread_cond_clockwait(&pool->returned, &store->lock, CLOCK_MONOTONIC, &limit) != 0 &&
            pool->unused == 0) {
            pthread_mutex_unlock(&store->lock);
            return fail_null(error, ERROR_BUSY, "Rowsay's store has been busy for %d s", WAIT_SECONDS);
        }
    }
    pool->unused--;
    StoreConn *conn = pool->idle->len > 0 ? g_ptr_array_steal_index(pool->idle, pool->idle->len - 1) : NULL;
    pthread_mutex_unlock(&store->lock);

    if (conn != NULL && !(store->engine->is_alive(conn) && is_still_current(store, conn)))
        g_clear_pointer(&conn, store->engine->close);
    if (conn == NULL)
        conn = store_connect(store, error);
    if (conn == NULL)
        give_back(store, pool, NULL);
    return conn;
}

static gboolean
fail_spoilt(GError **error)
{
    return fail_with(error, ERROR_INTERNAL, "nothing was stored, for an earlier part of the change failed");
}

static gint64
run(Store *store, const char *sql, StoreArgs args, StoreRows *rows, GError **error)
{
    StoreTransaction *transaction = pthread_getspecific(store->transaction);
    if (transaction != NULL) {
        if (transaction->spoilt) {
            fail_spoilt(error);
            return -1;
        }
        gint64 changed = store->engine->run(transaction->conn, sql, args, rows, error);
        transaction->spoilt = changed < 0;
        return changed;
    }
    gboolean reads = g_str_has_prefix(sql, "SELECT") || g_str_has_prefix(sql, "WITH");
    StorePool *pool = reads ? &store->readers : &store->writers;
    StoreConn *conn = borrow(store, pool, error);
    if (conn == NULL)
        return -1;
    gint64 changed = store->engine->run(conn, sql, args, rows, error);
    give_back(store, pool, conn);
    return changed;
}

StoreRows *
store_query(Store *store, const char *sql, StoreArgs args, GError **error)
{
    g_autoptr(StoreRows) rows = store_rows_new();
    return run(store, sql, args, rows, error) < 0 ? NULL : g_steal_pointer(&rows);
}

gint64
store_change(Store *store, const char *sql, StoreArgs args, GError **error)
{
    return run(store, sql, args, NULL, error);
}

gboolean
store_execute(Store *store, const char *sql, StoreArgs args, GError **error)
{
    return store_change(store, sql, args, error) >= 0;
}

gboolean
store_check(Store *store, GError **error)
{
    return store_execute(store, "SELECT count(*) FROM migrations", STORE_NO_ARGS, error);
}

void
store_allow_creation(Store *store)
{
    store->may_create = TRUE;
}

gboolean
store_create(Store *store, GError **error)
{
    if (!marker_is_first_use(store->place.folder)) {
        if (store_check(store, NULL))
            return fail_with(
                error, ERROR_CONFLICT,
                "there is a store already, and it was left as it is: to start afresh, stop Rowsay "
                "and move " STORE_FILE "* out of the state folder, or point store at a new database");
        if (store->engine->clear_remains != NULL)
            store->engine->clear_remains(&store->place);
    }
    store_allow_creation(store);
    return store_check(store, error);
}

StoreTransaction *
store_begin(Store *store, GError **error)
{
    StoreTransaction *outer = pthread_getspecific(store->transaction);
    StoreConn *conn = outer != NULL ? outer->conn : borrow(store, &store->writers, error);
    if (conn == NULL)
        return NULL;
    if (outer == NULL && !store->engine->begin(conn, error)) {
        give_back(store, &store->writers, conn);
        return NULL;
    }
    StoreTransaction *transaction = g_new(StoreTransaction, 1);
    *transaction = (StoreTransaction){ store, outer != NULL ? outer : transaction, conn };
    pthread_setspecific(store->transaction, transaction->outermost);
    return transaction;
}

static gboolean
end(StoreTransaction *transaction, gboolean commit, GError **error)
{
    Store *store = transaction->store;
    StoreConn *conn = g_steal_pointer(&transaction->conn);
    if (transaction != transaction->outermost) {
        transaction->outermost->spoilt |= !commit;
        return TRUE;
    }
    gboolean done = store->engine->end(conn, commit, error);
    pthread_setspecific(store->transaction, NULL);
    give_back(store, &store->writers, conn);
    return done;
}

gboolean
store_commit(StoreTransaction *transaction, GError **error)
{
    return transaction->outermost->spoilt ? fail_spoilt(error) : end(transaction, TRUE, error);
}

void
store_transaction_free(StoreTransaction *transaction)
{
    if (transaction->conn != NULL)
        end(transaction, FALSE, NULL);
    g_free(transaction);
}
