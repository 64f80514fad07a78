/* The strings and numbers that are written in some SQL. It is only lexed, so it need not be valid. */
#pragma once

#include "sql/dialect.h"

typedef enum {
    CONSTANT_STRING,
    CONSTANT_NUMBER,
    CONSTANT_COMMENT,
    CONSTANT_BROKEN, /* a quote or a comment that is never closed, or a stray character */
} ConstantKind;

/* A part of a query that could quote a stored value. */
typedef struct {
    ConstantKind kind;
    char *value; /* with quotes and escapes undone; perhaps not UTF-8 */
} SqlConstant;

/*
 * Its SqlConstants, in order. Numbers that say nothing about the data are left out: 0, 1, and the count after
 * LIMIT or OFFSET.
 */
GPtrArray *sql_constants(const Dialect *dialect, const char *sql);

/* The values of its strings, as char *. */
GPtrArray *sql_strings(const Dialect *dialect, const char *sql);

/* A new value for a string or a number, which the caller frees; NULL leaves it as it is. */
typedef char *ConstantChange(const SqlConstant *constant, gpointer data);

/* A copy with those values, quoted as they need. */
char *sql_change_constants(const Dialect *dialect, const char *sql, ConstantChange *change, gpointer data);

typedef gboolean ConstantTest(const SqlConstant *constant, gconstpointer data);

/* A copy without comments, in which each constant that `hides` is true of has become ? or '…'. */
char *sql_mask_constants(const Dialect *dialect, const char *sql, ConstantTest *hides, gconstpointer data);
