/* What the catalog's tests share. */
#pragma once

#include "fixture.h"

/* A small shop, with no rows. */
extern const char shop_script[];

/* All that was said or inferred, a line for each table, column, key, term and example that has any. */
char *summary_of(const Registry *registry);

/* The lines of source_lint(), without their folder. */
char *summary_of_lint(const Fixture *fixture);

/* Each table with its number of columns: "orders:5 staff:2 ". */
char *summary_of_sizes(const Registry *registry);
