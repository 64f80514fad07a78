/* Which tables hold people, and which columns their names, going by what they are called. */
#pragma once

#include "sql/schema.h"

gboolean table_holds_people(const Table *table);

/* There, "Roberts" is no plural of "Robert", and one other letter makes somebody else. */
gboolean column_names_people(const Column *column);

/* Whether it names its table's rows, or people. */
gboolean column_holds_names(const Column *column);
