/* A SELECT on its way to a Query: its tables, tests and columns. */
#pragma once

#include "semantic/query.h"
#include "sql/tree/tree.h"

typedef struct {
    QueryContext *context;
    Arena *arena;
    const Dialect *dialect;
    const char *words;   /* or NULL */
    const char *refusal; /* or NULL */
    guint steps;
    List terms;            /* KnownTerm: see terms.c */
    GPtrArray *term_trees; /* SqlTree: theirs */
} Lifter;

typedef struct LiftBlock LiftBlock;
typedef struct FromItem FromItem;

/* One SELECT in the place where it is read. A WITH query that is read twice has two. */
typedef struct SelectFrame {
    const Select *select;
    const struct SelectFrame *outer; /* whose names it may use; or NULL */
    guint depth;                     /* how many subqueries deep it is in its LiftBlock */
    List from;                       /* FromItem */
} SelectFrame;

/* An expression with its names followed, also into subqueries. Only a column has an `origin`. */
typedef struct {
    const Expr *expr;
    const SelectFrame *frame;
    const FromItem *origin;
    const Column *column; /* of a table */
    guint index;          /* among a lifted query's columns */
} Placed;

/* A column of the SQL's result. */
typedef struct {
    const char *name; /* or NULL */
    Placed source;
    List formulas;        /* one; several for a name that is put together; none for a constant */
    gboolean is_respelt;  /* the query has the same groups under other names, as for months or bands */
    gboolean is_resorted; /* and those names sort in another order */
    gboolean is_rounded;
    int places;           /* to which it is rounded */
    const char *fallback; /* what it shows for a missing value; or NULL */
    gboolean is_partial;  /* it is only the year, or only the month, of a grain */
    gboolean may_be_missing;
    List presence;    /* see LiftBlock */
    guint *positions; /* of its formulas' columns in the query's result */
} LiftedColumn;

typedef struct {
    Query query;
    List columns;              /* LiftedColumn */
    const Table *root;         /* NULL if it aggregates another query */
    List keys;                 /* Formula: what it is grouped by */
    const Formula *filter;     /* the query's, without what only keeps its groups from being dropped */
    gboolean picks_among_ties; /* the SQL keeps one row where the query keeps all that tie */
    gboolean lacks_zero;       /* the query's one sum may be NULL where the SQL's is 0 */
    gboolean shows_keys;       /* another query reads its columns, so they must stay as they are */
    /* For a subquery that tests `inner = outer`: that test is left out of the query. */
    const Formula *inner;
    Placed outer;
} LiftedSelect;

typedef enum {
    FROM_TABLE,
    FROM_MERGED,  /* a subquery whose own tables are in the LiftBlock */
    FROM_RESULTS, /* a query whose rows are aggregated */
    FROM_SINGLE,  /* a query of one row */
    FROM_ROLLUP,  /* a query that has a row for each row of a table */
    FROM_SIDE,    /* one of several queries whose groups are put side by side */
} FromKind;

struct FromItem {
    FromKind kind;
    LiftBlock *block;
    const Relation *relation; /* NULL for a table that is only implied: see joins.c */
    guint depth;
    gboolean is_optional; /* by LEFT JOIN */
    List on;              /* Placed: if it is optional, the tests of its ON that follow no key */
    const Table *table;
    List columns;               /* LiftedColumn: a subquery's */
    const LiftedSelect *lifted; /* from FROM_RESULTS on */
    Placed anchor;              /* for FROM_ROLLUP: the column that its key equals */
};

/* A part of a WHERE, an ON or a HAVING. */
typedef struct {
    Placed test; /* it has no `expr` for USING */
    gboolean equates_columns;
    Placed left, right; /* those columns */
    FromItem *optional; /* the item whose LEFT JOIN it belongs to; or NULL */
    guint depth;
    gboolean is_join; /* a JoinedKey or an `anchor` stands for it */
} BlockTest;

typedef struct {
    const ForeignKey *key;
    const FromItem *child, *parent;
    const FromItem *optional; /* the one of them that a LEFT JOIN on this key brought in; or NULL */
} JoinedKey;

/* What becomes one Query. */
struct LiftBlock {
    Lifter *lifter;
    Arena *arena;
    List frames;                  /* SelectFrame: the outermost, and each that it merely filters or sorts */
    const SelectFrame *grouped;   /* the one of them that groups or aggregates; or NULL */
    List items;                   /* FromItem: all but the merged */
    List tests;                   /* BlockTest */
    List joins;                   /* JoinedKey */
    const BlockTest *correlation; /* or NULL: see LiftedSelect */
    gboolean takes_sides;         /* see sides.c */
    gboolean is_term;             /* its tables are named, but not joined */

    /* select.c sets the rest, on a copy for each root that it tries. */
    const FromItem *root;  /* a table, or the FROM_RESULTS */
    const Formula *filter; /* of the rows */
    List keys;             /* Formula: what the rows are grouped by */
    List first_keys;       /* the same before years and months are put together */
    List absent;           /* FromItem: optional ones that must have no row */
    gboolean lists_root;   /* each group is a row of the root, and each aggregate a rollup */
    gboolean counts_rows;  /* the result would differ if a join repeated the root's rows */
    gboolean picks_among_ties;
    gboolean reads_zero; /* it takes a sum of nothing as 0, which a query does only beside another measure */
    gboolean has_window; /* a share or a running total */
    guint window_depth;
    /* Formula: unless these hold, the value in hand is NULL in SQL, though it is 0 in a query. */
    List presence;
};
