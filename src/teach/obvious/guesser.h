/* What the rules share. Texts live in the arena. Lists of words are such as "price|cost". */
#pragma once

#include "catalog/profile.h"
#include "semantic/query.h"
#include "teach/obvious/obvious.h"

typedef struct {
    Source *source;
    Registry *registry;
    Deadline deadline;
    QueryContext *context;
    Arena *arena;
    Harvest *harvest;
    List tables;        /* Table: no views */
    GHashTable *names;  /* those that have been suggested */
    const Table *sales; /* whose rows are the orders, invoices or payments that revenue comes from; or NULL */
} Guesser;

/* The date on which what was booked begins. */
#define STARTS "(pick ?up|picked up|start|starts|started|check ?in|arrival|arrives)( at| on| date| time)?"

/* Words in the names of tables that are like sales, but are none. */
#define NOT_SALES                                                                                            \
    "purchase|po|supplier|vendor|return|cart|quote|work|transfer|production|archive|backup|old|tmp"

#define guess_printf(guesser, ...) arena_printf((guesser)->arena, __VA_ARGS__)

/*
 * obvious.c. `names` is a name and its synonyms, of which it drops those that are taken. NULL if the first
 * is.
 */
G_GNUC_PRINTF(5, 6)
Record *guess_term(Guesser *guesser, const char *names, const char *sql, const char *description,
                   const char *evidence, ...);

/* A table's or a column's `subject`. */
void guess_synonyms(Guesser *guesser, RecordKind kind, const char *subject, const char *names,
                    const char *evidence);

/* The only quantity, or the only column of dates, whose name in words matches all of a regular expression. */
const Column *guess_quantity(const Guesser *guesser, const Table *table, const char *pattern);
const Column *guess_date(const Guesser *guesser, const Table *table, const char *pattern);

/* The table that `table` has its only key to, among those whose name ends in one of `nouns`. */
const Table *guess_parent(const Table *table, const char *nouns);

/* "order" for "sales_orders". */
const char *guess_noun(Guesser *guesser, const Table *table);

const char *guess_column_sql(Guesser *guesser, const Column *column);

/* "orders.total", for people. */
const char *guess_place(Guesser *guesser, const Column *column);

/* states.c: which rows of a table count in its money. */
typedef struct {
    const char *condition; /* NULL for all */
    const char *words;     /* such as " Without cancelled orders."; or "" */
    const Column *unread;  /* a status whose codes say nothing, so that no figure can be suggested */
} CountedRows;

CountedRows rows_that_count(Guesser *guesser, const Table *table);

/* The column that holds the table's state; or NULL. */
const Column *guess_status(const Guesser *guesser, const Table *table);

/* A condition that the status is one of the stored values that mean one of `words`; NULL if none does. */
const char *guess_status_is(Guesser *guesser, const Column *status, const char *words);

/* money.c. The sum of `value` over those rows, in whole units if `money` is in cents. */
const char *guess_sum(Guesser *guesser, const char *value, const Column *money, CountedRows rows);

/* If it is not known which rows count, it reports the measure `name` as left out. */
gboolean guess_is_readable(Guesser *guesser, const char *name, CountedRows rows);

/* Whether its rows are payments or charges that the business receives. */
gboolean guess_is_money_in(const Table *table);

/*
 * The rules, each in the file of its name. The first finds `sales`, and earlier ones get a name that two
 * want.
 */
void guess_revenue(Guesser *guesser);
void guess_money(Guesser *guesser);
void guess_states(Guesser *guesser);
void guess_events(Guesser *guesser);
void guess_roles(Guesser *guesser);
