/*
 * The supervisor's child processes: the workers, which serve requests, and the runner, which does
 * background jobs. Each ends on TERM or INT, and when the supervisor dies.
 */
#pragma once

#include <sys/types.h>

#include "base/settings.h"

typedef enum { CHILD_WORKER, CHILD_RUNNER } ChildKind;

/* Forks one and returns its id, or -1 with errno set. The caller has TERM, INT and HUP blocked. */
pid_t child_start(ChildKind kind, const Settings *settings, int listener);

/* The longest that a child can take to end after TERM. */
double child_stop_seconds(const Settings *settings);
