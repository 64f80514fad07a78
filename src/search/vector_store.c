#include "search/vector_store.h"

#include <sqlite3.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"

#define BUSY_MS 5000

struct VectorStore {
    sqlite3 *db;
    sqlite3_stmt *get;
    sqlite3_stmt *put;
    char *path;
    char *model;
};

static gboolean
check(const VectorStore *store, int status, GError **error)
{
    return status == SQLITE_OK || status == SQLITE_DONE ||
           fail_with(error, ERROR_INTERNAL, "cannot keep embeddings in %s: %s", store->path,
                     sqlite3_errstr(status));
}

static gboolean
run(const VectorStore *store, const char *sql, GError **error)
{
    return check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL), error);
}

static gboolean
prepare(const VectorStore *store, const char *sql, sqlite3_stmt **statement, GError **error)
{
    return check(store, sqlite3_prepare_v2(store->db, sql, -1, statement, NULL), error);
}

VectorStore *
vector_store_open(const char *path, const char *model, GError **error)
{
    g_autoptr(VectorStore) store = g_new0(VectorStore, 1);
    store->path = g_strdup(path);
    store->model = g_strdup(model);
    gboolean ready =
        check(store, sqlite3_open(path, &store->db), error) &&
        check(store, sqlite3_busy_timeout(store->db, BUSY_MS), error) &&
        run(store, "CREATE TABLE IF NOT EXISTS vectors (digest TEXT PRIMARY KEY, vector BLOB NOT NULL)",
            error) &&
        prepare(store, "SELECT vector FROM vectors WHERE digest = ?", &store->get, error) &&
        prepare(store, "REPLACE INTO vectors VALUES (?, ?)", &store->put, error);
    return ready ? g_steal_pointer(&store) : NULL;
}

void
vector_store_close(VectorStore *store)
{
    sqlite3_finalize(store->get);
    sqlite3_finalize(store->put);
    sqlite3_close(store->db);
    g_free(store->path);
    g_free(store->model);
    g_free(store);
}

static void
bind_digest(const VectorStore *store, sqlite3_stmt *statement, const char *text)
{
    char *digest = g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)store->model,
                                             strlen(store->model), text, -1);
    sqlite3_bind_text(statement, 1, digest, -1, g_free);
}

gboolean
vector_store_get(VectorStore *store, const char *text, float *vector, gsize dimensions)
{
    gsize size = dimensions * sizeof *vector;
    bind_digest(store, store->get, text);
    gboolean found =
        sqlite3_step(store->get) == SQLITE_ROW && (gsize)sqlite3_column_bytes(store->get, 0) == size;
    if (found)
        memcpy(vector, sqlite3_column_blob(store->get, 0), size);
    sqlite3_reset(store->get);
    return found;
}

gboolean
vector_store_put(VectorStore *store, const GPtrArray *texts, const float *vectors, gsize dimensions,
                 GError **error)
{
    if (!run(store, "BEGIN IMMEDIATE", error))
        return FALSE;
    FOR_EACH (const char, text, texts) {
        bind_digest(store, store->put, text);
        sqlite3_bind_blob64(store->put, 2, vectors, dimensions * sizeof *vectors, SQLITE_STATIC);
        vectors += dimensions;
        int status = sqlite3_step(store->put);
        sqlite3_reset(store->put);
        if (!check(store, status, error)) {
            run(store, "ROLLBACK", NULL);
            return FALSE;
        }
    }
    return run(store, "COMMIT", error);
}
