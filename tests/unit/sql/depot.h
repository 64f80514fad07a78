/* The schema that the guard's tests share. */
#pragma once

#include "sql/guard/guard.h"

/* Sets of dialects, for a table's rows. */
enum {
    PG = 1 << SQL_POSTGRESQL,
    MY = 1 << SQL_MYSQL,
    LITE = 1 << SQL_SQLITE,
    ANY = PG | MY | LITE,
};

/*
 * bikes(id, km, mood, total) and "Racks"(id) are open; so is archive.trips(id), in PostgreSQL only.
 * staff(id, name) has a hidden column, and rides(id, rider) a row filter. The table `secrets` is hidden.
 * The schema is called main. The site lists the functions fare and tools.tax, and the operator ===.
 */
const SqlScope *depot_scope(const Dialect *dialect);

/* Runs its statement with each `dialect` of a set. */
#define FOR_DIALECTS(dialect, set)                                                                           \
    for (const Dialect *const *next = dialects, *dialect; ((dialect) = *next) != NULL; next++)               \
        if ((set)&1 << (dialect)->engine)
