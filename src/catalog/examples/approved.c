#include "catalog/examples/approved.h"

#include <pthread.h>

#include "base/log.h"
#include "knowledge/notes.h"
#include "shm/counters.h"
#include "store/chat/feedback.h"

#define LOOK_PAUSE (2 * G_TIME_SPAN_SECOND)
#define RETRY_PAUSE (10 * G_TIME_SPAN_SECOND)

struct ApprovedExamples {
    const char *source;
    Store *store;
    _Atomic gint64 *announced;
    _Atomic gint64 heard;
    _Atomic gint64 due;

    pthread_mutex_t looking; /* held while the store is read */
    char *version;

    pthread_mutex_t lock;
    GPtrArray *examples;
};

ApprovedExamples *
approved_examples_new(const char *source, Store *store, Shm *shm)
{
    g_autofree char *counter = g_strconcat("examples.", source, NULL);
    ApprovedExamples *approved = g_new0(ApprovedExamples, 1);
    approved->source = source;
    approved->store = store;
    approved->announced = shm_counter(shm, counter);
    approved->heard = -1;
    approved->examples = g_ptr_array_new();
    pthread_mutex_init(&approved->looking, NULL);
    pthread_mutex_init(&approved->lock, NULL);
    return approved;
}

void
approved_examples_free(ApprovedExamples *approved)
{
    pthread_mutex_destroy(&approved->lock);
    pthread_mutex_destroy(&approved->looking);
    g_ptr_array_unref(approved->examples);
    g_free(approved->version);
    g_free(approved);
}

static gboolean
read_examples(ApprovedExamples *approved, GError **error)
{
    g_autoptr(StoreRows) rows = feedback_examples(approved->store, approved->source, error);
    if (rows == NULL)
        return FALSE;
    GPtrArray *examples = g_ptr_array_new_with_free_func(example_note_free);
    while (store_next(rows)) {
        ExampleNote note = { .question = g_strdup(store_text(rows, 0)),
                             .sql = g_strdup(store_text(rows, 1)),
                             .meaning = g_strdup(store_text(rows, 2)) };
        g_ptr_array_add(examples, g_memdup2(&note, sizeof note));
    }
    pthread_mutex_lock(&approved->lock);
    g_ptr_array_unref(approved->examples);
    approved->examples = examples;
    pthread_mutex_unlock(&approved->lock);
    return TRUE;
}

static void
look(ApprovedExamples *approved)
{
    gint64 announced = *approved->announced;
    if (announced == approved->heard && g_get_monotonic_time() < approved->due)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *version = feedback_examples_version(approved->store, approved->source, &error);
    gboolean changed = announced != approved->heard || g_strcmp0(version, approved->version) != 0;
    if (version != NULL && changed && read_examples(approved, &error)) {
        g_free(approved->version);
        approved->version = g_steal_pointer(&version);
    }
    if (error != NULL)
        log_warning("source %s keeps its approved examples as they were last read: %s", approved->source,
                    error->message);
    approved->due = g_get_monotonic_time() + (error == NULL ? LOOK_PAUSE : RETRY_PAUSE);
    approved->heard = announced;
}

void
approved_examples_catch_up(ApprovedExamples *approved)
{
    /* All wait for a change that is known of. A routine look holds up one thread. */
    gboolean looks =
        *approved->announced != approved->heard
            ? pthread_mutex_lock(&approved->looking) == 0
            : g_get_monotonic_time() >= approved->due && pthread_mutex_trylock(&approved->looking) == 0;
    if (looks) {
        look(approved);
        pthread_mutex_unlock(&approved->looking);
    }
}

GPtrArray *
approved_examples_list(ApprovedExamples *approved)
{
    pthread_mutex_lock(&approved->lock);
    GPtrArray *examples = g_ptr_array_ref(approved->examples);
    pthread_mutex_unlock(&approved->lock);
    return examples;
}

void
approved_examples_announce(ApprovedExamples *approved)
{
    ++*approved->announced;
}
