/* The keys that join a question's tables. Sets of its nodes are bit masks. */
#pragma once

#include "sql/schema.h"

#define TREE_MAX_NODES 10

#define NODE(index) (1U << (index))

typedef struct {
    const Table *table;
    const ForeignKey *key; /* to its parent; NULL for the first */
    guint parent;
} Node;

typedef struct {
    Node nodes[TREE_MAX_NODES];
    guint count;
    int cost;
    /* If another way to join is as good: a key that only this way has, and one that only that way has. */
    const ForeignKey *chosen, *rival;
} Tree;

/* Joins `tables`, from the first one outward, and by `via` if it can. Of equal keys, a table takes the one to
 * its place in `topics`. FALSE if no keys lead to one of them.
 */
gboolean tree_connect(Tree *tree, const Table *const *tables, const Table *const *topics, guint count,
                      const ForeignKey *via);

/* `table` must be in the tree. */
guint tree_find(const Tree *tree, const Table *table);

/* The key between two neighbours, or NULL if they are none. */
const ForeignKey *tree_key(const Tree *tree, guint a, guint b);

/* The nodes from one table to another, both included. */
guint tree_path(const Tree *tree, const Table *from, const Table *to);

/* The nodes of `within` that `start` reaches through others of them; with `to_one`, only those of which each
 * row has one at most. */
guint tree_reach(const Tree *tree, guint start, guint within, gboolean to_one);

/* Whether a row of `from` may have many rows of `to`. */
gboolean tree_fans_out(const Tree *tree, const Table *from, const Table *to);
