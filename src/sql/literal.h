/* For the lexer: where a string or a quoted name ends, and what it says. */
#pragma once

#include "sql/dialect.h"

typedef struct {
    const char *body; /* just past the opening quote */
    const char *closer;
    gsize closer_length;
    gboolean is_name;
    gboolean doubles;   /* two closers stand for one */
    gboolean continues; /* a quote on a later line carries it on */
    Escapes escapes;
} Literal;

/* Whether a string or a quoted name starts at `at`; if so, describes it in `literal`. */
gboolean literal_opens(const Dialect *dialect, const char *at, Literal *literal);

/* Returns where it ends, or NULL if it never does. Appends what it says to `value`, which may be NULL. */
const char *literal_read(const Literal *literal, GString *value);
