/*
 * The uploads that one process has open, each as a Source of one version. Whether a user may open one is
 * asked of the store every time, so a change holds at once on every machine. Thread-safe.
 */
#pragma once

#include "catalog/catalog.h"

typedef struct UploadPool UploadPool;

/* The arguments must outlive it. */
UploadPool *upload_pool_new(const Settings *settings, Store *store, Shm *shm);
void upload_pool_free(UploadPool *pool);

/* With a NULL `user`, whoever's it is. */
Source *upload_pool_open(UploadPool *pool, const User *user, const char *name, GError **error);

/* Appends those of the user's that can be asked to `sources`: none while the store cannot be read. */
void upload_pool_open_all(UploadPool *pool, User user, GPtrArray *sources);

/* See catalog_begin_use(). */
void upload_pool_begin_use(UploadPool *pool, CatalogUse *use);
void upload_pool_end_use(UploadPool *pool, CatalogUse *use);
