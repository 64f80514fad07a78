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
    ApprovedExamples *learnt = g_new0(ApprovedExamples, 1);
    learnt->source = source;
    learnt->store = store;
    learnt->announced = shm_counter(shm, counter);
    learnt->heard = -1;
    learnt->examples = g_ptr_array_new();
    pthread_mutex_init(&learnt->looking, NULL);
    pthread_mutex_init(&learnt->lock, NULL);
    return learnt;
}

void
approved_examples_free(ApprovedExamples *learnt)
{
    pthread_mutex_destroy(&learnt->lock);
    pthread_mutex_destroy(&learnt->looking);
    g_ptr_array_unref(learnt->examples);
    g_free(learnt->version);
    g_free(learnt);
}

static gboolean
read_examples(ApprovedExamples *learnt, GError **error)
{
    g_autoptr(StoreRows) rows = feedback_examples(learnt->store, learnt->source, error);
    if (rows == NULL)
        return FALSE;
    GPtrArray *examples = g_ptr_array_new_with_free_func(example_note_free);
    while (store_next(rows)) {
        ExampleNote note = { .question = g_strdup(store_text(rows, 0)),
                             .sql = g_strdup(store_text(rows, 1)) };
        g_ptr_array_add(examples, g_memdup2(&note, sizeof note));
    }
    pthread_mutex_lock(&learnt->lock);
    g_ptr_array_unref(learnt->examples);
    learnt->examples = examples;
    pthread_mutex_unlock(&learnt->lock);
    return TRUE;
}

static void
look(ApprovedExamples *learnt)
{
    gint64 announced = *learnt->announced;
    if (announced == learnt->heard && g_get_monotonic_time() < learnt->due)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *version = feedback_examples_version(learnt->store, learnt->source, &error);
    gboolean changed = announced != learnt->heard || g_strcmp0(version, learnt->version) != 0;
    if (version != NULL && changed && read_examples(learnt, &error)) {
        g_free(learnt->version);
        learnt->version = g_steal_pointer(&version);
    }
    if (error != NULL)
        log_warning("source %s keeps its learnt examples as they were last read: %s", learnt->source,
                    error->message);
    learnt->due = g_get_monotonic_time() + (error == NULL ? LOOK_PAUSE : RETRY_PAUSE);
    learnt->heard = announced;
}

void
approved_examples_catch_up(ApprovedExamples *learnt)
{
    /* All wait for a change that is known of. A routine look holds up one thread. */
    gboolean looks = *learnt->announced != learnt->heard ? pthread_mutex_lock(&learnt->looking) == 0
                                                         : g_get_monotonic_time() >= learnt->due &&
                                                               pthread_mutex_trylock(&learnt->looking) == 0;
    if (looks) {
        look(learnt);
        pthread_mutex_unlock(&learnt->looking);
    }
}

GPtrArray *
approved_examples_list(ApprovedExamples *learnt)
{
    pthread_mutex_lock(&learnt->lock);
    GPtrArray *examples = g_ptr_array_ref(learnt->examples);
    pthread_mutex_unlock(&learnt->lock);
    return examples;
}

void
approved_examples_announce(ApprovedExamples *learnt)
{
    ++*learnt->announced;
}
