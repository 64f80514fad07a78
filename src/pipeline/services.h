/* What the questions of one process share. Open it after fork(). */
#pragma once

#include <stdatomic.h>

#include "catalog/catalog.h"
#include "model/model.h"
#include "store/runs/runs.h"

typedef struct {
    const Settings *settings;
    Shm *shm;
    Catalog *catalog;
    ModelClient *models;
    Store *store;
    RunLog *runs;
    SqlRedactor redactor;
    guint max_slow; /* how much slow work may run at once; a server sets it below its number of threads */
    _Atomic guint slow;
} Services;

/* Touches no database and no model yet. `settings` must outlive it. */
Services *services_open(const Settings *settings, GError **error);
void services_close(Services *services);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Services, services_close)

/* Admits one piece of work that may wait on a database or a model, or fails with ERROR_BUSY. */
gboolean services_begin_slow(Services *services, GError **error);
void services_end_slow(Services *services);
