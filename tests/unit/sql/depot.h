/* The schema that the guard's tests share. */
#pragma once

#include "sql/guard/guard.h"

/* Sets of dialects, for a table's rows. The bits are in the order of `dialects`. */
enum {
    PG = 1 << 0,
    MY = 1 << 1,
    LITE = 1 << 2,
    ANY = PG | MY | LITE,
    TRINO = 1 << 3, /* its own cases are in trino.c */
};

#define DIALECT_COUNT 4

/* A function of the site, whose name is as long as PostgreSQL allows. */
#define LONGEST_NAME "a_name_of_sixty_three_bytes_which_is_all_that_the_server_reads_"

/* Its place in `dialects`. */
guint dialect_index(const Dialect *dialect);

/*
 * bikes(id, km, mood, total) and "Racks"(id) are open; so is archive.trips(id), in PostgreSQL only.
 * staff(id, name) has a hidden column, and rides(id, rider) a row filter. The table `secrets` is hidden.
 * The schema is called main. The site lists the functions fare and tools.tax, and the operator ===.
 */
const SqlScope *depot_scope(const Dialect *dialect);

/* Runs its statement with each `dialect` of a set. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in parentheses
#define FOR_DIALECTS(dialect, set)                                                                           \
    for (const Dialect *const *next = dialects, *dialect; ((dialect) = *next) != NULL; next++)               \
        if ((set)&1 << dialect_index(dialect))
// NOLINTEND(bugprone-macro-parentheses)
