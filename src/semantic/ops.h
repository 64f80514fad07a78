/* What each Op is called in JSON, and what it takes. */
#pragma once

#include "semantic/formula.h"

#define ANY_NUMBER 100 /* of arguments */

/* The members that an op has in JSON, beside "op" and "args". */
typedef enum {
    TAKES_TABLE = 1 << 0,
    TAKES_VIA = 1 << 1,
    TAKES_COLUMN = 1 << 2,
    TAKES_TERM = 1 << 3,
    TAKES_UNIT = 1 << 4,
    TAKES_PART = 1 << 5,
    TAKES_NUMBER = 1 << 6,
    TAKES_PERIOD = 1 << 7,
    TAKES_QUERY = 1 << 8,
    TAKES_RELATED = 1 << 9,
    TAKES_RELATED_VIA = 1 << 10,
} OpMembers;

typedef struct {
    const char *name; /* NULL for those that have no such form */
    guint least_args, most_args;
    OpMembers members;
    int least_number, most_number;
} OpForm;

extern const OpForm op_forms[OP_OR + 1];

/* Each ends with NULL. */
extern const char *const period_kind_names[];
extern const char *const period_side_names[];
