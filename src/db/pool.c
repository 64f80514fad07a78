#include "db/pool.h"

#include <pthread.h>
#include <sodium.h>

#include "db/background.h"
#include "db/conn_pool.h"
#include "net/tls.h"

/* If a failure to connect took this long, callers get the same failure at once for this long afterwards. */
#define OUTAGE_SECONDS 2
#define ORPHAN_SECONDS 5

static const struct {
    const char *scheme;
    const DbDriver *driver;
} drivers[] = {
    { "postgresql", &db_driver_postgresql }, { "postgres", &db_driver_postgresql },
    { "mysql", &db_driver_mysql },           { "mariadb", &db_driver_mysql },
    { "sqlite", &db_driver_sqlite },         { "trino", &db_driver_trino },
};

struct DbPool {
    const char *state_folder;
    const SourceSettings *source;
    const DbDriver *driver;
    DbUrl *url;
    ConnPool *connections;

    pthread_mutex_t outage_lock;
    GError *outage;
    Deadline outage_end;
};

const DbDriver *
db_find_driver(const char *url, GError **error)
{
    const char *scheme = g_uri_peek_scheme(url);
    for (gsize i = 0; i < G_N_ELEMENTS(drivers); i++) {
        if (g_strcmp0(scheme, drivers[i].scheme) == 0)
            return drivers[i].driver;
    }
    return fail_null(error, ERROR_SETTINGS,
                     "the URL must start with postgresql://, mysql://, trino:// or sqlite:");
}

DbPool *
db_pool_new(const Settings *settings, const SourceSettings *source, GError **error)
{
    const DbDriver *driver = db_find_driver(source->url, error);
    DbUrl *url = driver != NULL ? driver->parse_url(source->url, settings->folder, error) : NULL;
    if (url == NULL) {
        g_prefix_error(error, "%s:%u: source \"%s\": ", settings->path, source->head.line, source->head.name);
        return NULL;
    }
    DbPool *pool = g_new0(DbPool, 1);
    pool->state_folder = settings->server.state;
    pool->source = source;
    pool->driver = driver;
    pool->url = url;
    pool->connections = conn_pool_new(settings->server.state, source, driver->idle_seconds);
    pthread_mutex_init(&pool->outage_lock, NULL);
    return pool;
}

void
db_pool_free(DbPool *pool)
{
    if (pool == NULL)
        return;
    conn_pool_free(pool->connections);
    db_url_free(pool->url);
    pthread_mutex_destroy(&pool->outage_lock);
    g_clear_error(&pool->outage);
    g_free(pool);
}

const Dialect *
db_dialect(const DbPool *pool)
{
    return pool->driver->dialect;
}

DbLimits
db_limits(const DbPool *pool)
{
    return (DbLimits){ pool->source->max_rows, (gsize)pool->source->max_mb << 20, pool->source->timeout };
}

static GError *
recall_outage(DbPool *pool)
{
    pthread_mutex_lock(&pool->outage_lock);
    GError *outage = deadline_passed(pool->outage_end) ? NULL : g_error_copy(pool->outage);
    pthread_mutex_unlock(&pool->outage_lock);
    return outage;
}

static void
remember_outage(DbPool *pool, const GError *failure)
{
    pthread_mutex_lock(&pool->outage_lock);
    g_clear_error(&pool->outage);
    pool->outage = g_error_copy(failure);
    pool->outage_end = deadline_within(DEADLINE_NONE, OUTAGE_SECONDS);
    pthread_mutex_unlock(&pool->outage_lock);
}

/* The secret is read each time, so that a changed password needs no restart. */
static DbConn *
log_in(const DbPool *pool, Deadline deadline, GError **error)
{
    g_autofree char *secret = NULL;
    if (!settings_read_secret(pool->source->password_env, pool->source->password_file, &secret, error))
        return NULL;
    return pool->driver->open(pool->url, secret != NULL ? secret : pool->url->password, deadline, error);
}

static DbConn *
open_connection(DbPool *pool, Deadline deadline, GError **error)
{
    g_autoptr(GError) failure = recall_outage(pool);
    if (failure == NULL) {
        Deadline slow = deadline_within(DEADLINE_NONE, OUTAGE_SECONDS);
        DbConn *conn = log_in(pool, deadline, &failure);
        if (conn != NULL)
            return conn;
        if (deadline_cancelled(deadline)) {
            fail_cancelled(error);
            return NULL;
        }
        if (pool->url->verified_by_default)
            tls_advise(failure);
        if (deadline_passed(slow))
            remember_outage(pool, failure);
    }
    return fail_null(error, ERROR_SOURCE, "cannot open source \"%s\": %s", pool->source->head.name,
                     failure->message);
}

