/* Builds a Schema from what a driver's catalog queries return. Flags are 1 or 0. */
#pragma once

#include "db/driver.h"

/* Every listing starts with these two columns, and keeps the rows of one table together. */
enum { LISTED_SCHEMA, LISTED_TABLE };

/*
 * A kind is "table", "view", "materialized", "partitioned" or "foreign". An overlap (see sql/schema.h) is
 * "kin", "any" or NULL; for views and foreign tables it is always taken as "any". The last column may be left
 * out.
 */
enum {
    TABLES_NEEDS_SCHEMA = 2,
    TABLES_KIND,
    TABLES_ESTIMATE,
    TABLES_COMMENT,
    TABLES_OVERLAP,
    TABLES_GRANTED_BY_COLUMN
};

/* The last two columns may be left out. They are NULL but for a domain, and a collation of its own. */
enum {
    COLUMNS_NAME = 2,
    COLUMNS_TYPE_NAME,
    COLUMNS_TYPE_CODE,
    COLUMNS_NULLABLE,
    COLUMNS_COMMENT,
    COLUMNS_BASE_TYPE,
    COLUMNS_COLLATION
};

/*
 * A row for each column of each key, in order. A kind is "primary", "unique" or "foreign"; only the last has
 * a target, where a NULL column means the target's primary key.
 */
enum { KEYS_NAME = 2, KEYS_KIND, KEYS_COLUMN, KEYS_TO_SCHEMA, KEYS_TO_TABLE, KEYS_TO_COLUMN };

typedef struct {
    Rows *tables;
    Rows *columns;
    Rows *keys; /* a primary key comes before any key that refers to it by a NULL column */
} Listings;

/* Fills in all three, from a query each. */
gboolean listings_read(Listings *listings, DbConn *conn, const char *tables_sql, const char *columns_sql,
                       const char *keys_sql, Deadline deadline, GError **error);

void listings_clear(Listings *listings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listings, listings_clear)

/*
 * Leaves out a table with no listed column, and a key that names anything unlisted. `type_of` is given
 * COLUMNS_TYPE_CODE.
 */
Schema *listings_to_schema(const Listings *listings, const Dialect *dialect,
                           ValueType (*type_of)(const char *code));
