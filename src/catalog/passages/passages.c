#include "catalog/passages/passages.h"

#include <glib/gstdio.h>

#include "base/array.h"
#include "base/log.h"
#include "catalog/passages/corpus.h"
#include "catalog/passages/passage_store.h"
#include "catalog/share/call.h"
#include "catalog/source.h"
#include "model/connections.h"
#include "sql/tree/print.h"

#define TEXTS_PER_CALL 64
/*
 * No connection is held during a model's call, so texts wait in memory. When they pass this size, they are
 * embedded and the table is then read again for the rest.
 */
#define MAX_WAITING_BYTES (64 << 20)

typedef struct {
    const Source *source;
    const Progress *progress;
    Deadline deadline;
    ModelClient *models;
    const PassageStore *store;
    gpointer update;
    Dictionary waiting; /* passages with no vector yet */
    guint column_count;
} PassageBuild;

static const ModelSettings *
model_of(const Source *source)
{
    return source->settings->embed ? source->all_settings->pipeline.embedding_model : NULL;
}

/* A source's store, and what its place borrows. */
typedef struct {
    const PassageStore *store;
    VectorPlace place;
    char *path;
    char *model;
} OpenStore;

static void
open_store_clear(OpenStore *open)
{
    g_free(open->path);
    g_free(open->model);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpenStore, open_store_clear)

/* NULL without `embed`. */
static const PassageStore *
store_of(const Source *source)
{
    if (model_of(source) == NULL)
        return NULL;
    return source->settings->qdrant_url != NULL ? &passage_store_qdrant : &passage_store_file;
}

static OpenStore
open_store(const Source *source, const ModelClient *client, Deadline deadline)
{
    OpenStore open = { store_of(source) };
    if (open.store == NULL)
        return open;
    open.path = g_build_filename(source->folder, open.store->file_name, NULL);
    open.model = model_identity(model_of(source));
    open.place = (VectorPlace){ source->settings, open.path, open.model,
                                client != NULL ? model_client_connections(client) : NULL, deadline };
    return open;
}

gboolean
passages_search(const Source *source, ModelClient *client, const VectorSearch *search, Deadline deadline,
                GError **error)
{
    g_auto(OpenStore) open = open_store(source, client, deadline);
    return open.store == NULL || open.store->search(&open.place, search, error);
}

char *
passages_probe(const Source *source, ModelClient *client, GError **error)
{
    g_auto(OpenStore) open = open_store(source, client, DEADLINE_NONE);
    return open.store != NULL && open.store->probe != NULL ? open.store->probe(&open.place, error) : NULL;
}

gboolean
passages_need_index(const Source *source)
{
    g_auto(OpenStore) open = open_store(source, NULL, DEADLINE_NONE);
    return open.store != NULL && !open.store->is_complete(&open.place);
}

static gboolean
has_room(const PassageBuild *build)
{
    return build->waiting.starts[build->waiting.count] < MAX_WAITING_BYTES;
}

static void
note_columns(gpointer data, G_GNUC_UNUSED const ResultColumn *columns, guint count)
{
    ((PassageBuild *)data)->column_count = count;
}

static gboolean
take_row(gpointer data, const Cell *cells)
{
    PassageBuild *build = data;
    for (guint i = 0; i < build->column_count; i++) {
        g_autoptr(GPtrArray) passages = corpus_split(cells[i].text);
        FOR_EACH (const char, passage, passages) {
            if (!build->store->keep(build->update, passage))
                dictionary_add(&build->waiting, passage, strlen(passage));
        }
    }
    return has_room(build);
}

static gboolean
embed_some(PassageBuild *build, guint32 first, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (guint32 i = first; i < MIN(first + TEXTS_PER_CALL, build->waiting.count); i++)
        g_ptr_array_add(texts, (gpointer)dictionary_text(&build->waiting, i));
    ModelCall call = { .model = model_of(build->source), .run_id = "index", .step = "embed" };
    g_autoptr(Embeddings) made = share_embed(build->source->settings->embedding_share, CONTENT_ROWS,
                                             build->models, &call, texts, build->deadline);
    if (made == NULL) {
        g_propagate_error(error, call.error);
        return FALSE;
    }
    return build->store->add(build->update, texts, made, error);
}

