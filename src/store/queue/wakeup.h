/*
 * Tells this machine's runner that there is work, so that it need not poll. It is a FIFO in the state folder.
 */
#pragma once

#include "base/deadline.h"
#include "store/store.h"

/* Never waits, and does nothing if no runner listens. */
void wakeup_send(const Store *store);

/* A descriptor for wakeup_wait(), for the caller to close; or -1. */
int wakeup_listen(const Store *store, GError **error);

/* WAIT_READY if a wakeup has been sent since the last wait. */
WaitResult wakeup_wait(int wakeup, Deadline deadline);
