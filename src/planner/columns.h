/* What a column holds, going by its type and by the sample of its values. */
#pragma once

#include "catalog/registry.h"
#include "planner/period.h"

/* Its declared type, unless the sample shows numbers or dates kept as text. */
ValueType column_holds(const Registry *registry, const Column *column);

gboolean column_holds_numbers(const Registry *registry, const Column *column);

/* Numbers that are no key, so that their sum or average means something. */
gboolean column_is_measure(const Registry *registry, const Column *column);

/* A number of things, such as "visits" or "seat_count", that "how many" asks for. */
gboolean column_counts_things(const Registry *registry, const Column *column);

/* What a flag holds for "yes": TRUE, 1, or text such as "Y". NULL if the column is no flag. Not a copy. */
const char *column_truth(const Registry *registry, const Column *column);

gboolean column_holds_dates(const Registry *registry, const Column *column);

/* Whole numbers in a column whose name says that they are years. */
gboolean column_holds_years(const Registry *registry, const Column *column);

/* Whether the sample met a NULL. */
gboolean column_has_nulls(const Registry *registry, const Column *column);

/* Whether a value that is not in the index may still be in the column. FALSE with no index at all. */
gboolean column_may_hold_more(const Registry *registry, const Column *column);

/* Whether a word of its name is in a list such as "price|cost". */
gboolean column_is_called(const Column *column, const char *words);

/* Whether it tells its table's rows apart to people: a label, or a unique column. */
gboolean column_identifies(const Column *column);

/* The key that is this column alone, or NULL. */
const ForeignKey *column_foreign_key(const Column *column);

/* Whether a key leads from one table straight to another. */
gboolean table_refers_to(const Table *from, const Table *to);

/* Going by its name. */
gboolean table_holds_people(const Table *table);

/* The column that times a table's rows: its timestamp, or else its year. NULL if it has neither. */
const Column *table_time_column(const Registry *registry, const Table *table);

/* Likewise, but a year that is named, as in "wines from 2019", goes by a column that is called just that. */
const Column *table_period_column(const Registry *registry, const Table *table, const Period *period);

/* The money that a row comes to, such as an order's total. NULL unless just one column is that. */
const Column *table_amount_column(const Registry *registry, const Table *table);

/* The first measure that has one of `words` in its name, or NULL. */
const Column *table_measure_called(const Registry *registry, const Table *table, const char *words);
