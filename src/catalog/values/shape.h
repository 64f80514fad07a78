/* What the values of a column look like, beyond their type. The index keeps one for each column. */
#pragma once

#include "db/rows.h"

/* Start with all zeros. */
typedef struct {
    guint32 blanks;         /* empty texts */
    guint32 zeros;          /* the number 0, and dates such as 0000-00-00 */
    guint32 words;          /* texts with no digit, such as "n/a" */
    guint32 mixed;          /* other texts that spell no number or date, such as "$1,200" */
    double least, greatest; /* of the other numbers, or of the Days of dates; both 0 if there are none */
    gboolean has_offsets;   /* text such as 2025-03-31T12:00:00+02:00 */
    gboolean has_leading_zeros;
    char yes[8];       /* how a flag that is text spells yes; "" if any value is no such word */
    char list_mark[4]; /* of lists: "[" for JSON, or else what parts their items; "" if there are none */
    gboolean has_other_words;
} ValueShape;

/* Takes a cell that is not NULL, and returns the type that it looks like. */
ValueType value_shape_add(ValueShape *shape, const Cell *cell);

/* Whether the column's type or name says that a cell may hold several items. */
gboolean column_may_hold_lists(const Column *column);

/* The items of such a cell. */
GStrv value_shape_split(ValueShape *shape, const char *text);
