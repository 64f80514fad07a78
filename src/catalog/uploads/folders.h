/*
 * This machine's files of uploads. Each version of an upload has a folder, with its database and its index.
 * All of it can be made again from the store.
 */
#pragma once

#include "base/deadline.h"
#include "base/settings.h"
#include "store/store.h"

#define UPLOAD_DATABASE "rows.db" /* once it is there, it is whole and never changes */
#define UPLOAD_KNOWLEDGE "app-schema.md"

char *upload_folder_path(const Settings *settings, const char *name, const char *version);

/* A folder that nobody else writes in or removes while it is held. */
typedef struct {
    char *path;
    char *original; /* where the file itself may lie while it is read; it goes when the folder is let go */
    int lock;
} UploadFolder;

/* Makes the folder if it is missing, and waits for any other holder. */
UploadFolder *upload_folder_hold(const char *path, Deadline deadline, GError **error);
void upload_folder_release(UploadFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UploadFolder, upload_folder_release)

/* Removes this machine's files of the uploads and versions that the store no longer has. */
void upload_folders_sweep(const Settings *settings, Store *store);

/* When a folder was last made or removed on this machine, in nanoseconds; or 0. */
gint64 upload_folders_changed_at(const Settings *settings);
