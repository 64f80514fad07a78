/*
 * Bounds the memory of one query on a source. SQLite's own limit is on the whole process, so a query that
 * reached it would fail the other queries, and the store, with it.
 */
#pragma once

#include <glib.h>

typedef struct {
    gssize limit; /* in bytes; it may be raised while the budget is in force */
    gssize used;
    gboolean is_exceeded; /* its own limit was hit, not the one on all queries together */
} MemoryBudget;

/* Until the budget ends, what SQLite allocates on this thread counts against it, or fails. */
void memory_budget_begin(MemoryBudget *budget);
void memory_budget_end(MemoryBudget *budget);
