/*
 * A query as a tree. It is parsed from text, with its names resolved, or made with build.h; print.h writes it
 * out. Arrays are never NULL, and the tree owns everything.
 */
#pragma once

#include "sql/lexer.h"
#include "sql/schema.h"

typedef struct Expr Expr;
typedef struct Select Select;

typedef enum {
    EXPR_COLUMN,
    EXPR_STAR,
    EXPR_STRING,
    EXPR_NUMBER,
    EXPR_KEYWORD,  /* NULL, TRUE, CURRENT_DATE and their like */
    EXPR_CALL,     /* CASE, CAST and EXISTS too */
    EXPR_OPERATOR, /* "=", "<>", "and", "in", "between", "like", "is"…; a row is "," */
    EXPR_QUERY,
    EXPR_TEMPLATE, /* SQL with a hole for each argument: see sql_template() */
} ExprKind;

typedef enum { CLAUSE_SELECT, CLAUSE_FROM, CLAUSE_WHERE, CLAUSE_GROUP, CLAUSE_HAVING, CLAUSE_ORDER } Clause;

typedef enum { JOIN_COMMA, JOIN_INNER, JOIN_OUTER, JOIN_CROSS } JoinKind;

/* What OVER says. */
typedef struct {
    GPtrArray *partition_by; /* Expr */
    GPtrArray *order_by;     /* Expr */
    char *frame;             /* such as "ROWS 2 PRECEDING"; or NULL */
} Window;

/* One item of a FROM clause. */
typedef struct {
    char *name;         /* its alias, or else its own name; NULL if it has neither */
    const Table *table; /* or NULL */
    Select *query;      /* a subquery or a WITH query; or NULL */
    gboolean has_alias;
    const Token *called;  /* where `name` is written */
    const Token *unknown; /* where its own name is written, if that is unqualified and names nothing */
    JoinKind join;
    gboolean joins_by_name; /* USING or NATURAL */
    Expr *on;               /* or NULL */
    Select *select;         /* whose FROM it is in */
    Expr *written;          /* in a built tree: printed in place of the table or the query; or NULL */
    Expr *suffix;           /* in a built tree: printed after the alias; or NULL */
} Relation;

struct Expr {
    ExprKind kind;
    char *text;      /* a column's name, a literal's value, or in lower case a function or an operator */
    char *qualifier; /* or NULL */
    GPtrArray *args; /* Expr */
    Select *query;   /* EXPR_QUERY */
    gboolean negated;
    gboolean distinct;
    Window *window;      /* or NULL */
    char *alias;         /* in the select list */
    gboolean descending; /* in ORDER BY */
    gboolean nulls_last; /* likewise; else they sort as the engine likes */

    Expr *parent;
    Select *select;
    Clause clause;
    const Token *first, *last;

    /* What a name stands for, as far as is known. */
    const Relation *relation;
    const Column *column; /* also through subqueries that pass it on */
    const Expr *item;     /* the item of the select list that an alias or a position names */
};

struct Select {
    struct SqlTree *tree;
    char *with_name; /* if it is a WITH query */
    gboolean distinct;
    GPtrArray *items;     /* Expr */
    GPtrArray *relations; /* Relation */
    Expr *where;
    GPtrArray *group_by; /* Expr */
    Expr *having;
    GPtrArray *order_by; /* Expr; in a set operation the first Select holds it, and the limit */
    Expr *limit;
    Expr *offset;
    char *set_operator; /* "union", "union all", "except" or "intersect", joining it to `next` */
    Select *next;
    Select *outer;
    const Token *from_first, *from_last; /* its FROM and WHERE clauses; NULL if it has no FROM */
};

typedef struct SqlTree {
    const Schema *schema;
    Select *root;
    GPtrArray *with_queries; /* Select, borrowed: those that a built tree opens with */
    GPtrArray *selects;      /* Select, all of them */
    GPtrArray *exprs;        /* Expr, all of them */
    GArray *tokens;
    const Token *body; /* the first token after a leading WITH clause */
} SqlTree;

/* For SQL that the guard has admitted, which must outlive the tree. NULL if it is beyond this parser. */
SqlTree *sql_tree_parse(const Schema *schema, const char *sql);

/* An empty tree, to build in. */
SqlTree *sql_tree_new(const Schema *schema);

void sql_tree_free(SqlTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SqlTree, sql_tree_free)

Expr *expr_arg(const Expr *expr, guint index);

/* Whether it is this operator, function or keyword. FALSE for NULL. */
gboolean expr_is(const Expr *expr, const char *text);

/* COUNT, SUM and their like, in the form of wordlist.h. */
extern const char sql_aggregates[];

/* A call of one of those, but not over a window. */
gboolean expr_is_aggregate(const Expr *expr);

/* The aggregate that holds it, or NULL. */
const Expr *expr_enclosing_aggregate(const Expr *expr);

/* What an alias or a position stands for; otherwise `expr` itself. */
const Expr *expr_meaning(const Expr *expr);

/* The column that this string is tested for equality with, also by a LIKE with no wildcard; or NULL. */
const Column *expr_compared_column(const Expr *literal);

/* Appends it as it was written. */
void expr_append_source(GString *out, const Expr *expr);

/* Whether the outermost query has an ORDER BY. It needs no tree. */
gboolean sql_sorts(const Dialect *dialect, const char *sql);