static gboolean
embed_waiting(PassageBuild *build, GError **error)
{
    for (guint32 first = 0; first < build->waiting.count; first += TEXTS_PER_CALL) {
        if (build->progress != NULL)
            build->progress->report(build->progress->data, "embedding passages", first, build->waiting.count);
        if (!embed_some(build, first, error))
            return FALSE;
    }
    return TRUE;
}

/* A table that cannot be read to its end is embedded as far as it was read. */
static gboolean
read_texts(PassageBuild *build, const SqlScope *scope, const Table *table, GError **error)
{
    g_autoptr(GPtrArray) columns = corpus_text_columns(table, scope->schema->dialect);
    g_autoptr(SqlTree) tree = sql_tree_new(scope->schema);
    g_autofree char *text = select_print(corpus_select_columns(tree, table, columns)->select);

    DbPool *pool = build->source->pool;
    const RowSink sink = { note_columns, take_row, build };
    g_autoptr(GError) failure = NULL;
    g_autoptr(CheckedSql) sql = guard_check(scope, text, &failure);
    if (sql != NULL && db_stream(pool, sql, db_limits(pool), build->deadline, &sink, &failure))
        return TRUE;
    if (!error_blames_query(failure)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    log_warning("source %s: table \"%s\" is embedded only as far as it could be read: %s",
                source_name(build->source), table->display, failure->message);
    return TRUE;
}

static gboolean
add_table(PassageBuild *build, const SqlScope *scope, const Table *table, GError **error)
{
    gboolean added = TRUE;
    for (gboolean more = TRUE; added && more;) {
        dictionary_init(&build->waiting);
        added = read_texts(build, scope, table, error) && embed_waiting(build, error);
        more = !has_room(build);
        dictionary_clear(&build->waiting);
    }
    if (!added)
        g_prefix_error(error, "cannot embed the texts of table \"%s\": ", table->display);
    return added;
}

static gboolean
add_tables(PassageBuild *build, const SqlScope *scope, GError **error)
{
    const Dialect *dialect = scope->schema->dialect;
    FOR_EACH (const Table, table, scope->schema->tables) {
        if (corpus_has_texts(table, dialect) && corpus_vector_column(table, dialect) == NULL &&
            !add_table(build, scope, table, error))
            return FALSE;
    }
    return TRUE;
}

static void
remove_files_of_other_stores(const Source *source)
{
    static const PassageStore *const stores[] = { &passage_store_file, &passage_store_qdrant };
    for (gsize i = 0; i < G_N_ELEMENTS(stores); i++) {
        g_autofree char *path = g_build_filename(source->folder, stores[i]->file_name, NULL);
        if (stores[i] != store_of(source))
            g_unlink(path);
    }
}

gboolean
passages_build(const Source *source, const Registry *registry, const Progress *progress, Deadline deadline,
               GError **error)
{
    if (store_of(source) == NULL) {
        remove_files_of_other_stores(source);
        return TRUE;
    }
    g_autoptr(ModelClient) models = model_client_new(source->shm);
    g_auto(OpenStore) open = open_store(source, models, deadline);
    PassageBuild build = { source, progress,   deadline,
                           models, open.store, open.store->begin(&open.place, error) };
    if (build.update == NULL)
        return FALSE;
    gboolean added = add_tables(&build, &registry->scope, error);
    if (!open.store->finish(build.update, added, added ? error : NULL) || !added)
        return FALSE;
    /* Only now, so that a mistake in the settings does not cost the vectors that were paid for. */
    remove_files_of_other_stores(source);
    return TRUE;
}
