/*
 * What the files of the miner share. Each reads a query into tallies, and at the end makes Records of them.
 */
#pragma once

#include "catalog/profile.h"
#include "semantic/query.h"
#include "sql/tree/tree.h"
#include "teach/mine/mine.h"

/* How much speaks for something. A query that is repeated word for word is one query, with several runs. */
typedef struct {
    guint queries;
    guint64 runs;
    const char *view; /* the first that has it; or NULL */
    guint last;       /* the number of the last query that counted */
} Support;

/* One reading of a name or a column, such as one of the expressions that people call "revenue". */
typedef struct {
    const char *key;   /* the same for two that mean the same */
    const char *shape; /* of a term: its key without the values that it tests for */
    Support support;
    Record *record;       /* what it would teach; NULL if it cannot be used */
    const char *fault;    /* then why */
    const Column *target; /* of a filter */
} Variant;

typedef struct {
    const char *name;
    Support support;
    List variants; /* Variant */
} Occurrence;

typedef struct {
    GPtrArray *all; /* Occurrence, in the order in which they were met */
    GHashTable *by_name;
} Tallies;

typedef struct {
    const Registry *registry;
    Deadline deadline;
    QueryContext *context;
    Arena *arena;
    Harvest *harvest;
    GPtrArray *drafts; /* Record: it owns those of the Variants */
    Support current;   /* the query in hand */
    Tallies joins, terms, synonyms, filters;
    GHashTable *readings; /* a Table → the Support of the queries that read it */
} Miner;

/* tallies.c */
void support_add(Support *support, const Support *current);

/* Whether it is more than a single try. */
gboolean support_suffices(const Support *support);

/* "12 queries and the view sales". */
const char *support_in_words(Miner *miner, const Support *support);

/* Counts the query in hand for one reading of `name`. */
Variant *tally_count(Miner *miner, Tallies *tallies, const char *name, const char *key);

/* The one that two in three of its queries agree on; or NULL. */
const Variant *tally_winner(const Occurrence *tally);

/* A Record that the miner owns. */
Record *miner_draft(Miner *miner, RecordKind kind, const char *subject);

/* Adds a copy to the harvest, and returns that. */
G_GNUC_PRINTF(3, 4) Record *miner_suggest(Miner *miner, const Record *draft, const char *evidence, ...);

/* "orders.status". */
const char *miner_subject(Miner *miner, const Column *column);

/* expressions.c. The column of a table that it is, apart from casts; or NULL. */
const Column *mined_column(const Expr *expr);
const Expr *mined_without_casts(const Expr *expr);

/* The Exprs that must all hold in a SELECT: of its WHERE clause, and of its joins or only its inner ones. */
GPtrArray *mined_conditions(const Select *select, gboolean of_outer_joins);

/* Whether a literal that is compared with the column can tell of no person. */
gboolean mined_value_is_safe(const Miner *miner, const Column *column, const Expr *literal);

/* Whether it is made only of tables' columns and of literals that are known and safe. */
gboolean mined_can_be_kept(const Miner *miner, const Expr *expr);

/* The same text for two expressions that differ only in aliases, spelling, casts and the order of factors. */
const char *mined_key(Miner *miner, const Expr *expr);

/* As a term's SQL. Its aggregates take only rows that meet `condition`, if any. COUNT(*) counts `rows`. */
const char *mined_sql(Miner *miner, const Expr *expr, const char *condition, const Table *rows);

/* filters.c: a test of the state that a row is in, such as status = 'paid' or deleted_at IS NULL. */
typedef struct {
    const Column *column;
    List values;         /* char: sorted. With none, it tests whether the flag or the value is set */
    gboolean keeps;      /* those rows; else it leaves them out */
    gboolean is_unknown; /* its values are parameters, or may not be kept */
    const char *key;
    const Expr *expr;
} StateTest;

/* The StateTests of a SELECT, sorted by key. With `name`, also tests for a category that it names. */
List state_tests(Miner *miner, const Select *select, const char *name);

const char *state_test_sql(Miner *miner, const StateTest *test);

void filters_read(Miner *miner, const Select *select);
void filters_suggest(Miner *miner);

/* joins.c */
void joins_read(Miner *miner, const Select *select);
void joins_suggest(Miner *miner);

/* aliases.c */
void aliases_read(Miner *miner, const Select *select);
void aliases_suggest(Miner *miner);
