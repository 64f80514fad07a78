/*
 * Reads a query into a tree, by recursive descent. Every token finds its place in the tree, or the parse
 * fails, so whoever looks at all of a tree's relations and routines has missed none. It knows only queries:
 * INTO, FOR UPDATE and other statements are failures like any other.
 */
#pragma once

#include "sql/tree/tree.h"

/* Of expressions and queries within each other, with or without parentheses. It bounds the recursion. */
#define SQL_MAX_DEPTH 2500

typedef struct {
    const Token *at;      /* NULL if nothing failed */
    char expected[48];    /* such as "a table" or "END" */
    gboolean wants_query; /* a query must open there */
    gboolean is_too_deep;
} ParseFailure;

/*
 * Fills an empty tree from its `tokens`, without resolving names. After a failure, only its `routines` are of
 * use, which go as far as the parser came.
 */
ParseFailure sql_tree_read(SqlTree *tree);

/* The same, but the word SELECT may be left out: `SUM(total) WHERE paid`. */
ParseFailure sql_tree_read_fragment(SqlTree *tree);

/* Links each name to what it stands for, as far as that can be told, in any letter case. */
void sql_tree_resolve(SqlTree *tree);
