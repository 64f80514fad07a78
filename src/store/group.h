/* Lets the writes of several threads share a transaction, and so one wait for the disk. */
#pragma once

#include <pthread.h>

#include "store/store.h"

typedef struct {
    Store *store;
    pthread_mutex_t lock;
    pthread_cond_t written;
    GPtrArray *waiting; /* NULL while there are none */
    gboolean writing;
} WriteGroup;

#define WRITE_GROUP(store) ((WriteGroup){ (store), PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER })

/* It may be called on another thread; and twice, if its first transaction was rolled back. */
typedef gboolean GroupedWrite(gpointer data, GError **error);

/*
 * Returns once `write` is committed or has failed. Its failure does not fail the other writes of the group.
 */
gboolean group_write(WriteGroup *group, GroupedWrite *write, gpointer data, GError **error);
