/* The memory that all processes on one state folder share. Any of them may be killed at any moment. */
#pragma once

#include <glib.h>

typedef struct Shm Shm;

/*
 * Makes the folder and the memory if they are missing. `cache_mb` is used only by the process that makes the
 * memory, which also removes any left over from state folders that are gone.
 */
Shm *shm_attach(const char *state_folder, guint cache_mb, GError **error);
void shm_detach(Shm *shm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shm, shm_detach)

/* Gives the memory back to the system once all have detached. For a server that stops. */
void shm_remove(Shm *shm);
