/*
 * Lends a source's connections to threads, first come first served, within the limit that all processes
 * share. While it has no connection it holds no descriptor and no thread.
 */
#pragma once

#include "db/driver.h"
#include "db/slots.h"

typedef struct Lender Lender;

Lender *lender_new(const char *state_folder, const SourceSettings *source, double idle_seconds);

/* Every loan must be back. */
void lender_free(Lender *lender);

/* The right to one connection. */
typedef struct {
    guint slot;
    DbConn *conn; /* or NULL: the borrower may open one, or close this one and open another */
} Loan;

/* Fails with ERROR_BUSY, ERROR_CANCELLED or ERROR_SETTINGS. */
gboolean lender_borrow(Lender *lender, Deadline deadline, Loan *loan, GError **error);

/* Keeps the loan's connection for the next borrower, or closes it. */
void lender_take_back(Lender *lender, Loan loan);

/* Ends the loan, and closes its connection. */
void lender_discard(Lender *lender, Loan loan);

/*
 * Records the name of the loan's session, and returns the name before it. That is "" unless the slot's last
 * connection broke or its process died, either of which may have left a query running.
 */
SlotNote lender_swap_session(Lender *lender, Loan loan, SlotNote name);

/* Without waiting, borrows a free slot that has such a name, from `loan->slot` on. */
gboolean lender_borrow_orphaned(Lender *lender, Loan *loan);
