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
    EXPR_NAME,     /* of anything but a column: a collation, or the YEAR of EXTRACT(YEAR FROM …) */
    EXPR_TEMPLATE, /* SQL with a hole for each argument: see sql_template() */
} ExprKind;

typedef enum {
    CLAUSE_SELECT,
    CLAUSE_FROM,
    CLAUSE_WHERE,
    CLAUSE_GROUP,
    CLAUSE_HAVING,
    CLAUSE_ORDER
} SelectClause;

typedef enum { JOIN_COMMA, JOIN_INNER, JOIN_OUTER, JOIN_CROSS } JoinKind;

typedef enum {
    SELECT_PLAIN,
    SELECT_VALUES, /* its items are those of its first row */
    /* Both stand for SELECT * of their one relation. */
    SELECT_TABLE,  /* TABLE t, or the t of `x IN t` */
    SELECT_NESTED, /* a query in parentheses, whose own order, limit or WITH is not that of the whole */
} SelectForm;

/* The ways to make an engine run code. */
typedef enum { ROUTINE_FUNCTION, ROUTINE_OPERATOR, ROUTINE_TYPE } RoutineKind;

/* A name as it is written: the table or function, and its schema. */
typedef struct {
    const Token *schema; /* or NULL */
    const Token *name;
} QualifiedName;

/* A place where parsed SQL names a function, an operator or a type. */
typedef struct {
    RoutineKind kind;
    QualifiedName written;
} RoutineUse;

/* What OVER says, or a WINDOW clause. */
typedef struct {
    GPtrArray *partition_by; /* Expr */
    GPtrArray *order_by;     /* Expr */
    char *frame;             /* such as "ROWS 2 PRECEDING"; or NULL */
    GPtrArray *bounds;       /* Expr: the options that a parsed frame is made of */
    const Token *name;       /* in a WINDOW clause */
    const Token *base;       /* the named window that it is, or adds to; or NULL */
} Window;

/* A parsed query that WITH names. */
typedef struct {
    const Token *name;
    guint number;       /* from 1, in the whole tree */
    GPtrArray *columns; /* Expr: the names that it gives its columns */
    Select *query;
    gboolean materialized, not_materialized;
    GPtrArray *options; /* Expr: SEARCH and CYCLE */
} WithQuery;

/*
 * One item of a FROM clause. Joins in parentheses are laid out flat: their first relation has the `join` and
 * the `on` of them all. An alias for a whole join is a relation of its own, with nothing but a name.
 */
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

    /* Only if it is parsed. */
    QualifiedName source;      /* the table, WITH query or function; `name` is NULL for a subquery */
    const Token *first, *last; /* of `source`, with ONLY */
    const WithQuery *with;     /* what `source` names, by the engine's rules; or NULL */
    Expr *call;                /* if `source` has arguments, or for ROWS FROM; else NULL */
    gboolean only;
    gboolean lateral;
    char *join_words;   /* such as "natural left join"; or NULL */
    guint group_size;   /* the relations that its join brings in: itself, and those that follow it */
    GPtrArray *columns; /* Expr: the names that its alias gives its columns */
    GPtrArray *options; /* Expr: TABLESAMPLE, PARTITION, FOR SYSTEM_TIME, WITH ORDINALITY */
    GPtrArray *hints;   /* Expr: which index to use */
    Expr *using;        /* or NULL */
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
    Expr *group_key;     /* in a built tree: the part of it that select_group_by() takes instead; or NULL */

    /* Only if it is parsed. */
    gboolean nulls_first;
    gboolean has_operand; /* CASE x WHEN …: the first argument is x */
    /*
     * An EXPR_OPERATOR that is no value, but words which go with its parent: "filter", "order by", "escape".
     */
    gboolean is_option;
    char *type_name;         /* of a cast, a typed string or a column's definition; or NULL */
    const Token *name;       /* of a column, a star, a field or a function, after any qualifier; or NULL */
    const Token *alias_name; /* where `alias` is written */

    Expr *parent;
    Select *select;
    SelectClause clause;
    const Token *first, *last; /* with any parentheses around it; NULL if it is built */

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
    char *set_operator; /* such as "union all", joining it to `next`; "intersect" binds first */
    Select *next;
    Select *outer;
    const Token *from_first, *from_last; /* its FROM and WHERE clauses; NULL if it has no FROM */

    /* Only if it is parsed. The first Select of a set operation holds the WITH, and spans the whole. */
    SelectForm form;
    const Token *first, *last;
    GPtrArray *with;    /* WithQuery */
    GPtrArray *rows;    /* Expr: those of VALUES */
    GPtrArray *windows; /* Window: those of its WINDOW clause */
    GPtrArray *options; /* Expr: DISTINCT ON, WITH ROLLUP, WITH TIES and their like */
};

typedef struct SqlTree {
    const Schema *schema;
    Select *root;
    GPtrArray *with_queries; /* Select, borrowed: those that a built tree opens with */
    GPtrArray *selects;      /* Select, all of them */
    GPtrArray *exprs;        /* Expr, all of them */
    const char *text;        /* what sql_tree_parse() was given, which the tokens point into */
    GArray *tokens;
    const Token *body; /* the first token after a leading WITH clause */

    /* Only if it is parsed; each in the order of the text. */
    GPtrArray *relations;     /* Relation, borrowed: all of them */
    GPtrArray *named_queries; /* WithQuery: all of them */
    GArray *routines;         /* RoutineUse */
} SqlTree;

/* `sql` must outlive the tree. NULL unless it is one query, which all that the guard admits is. */
SqlTree *sql_tree_parse(const Schema *schema, const char *sql);

/* An empty tree, to build in. */
SqlTree *sql_tree_new(const Schema *schema);

void sql_tree_free(SqlTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SqlTree, sql_tree_free)

Expr *expr_arg(const Expr *expr, guint index);

/* Whether it is this operator, function or keyword. FALSE for NULL. */
gboolean expr_is(const Expr *expr, const char *text);

/* Whether it is an operator or a function of the list: see wordlist.h. FALSE for NULL. */
gboolean expr_is_one_of(const Expr *expr, const char *wordlist);

/* A call of COUNT, SUM or their like, but not over a window. */
gboolean expr_is_aggregate(const Expr *expr);

/* Whether its outermost operator gives true or false. */
gboolean expr_is_condition(const Expr *expr);

/* The aggregate that holds it, or NULL. */
const Expr *expr_enclosing_aggregate(const Expr *expr);

/* What an alias or a position stands for; otherwise `expr` itself. */
const Expr *expr_meaning(const Expr *expr);

/* The column that this string is tested for equality with, also by a LIKE with no wildcard; or NULL. */
const Column *expr_compared_column(const Expr *literal);

/* The first token of a column's or a star's qualifiers; its `name` if it has none. */
const Token *expr_name_start(const Expr *expr);

/* The item of the select list that goes by this name, in any case; or NULL. */
const Expr *select_find_item(const Select *select, const char *name);

/* The Select whose items name a query's columns; NULL for VALUES. */
const Select *select_naming_columns(const Select *query);

/* Appends it as it was written. */
void expr_append_source(GString *out, const Expr *expr);

/* Whether the outermost query has an ORDER BY. It needs no tree. */
gboolean sql_sorts(const Dialect *dialect, const char *sql);
