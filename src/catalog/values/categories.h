/*
 * Tells categories, such as statuses and countries, from other values that repeat, such as a doctor's name.
 * A value is a category only on evidence: many rows share it, and either its column is named for a kind of
 * thing or the column's values are well-known words. Whatever is in doubt is none.
 */
#pragma once

#include "catalog/values/values.h"

/* Those of a column's commonest values that are categories, as char *. Unref the array; never change it. */
GPtrArray *categories_of(const ValueIndex *index, const Column *column);

gboolean categories_exist_in(const ValueIndex *index, const Column *column);
gboolean categories_include(const ValueIndex *index, const Column *column, const char *value);

/* Whether it may be a look-up table: one that is named for a category, or has only a few columns. */
gboolean categories_are_listed_in(const Table *table);

/* Whether it is made only of well-known words for categories, small numbers and single letters. */
gboolean category_is_well_known(const char *value);
