#include "catalog/learned.h"

#include <pthread.h>

#include "base/array.h"
#include "base/log.h"
#include "knowledge/notes.h"
#include "knowledge/stored.h"
#include "shm/counters.h"
#include "store/chat/feedback.h"
#include "store/knowledge/knowledge.h"
#include "store/uploads/name.h"

#define LOOK_PAUSE (2 * G_TIME_SPAN_SECOND)
#define RETRY_PAUSE (10 * G_TIME_SPAN_SECOND)

/*
 * Other machines hear no announcement. So what is read from a shared store holds only this long, and whoever
 * changes it waits as long before saying that it is done.
 */
#define SHARED_LOOK_PAUSE (250 * G_TIME_SPAN_MILLISECOND)

struct Learned {
    const char *source;
    char *copy_path; /* of the records, for a process that starts while the store is down */
    Store *store;
    _Atomic gint64 *announced;
    _Atomic gint64 heard;
    _Atomic gint64 due;
    atomic_bool has_failed; /* at the last look */

    pthread_mutex_t looking; /* held while the store is read */
    char *examples_version;
    char *records_version;

    pthread_mutex_t lock;
    GPtrArray *examples;
    GPtrArray *records;
};

Learned *
learned_new(const char *source, const char *folder, Store *store, Shm *shm)
{
    /* Uploads share one counter, since there is no end to their names. */
    g_autofree char *counter = g_strconcat("examples.", upload_is_name(source) ? "~" : source, NULL);
    Learned *learned = g_new0(Learned, 1);
    learned->source = source;
    learned->copy_path = g_build_filename(folder, "records.json", NULL);
    learned->store = store;
    learned->announced = shm_counter(shm, counter);
    learned->heard = -1;
    learned->examples = g_ptr_array_new();
    learned->records = records_new();
    pthread_mutex_init(&learned->looking, NULL);
    pthread_mutex_init(&learned->lock, NULL);
    return learned;
}

void
learned_free(Learned *learned)
{
    pthread_mutex_destroy(&learned->lock);
    pthread_mutex_destroy(&learned->looking);
    g_ptr_array_unref(learned->examples);
    g_ptr_array_unref(learned->records);
    g_free(learned->examples_version);
    g_free(learned->records_version);
    g_free(learned->copy_path);
    g_free(learned);
}

static void
replace(Learned *learned, GPtrArray **array, GPtrArray *newer)
{
    pthread_mutex_lock(&learned->lock);
    g_ptr_array_unref(*array);
    *array = newer;
    pthread_mutex_unlock(&learned->lock);
}

static gboolean
follow_examples(Learned *learned, GError **error)
{
    g_autofree char *version = feedback_examples_version(learned->store, learned->source, error);
    if (version == NULL || g_strcmp0(version, learned->examples_version) == 0)
        return version != NULL;
    g_autoptr(StoreRows) rows = feedback_examples(learned->store, learned->source, error);
    if (rows == NULL)
        return FALSE;
    GPtrArray *examples = g_ptr_array_new_with_free_func(example_note_free);
    while (store_next(rows)) {
        ExampleNote note = { .question = g_strdup(store_text(rows, 0)),
                             .sql = g_strdup(store_text(rows, 1)),
                             .meaning = g_strdup(store_text(rows, 2)) };
        g_ptr_array_add(examples, g_memdup2(&note, sizeof note));
    }
    replace(learned, &learned->examples, examples);
    g_free(learned->examples_version);
    learned->examples_version = g_steal_pointer(&version);
    return TRUE;
}

static void
write_copy(const Learned *learned, const GPtrArray *records)
{
    g_autoptr(json_object) all = json_object_new_array();
    FOR_EACH (const Record, record, records)
        json_object_array_add(all, record_to_json(record));
    g_autofree char *old = NULL;
    if (g_file_get_contents(learned->copy_path, &old, NULL, NULL) ? g_str_equal(old, json_text(all))
                                                                  : records->len == 0)
        return;
    g_autofree char *folder = g_path_get_dirname(learned->copy_path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(learned->copy_path, json_text(all), -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                             NULL);
}

/* Without its default filters and keys, the source would give other figures than it did a moment ago. */
static void
read_copy(Learned *learned)
{
    g_autofree char *text = NULL;
    gsize length = 0;
    if (!g_file_get_contents(learned->copy_path, &text, &length, NULL))
        return;
    g_autoptr(json_object) all = json_parse(text, length, JSON_OWN_DEPTH, NULL);
    GPtrArray *records = records_new();
    for (gsize i = 0; i < json_length(all); i++) {
        Record *record = record_from_json(json_at(all, i), NULL, NULL);
        if (record != NULL)
            g_ptr_array_add(records, record);
    }
    replace(learned, &learned->records, records);
}

static gboolean
follow_records(Learned *learned, GError **error)
{
    g_autofree char *version = knowledge_revision(learned->store, learned->source, error);
    if (version == NULL || g_strcmp0(version, learned->records_version) == 0)
        return version != NULL;
    GPtrArray *records =
        *version != '\0' ? records_load_active(learned->store, learned->source, error) : records_new();
    if (records == NULL)
        return FALSE;
    write_copy(learned, records);
    replace(learned, &learned->records, records);
    g_free(learned->records_version);
    learned->records_version = g_steal_pointer(&version);
    return TRUE;
}

static void
look(Learned *learned)
{
    gint64 announced = *learned->announced;
    gint64 began = g_get_monotonic_time();
    if (announced == learned->heard && began < learned->due)
        return;
    g_autoptr(GError) error = NULL;
    learned->has_failed = !follow_records(learned, &error) || !follow_examples(learned, &error);
    if (learned->has_failed)
        log_warning("source %s keeps its records and approved examples as they were last read: %s",
                    learned->source, error->message);
    if (learned->records_version == NULL && learned->heard < 0)
        read_copy(learned);
    learned->due = learned->has_failed
                       ? g_get_monotonic_time() + RETRY_PAUSE
                       : began + (store_is_shared(learned->store) ? SHARED_LOOK_PAUSE : LOOK_PAUSE);
    learned->heard = announced;
}

/* All wait for a change that is known of, and briefly for one that another machine may have made. */
static gboolean
begin_looking(Learned *learned)
{
    if (*learned->announced != learned->heard)
        return pthread_mutex_lock(&learned->looking) == 0;
    gint64 now = g_get_monotonic_time();
    if (now < learned->due)
        return FALSE;
    if (!store_is_shared(learned->store) || learned->has_failed)
        return pthread_mutex_trylock(&learned->looking) == 0;
    gint64 end = g_get_real_time() + SHARED_LOOK_PAUSE;
    struct timespec until = { end / G_TIME_SPAN_SECOND, end % G_TIME_SPAN_SECOND * 1000 };
    return pthread_mutex_timedlock(&learned->looking, &until) == 0;
}

void
learned_catch_up(Learned *learned)
{
    if (begin_looking(learned)) {
        look(learned);
        pthread_mutex_unlock(&learned->looking);
    }
}

void
learned_get(Learned *learned, GPtrArray **examples, GPtrArray **records)
{
    pthread_mutex_lock(&learned->lock);
    *examples = g_ptr_array_ref(learned->examples);
    *records = g_ptr_array_ref(learned->records);
    pthread_mutex_unlock(&learned->lock);
}

void
learned_announce(Learned *learned)
{
    ++*learned->announced;
    if (store_is_shared(learned->store))
        g_usleep(SHARED_LOOK_PAUSE);
}
