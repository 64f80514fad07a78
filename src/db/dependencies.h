/* Finds what views and generated columns are made from, so that what is hidden stays hidden in them. */
#pragma once

#include "db/listing.h"

/* In both listings, a NULL column means that the row speaks of the table as a whole. */
enum { DEPENDENT_COLUMN = 2 };

/* The SQL is a view's query, a column's expression or a CREATE statement; NULL if the engine withholds it. */
enum { DEFINITION_SQL = 3 };

/* A NULL table is an unknown one, and the column "*" is a whole row taken as one value. */
enum { BASE_SCHEMA = 3, BASE_TABLE, BASE_COLUMN };

/* For an engine that keeps only the SQL. */
void dependencies_from_definitions(Schema *schema, const Rows *definitions);

/* For an engine that keeps track itself. Rows that name something unlisted are passed over. */
void dependencies_from_listing(Schema *schema, const Rows *listing);
