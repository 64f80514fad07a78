#include "store/group.h"

#include "base/array.h"

typedef struct {
    GroupedWrite *write;
    gpointer data;
    GError **error;
    gboolean committed;
    gboolean done; /* read and set under the lock */
} PendingWrite;

static gboolean
commit_together(Store *store, PendingWrite **entries, guint count, GError **error)
{
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        if (!entries[i]->write(entries[i]->data, error))
            return FALSE;
    }
    return store_commit(transaction, error);
}

static void
commit_each(Store *store, const GPtrArray *batch)
{
    gboolean all = batch->len > 1 && commit_together(store, (PendingWrite **)batch->pdata, batch->len, NULL);
    FOR_EACH (PendingWrite, entry, batch)
        entry->committed = all || commit_together(store, &entry, 1, entry->error);
}

/*
 * Call it with the lock held. It releases that while it writes, and writes that arrive meanwhile form the
 * next batch.
 */
static void
write_waiting(WriteGroup *group)
{
    g_autoptr(GPtrArray) batch = g_steal_pointer(&group->waiting);
    group->writing = TRUE;
    pthread_mutex_unlock(&group->lock);
    commit_each(group->store, batch);
    pthread_mutex_lock(&group->lock);
    FOR_EACH (PendingWrite, entry, batch)
        entry->done = TRUE;
    group->writing = FALSE;
    pthread_cond_broadcast(&group->written);
}

gboolean
group_write(WriteGroup *group, GroupedWrite *write, gpointer data, GError **error)
{
    PendingWrite entry = { write, data, error };
    pthread_mutex_lock(&group->lock);
    if (group->waiting == NULL)
        group->waiting = g_ptr_array_new();
    g_ptr_array_add(group->waiting, &entry);
    while (!entry.done) {
        if (group->writing)
            pthread_cond_wait(&group->written, &group->lock);
        else
            write_waiting(group);
    }
    pthread_mutex_unlock(&group->lock);
    return entry.committed;
}