/*
 * Names a new connection's session, and ends the previous session of its slot, if that may still be running a
 * query.
 */
static void
replace_session(DbPool *pool, Loan loan, Deadline deadline)
{
    if (pool->driver->name_session == NULL)
        return;
    SlotNote name = { "" };
    guchar random[(sizeof name.text - 1) / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(name.text, sizeof name.text, random, sizeof random);

    SlotNote orphan = conn_pool_swap_session(pool->connections, loan, name);
    if (*orphan.text != '\0')
        pool->driver->end_session(loan.conn, orphan.text, deadline);
    if (!loan.conn->broken)
        pool->driver->name_session(loan.conn, name.text, deadline);
}

static gboolean
attempt(DbPool *pool, Loan *loan, const PoolTask *task, Deadline deadline, GError **error)
{
    if (loan->conn != NULL && (loan->conn->broken || !pool->driver->is_current(loan->conn)))
        g_clear_pointer(&loan->conn, pool->driver->close);
    if (loan->conn == NULL) {
        loan->conn = open_connection(pool, deadline, error);
        if (loan->conn == NULL)
            return FALSE;
        replace_session(pool, *loan, deadline);
    }
    return task->run(loan->conn, deadline, task->data, error);
}

static gboolean
may_retry(const Loan *loan, const PoolTask *task, Deadline deadline, const GError *failure)
{
    const DbConn *conn = loan->conn;
    return conn != NULL && (conn->conflicted || (conn->broken && error_is(failure, ERROR_SOURCE))) &&
           !deadline_passed(deadline) && (task->past_retrying == NULL || !*task->past_retrying);
}

gboolean
pool_run(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error)
{
    g_auto(BackgroundTurn) turn = { 0 };
    if (deadline.background_user != NULL &&
        !background_await_turn(&turn, pool->state_folder, pool->source, task->max_in_line, deadline, error))
        return FALSE;
    Loan loan;
    double wait = task->max_wait > 0 ? task->max_wait : task->timeout;
    if (!conn_pool_borrow(pool->connections, deadline_within(deadline, wait), &loan, error))
        return FALSE;
    gboolean keep = !task->is_rare || loan.conn != NULL;

    /* The query gets its full timeout, however long it waited for the connection. */
    deadline = deadline_within(deadline, task->timeout);
    GError *failure = NULL;
    gboolean done = attempt(pool, &loan, task, deadline, &failure);
    if (may_retry(&loan, task, deadline, failure)) {
        g_clear_error(&failure);
        done = attempt(pool, &loan, task, deadline, &failure);
    }

    if (keep)
        conn_pool_return(pool->connections, loan);
    else
        conn_pool_discard(pool->connections, loan);
    if (!done)
        g_propagate_error(error, failure);
    return done;
}

gboolean
pool_run_on_spare(DbPool *pool, const PoolTask *task, Deadline deadline, GError **error)
{
    deadline = deadline_within(deadline, task->timeout);
    g_autofree char *name = g_strconcat(pool->source->head.name, ".spare", NULL);
    g_autoptr(Permit) permit = semaphore_acquire(pool->state_folder, name, 1, deadline, error);
    DbConn *conn = permit != NULL ? open_connection(pool, deadline, error) : NULL;
    if (conn == NULL)
        return FALSE;
    gboolean done = task->run(conn, deadline, task->data, error);
    pool->driver->close(conn);
    return done;
}

/*
 * Each session gets one try, so that a wrong password is not repeated. The server's own time limit ends any
 * it misses.
 */
void
db_stop_orphans(DbPool *pool, Deadline deadline)
{
    if (pool->driver->end_session == NULL)
        return;
    deadline = deadline_within(deadline, ORPHAN_SECONDS);
    for (Loan loan = { 0 }; !deadline_passed(deadline) && !deadline_cancelled(deadline) &&
                            conn_pool_borrow_orphaned(pool->connections, &loan);
         loan.slot++) {
        SlotNote orphan = conn_pool_swap_session(pool->connections, loan, (SlotNote){ "" });
        loan.conn = *orphan.text != '\0' ? open_connection(pool, deadline, NULL) : NULL;
        if (loan.conn != NULL)
            pool->driver->end_session(loan.conn, orphan.text, deadline);
        conn_pool_discard(pool->connections, loan);
    }
}
