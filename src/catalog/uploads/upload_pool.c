#include "catalog/uploads/upload_pool.h"

#include "catalog/source.h"
#include "catalog/uploads/folders.h"
#include "store/uploads/uploads.h"

#define IDLE_TIME (5 * G_TIME_SPAN_MINUTE)
#define TIDY_PAUSE G_TIME_SPAN_SECOND

typedef struct {
    SourceSettings settings; /* a copy of [uploads]'s, which owns only what opened_new() sets */
    Source *source;
    gint64 opened_at; /* last, on the monotonic clock */
} Opened;

struct UploadPool {
    const Settings *settings;
    Store *store;
    Shm *shm;
    pthread_mutex_t lock; /* over all below */
    GHashTable *opened;   /* a version to its Opened */
    GQueue uses;          /* CatalogUse, the oldest first */
    gint64 tidy_due;
};

static void
opened_free(gpointer data)
{
    Opened *opened = data;
    g_clear_pointer(&opened->source, source_free);
    g_free(opened->settings.head.name);
    g_free(opened->settings.url);
    g_free(opened->settings.schema_file);
    g_free(opened->settings.upload_version);
    g_free(opened->settings.upload_file);
    g_free(opened);
}

static Opened *
opened_new(const UploadPool *pool, json_object *upload, GError **error)
{
    Opened *opened = g_new0(Opened, 1);
    SourceSettings *settings = &opened->settings;
    *settings = pool->settings->uploads.source;
    settings->head.name = g_strdup(json_get_string(upload, "source"));
    settings->upload_version = g_strdup(json_get_string(upload, "version"));
    settings->upload_file = g_strdup(json_get_string(upload, "filename"));
    g_autofree char *folder =
        upload_folder_path(pool->settings, settings->head.name, settings->upload_version);
    g_autofree char *escaped = g_uri_escape_string(folder, "/", TRUE);
    settings->url = g_strconcat("sqlite:", escaped, "/" UPLOAD_DATABASE, NULL);
    settings->schema_file = g_build_filename(folder, UPLOAD_KNOWLEDGE, NULL);

    opened->source = source_new(pool->settings, settings, pool->shm, error);
    if (opened->source == NULL) {
        opened_free(opened);
        return NULL;
    }
    source_learn_from(opened->source, pool->store);
    return opened;
}

UploadPool *
upload_pool_new(const Settings *settings, Store *store, Shm *shm)
{
    UploadPool *pool = g_new(UploadPool, 1);
    *pool = (UploadPool){ settings, store, shm, PTHREAD_MUTEX_INITIALIZER,
                          g_hash_table_new_full(g_str_hash, g_str_equal, NULL, opened_free) };
    return pool;
}

void
upload_pool_free(UploadPool *pool)
{
    g_hash_table_unref(pool->opened);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool);
}

static Source *
source_of(UploadPool *pool, json_object *upload, GError **error)
{
    pthread_mutex_lock(&pool->lock);
    Opened *opened = g_hash_table_lookup(pool->opened, json_get_string(upload, "version"));
    if (opened == NULL && (opened = opened_new(pool, upload, error)) != NULL)
        g_hash_table_insert(pool->opened, opened->settings.upload_version, opened);
    if (opened != NULL)
        opened->opened_at = g_get_monotonic_time();
    pthread_mutex_unlock(&pool->lock);
    return opened != NULL ? opened->source : NULL;
}

Source *
upload_pool_open(UploadPool *pool, const User *user, const char *name, GError **error)
{
    g_autoptr(json_object) upload = upload_find(pool->store, user, name, error);
    return upload != NULL ? source_of(pool, upload, error) : NULL;
}

void
upload_pool_open_all(UploadPool *pool, User user, GPtrArray *sources)
{
    g_autoptr(json_object) uploads = uploads_list(pool->store, &user, NULL);
    for (gsize i = 0; i < json_length(uploads); i++) {
        json_object *upload = json_at(uploads, i);
        Source *source = json_get_int(upload, "question_count") == 0 ? source_of(pool, upload, NULL) : NULL;
        if (source != NULL)
            g_ptr_array_add(sources, source);
    }
}

void
upload_pool_begin_use(UploadPool *pool, CatalogUse *use)
{
    pthread_mutex_lock(&pool->lock);
    *use = (CatalogUse){ .link.data = use, .began = g_get_monotonic_time() };
    g_queue_push_tail_link(&pool->uses, &use->link);
    pthread_mutex_unlock(&pool->lock);
}

/*
 * Takes out those that are idle, or whose files are gone. One that was last opened before the oldest use
 * began is in nobody's hands.
 */
static void
take_unwanted(UploadPool *pool, gint64 now, GPtrArray *unwanted)
{
    const CatalogUse *oldest = g_queue_peek_head(&pool->uses);
    GHashTableIter each;
    g_hash_table_iter_init(&each, pool->opened);
    for (gpointer value; g_hash_table_iter_next(&each, NULL, &value);) {
        const Opened *opened = value;
        if (oldest != NULL && opened->opened_at >= oldest->began)
            continue;
        if (now - opened->opened_at > IDLE_TIME ||
            (opened->source->is_ready && !g_file_test(opened->source->folder, G_FILE_TEST_EXISTS))) {
            g_ptr_array_add(unwanted, value);
            g_hash_table_iter_steal(&each);
        }
    }
}

void
upload_pool_end_use(UploadPool *pool, CatalogUse *use)
{
    g_autoptr(GPtrArray) unwanted = NULL;
    gint64 now = g_get_monotonic_time();
    pthread_mutex_lock(&pool->lock);
    g_queue_unlink(&pool->uses, &use->link);
    if (now >= pool->tidy_due) {
        pool->tidy_due = now + TIDY_PAUSE;
        unwanted = g_ptr_array_new_with_free_func(opened_free);
        take_unwanted(pool, now, unwanted);
    }
    pthread_mutex_unlock(&pool->lock);
}
