/* How tightly operators bind, as far as all engines agree. The printer adds parentheses by it. */
#pragma once

#include "sql/tree/tree.h"

typedef enum {
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_NOT,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_OTHER, /* such as ||, on which engines differ */
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_ATOM,
} Precedence;

Precedence expr_precedence(const Expr *expr, const Dialect *dialect);
