/* Stock and balances do not add up over time, and most tables keep them only as they are now. */
#pragma once

#include "semantic/query.h"

typedef enum {
    BALANCE_NONE,      /* the measure is no balance */
    BALANCE_PRESENT,   /* the data has it only as it is now */
    BALANCE_SNAPSHOTS, /* it has a row for each thing on each day */
} BalanceKind;

BalanceKind balance_kind(QueryContext *context, const Formula *measure);

/* Why the query's period and grain would make the measure untrue, as a clause in the arena; or NULL. */
const char *balance_fault(QueryContext *context, const Query *query, const Formula *measure);

/* The same for the first of its measures that has a fault, if it has a period or a grain at all. */
const char *query_balance_fault(QueryContext *context, const Query *query);
