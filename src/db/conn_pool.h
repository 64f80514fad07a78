/*
 * Lends a source's connections to threads, first come first served, within the limit that all processes
 * share. While it has no connection it holds no descriptor and no thread.
 */
#pragma once

#include "db/conn_limit.h"
#include "db/driver.h"

typedef struct ConnPool ConnPool;

ConnPool *conn_pool_new(const char *state_folder, const SourceSettings *source, double idle_seconds);

/* Every loan must have been returned. */
void conn_pool_free(ConnPool *connections);

/* The right to one connection. */
typedef struct {
    guint slot;
    DbConn *conn; /* or NULL: the borrower may open one, or close this one and open another */
} Loan;

/* Fails with ERROR_BUSY, ERROR_CANCELLED or ERROR_SETTINGS. */
gboolean conn_pool_borrow(ConnPool *connections, Deadline deadline, Loan *loan, GError **error);

/* Keeps the loan's connection for the next borrower, or closes it. */
void conn_pool_return(ConnPool *connections, Loan loan);

/* Ends the loan, and closes its connection. */
void conn_pool_discard(ConnPool *connections, Loan loan);

/*
 * Records the name of the loan's session, and returns the name that its slot had before. That is "" unless
 * the slot's last connection broke or its process died, either of which may have left a query running.
 */
SlotNote conn_pool_swap_session(ConnPool *connections, Loan loan, SlotNote name);

/* Without waiting, borrows a free slot that still has a session's name, from `loan->slot` on. */
gboolean conn_pool_borrow_orphaned(ConnPool *connections, Loan *loan);
