/* What goes into a statement of the store, and what comes out. */
#pragma once

#include <glib.h>

/* STORE_UNTYPED is text that takes the type of the column it goes into. */
typedef enum { STORE_TEXT, STORE_INT, STORE_REAL, STORE_UNTYPED } StoreType;

typedef struct {
    StoreType type;
    union {
        const char *text; /* valid UTF-8, or NULL for SQL's NULL; not copied */
        gint64 integer;
        double real;
    };
} StoreValue;

typedef struct {
    const StoreValue *values;
    gsize count;
} StoreArgs;

/* Up to 20 strings, integers and doubles, told apart by their C types. For a NULL integer: NULLIF($1, 0). */
#define STORE_ARGS(...)                                                                                      \
    ((StoreArgs){ (const StoreValue[]){ STORE_EACH(STORE_COUNT(__VA_ARGS__), __VA_ARGS__) },                 \
                  STORE_COUNT(__VA_ARGS__) })
#define STORE_NO_ARGS ((StoreArgs){ NULL, 0 })

/* A whole result, in memory, with a cursor that starts before its first row. */
typedef struct StoreRows StoreRows;

/* Moves to the next row; FALSE if there is none. */
gboolean store_next(StoreRows *rows);

/* A cell of the current row, from column 0. Text lives as long as `rows`. NULL reads as NULL, or as 0. */
const char *store_text(const StoreRows *rows, guint column);
gint64 store_int(const StoreRows *rows, guint column);
double store_real(const StoreRows *rows, guint column);

guint store_row_count(const StoreRows *rows);

void store_rows_free(StoreRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreRows, store_rows_free)

/* The rest serves STORE_ARGS. */

static inline StoreValue
store_value_text(const char *text)
{
    return (StoreValue){ STORE_TEXT, .text = text };
}

static inline StoreValue
store_value_int(gint64 integer)
{
    return (StoreValue){ STORE_INT, .integer = integer };
}

static inline StoreValue
store_value_real(double real)
{
    return (StoreValue){ STORE_REAL, .real = real };
}

/* clang-format off */
#define STORE_1(a)                                                                                           \
    _Generic((a), char *: store_value_text, const char *: store_value_text, void *: store_value_text,        \
             double: store_value_real, default: store_value_int)(a)
#define STORE_2(a, ...) STORE_1(a), STORE_1(__VA_ARGS__)
#define STORE_3(a, ...) STORE_1(a), STORE_2(__VA_ARGS__)
#define STORE_4(a, ...) STORE_1(a), STORE_3(__VA_ARGS__)
#define STORE_5(a, ...) STORE_1(a), STORE_4(__VA_ARGS__)
#define STORE_6(a, ...) STORE_1(a), STORE_5(__VA_ARGS__)
#define STORE_7(a, ...) STORE_1(a), STORE_6(__VA_ARGS__)
#define STORE_8(a, ...) STORE_1(a), STORE_7(__VA_ARGS__)
#define STORE_9(a, ...) STORE_1(a), STORE_8(__VA_ARGS__)
#define STORE_10(a, ...) STORE_1(a), STORE_9(__VA_ARGS__)
#define STORE_11(a, ...) STORE_1(a), STORE_10(__VA_ARGS__)
#define STORE_12(a, ...) STORE_1(a), STORE_11(__VA_ARGS__)
#define STORE_13(a, ...) STORE_1(a), STORE_12(__VA_ARGS__)
#define STORE_14(a, ...) STORE_1(a), STORE_13(__VA_ARGS__)
#define STORE_15(a, ...) STORE_1(a), STORE_14(__VA_ARGS__)
#define STORE_16(a, ...) STORE_1(a), STORE_15(__VA_ARGS__)
#define STORE_17(a, ...) STORE_1(a), STORE_16(__VA_ARGS__)
#define STORE_18(a, ...) STORE_1(a), STORE_17(__VA_ARGS__)
#define STORE_19(a, ...) STORE_1(a), STORE_18(__VA_ARGS__)
#define STORE_20(a, ...) STORE_1(a), STORE_19(__VA_ARGS__)
#define STORE_21ST(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, count, ...) count
#define STORE_COUNT(...)                                                                                     \
    STORE_21ST(__VA_ARGS__, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define STORE_EACH(count, ...) G_PASTE(STORE_, count)(__VA_ARGS__)
/* clang-format on */
