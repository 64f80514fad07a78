/* The places where an example's question and its SQL hold the same value, so that another can stand there. */
#pragma once

#include "catalog/registry.h"
#include "sql/tree/tree.h"

typedef struct {
    gsize start, length;  /* bytes of the plain question */
    const Column *column; /* that the value is compared with; NULL for a number */
    gboolean whole;       /* a number that can have no fraction */
    GPtrArray *literals;  /* Expr, each of one token: the value, or a number in a string such as '-30 days' */
} Blank;

/* The question folded, and without the "please" and the closing marks that change nothing. */
char *verified_plain_question(const char *question);

/* An array of Blank, in the order of `plain`. It leaves out whatever is in any doubt. */
GArray *verified_blanks(const SqlTree *tree, const char *plain);
