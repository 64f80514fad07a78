/* Whether two results are the same. The columns' names and order never count, nor how a number is spelt. */
#pragma once

#include "db/rows.h"

typedef enum {
    COMPARE_PLAIN = 0,
    COMPARE_ROW_ORDER = 1 << 0,
    COMPARE_SPARE_COLUMNS = 1 << 1, /* either may have columns that the other lacks */
} CompareFlags;

gboolean rows_agree(const Rows *a, const Rows *b, CompareFlags flags);
