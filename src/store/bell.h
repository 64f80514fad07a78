/* Tells this machine's runner that there is work, so that it need not poll. It is a FIFO in the state folder.
 */
#pragma once

#include "base/deadline.h"
#include "store/store.h"

/* Never waits, and does nothing if no runner listens. */
void bell_ring(const Store *store);

/* A descriptor for bell_wait(), for the caller to close; or -1. */
int bell_listen(const Store *store, GError **error);

/* WAIT_READY if it has rung since the last wait. */
WaitResult bell_wait(int bell, Deadline deadline);
