/*
 * Counting semaphores that all threads and processes on one state folder share, by name. Waiters are served
 * in order of arrival, and a process that dies gives up its permits.
 */
#pragma once

#include "base/deadline.h"

typedef struct Permit Permit;

/* Waits for one of `count` permits. Fails with ERROR_BUSY, ERROR_CANCELLED or ERROR_SETTINGS. */
Permit *semaphore_acquire(const char *state_folder, const char *name, guint count, Deadline deadline,
                          GError **error);

void permit_release(Permit *permit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Permit, permit_release)
