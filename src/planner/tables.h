/* A small set of tables, in the order in which they were added. */
#pragma once

#include "planner/frame.h"
#include "planner/tree.h"

typedef struct {
    const Table *items[TREE_MAX_NODES];
    guint count;
    gboolean overflowed;
} Tables;

gboolean tables_have(const Tables *tables, const Table *table);

/* Does nothing with NULL. */
void tables_add(Tables *tables, const Table *table);
void tables_add_operand(Tables *tables, const Operand *operand);

/* Those whose columns are shown, grouped by, sorted by or aggregated. */
Tables tables_shown(const Frame *frame);
