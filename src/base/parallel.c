#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    guint count;
    void (*run)(guint index, gpointer data);
    gpointer data;
    _Atomic guint next;
} TaskBatch;

static void *
run_tasks(void *data)
{
    TaskBatch *batch = data;
    for (guint index; (index = batch->next++) < batch->count;)
        batch->run(index, batch->data);
    return NULL;
}

/* The caller's thread works too, so everything gets done even if no other thread can be started. */
void
parallel_each_on(guint threads, guint count, void (*run)(guint index, gpointer data), gpointer data)
{
    TaskBatch batch = { count, run, data };
    g_autofree pthread_t *helpers = g_new(pthread_t, threads);
    guint started = 0;
    while (started + 1 < MIN(count, threads) &&
           pthread_create(&helpers[started], NULL, run_tasks, &batch) == 0)
        started++;
    run_tasks(&batch);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

void
parallel_each(guint count, void (*run)(guint index, gpointer data), gpointer data)
{
    parallel_each_on(PARALLEL_THREADS, count, run, data);
}
