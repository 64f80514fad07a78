#include "planner/tree.h"

#include "base/array.h"

#define MAX_HOPS 3
#define MAX_STEPS 4000 /* keys tried for one table, so that no schema takes long */
#define NO_ROUTE 1000

enum { COST_HOP = 2, COST_SHARED_PARENT = 3, BONUS_NEIGHBOUR = 1, BONUS_VIA = 6 };

/* From a table that is not in the tree yet to one that is. */
typedef struct {
    const ForeignKey *keys[MAX_HOPS];
    const Table *tables[MAX_HOPS + 1];
    guint hops;
    int cost;
} Route;

typedef struct {
    const Tree *tree;
    const ForeignKey *via;
    const Table *neighbour; /* the one that it was said of */
    Route best, second;
    guint steps;
} Search;

guint
tree_find(const Tree *tree, const Table *table)
{
    guint index = 0;
    while (index < tree->count && tree->nodes[index].table != table)
        index++;
    return index;
}

static gboolean
is_parent_in(const Tree *tree, const Table *table)
{
    for (guint i = 1; i < tree->count; i++)
        if (tree->nodes[i].key->to == table)
            return TRUE;
    return FALSE;
}

/* Two tables that only refer to the same third are barely related. */
static int
route_cost(const Search *search, const Route *route)
{
    int cost = route->hops * COST_HOP;
    for (guint i = 0; i < route->hops; i++) {
        const Table *reached = route->tables[i + 1];
        gboolean leaves_downward = i + 1 < route->hops
                                       ? route->keys[i + 1]->to == reached
                                       : route->hops > 1 && is_parent_in(search->tree, reached);
        cost += route->keys[i]->to == reached && leaves_downward ? COST_SHARED_PARENT : 0;
        cost -= route->keys[i] == search->via ? BONUS_VIA : 0;
    }
    return cost - (route->hops == 1 && route->tables[1] == search->neighbour ? BONUS_NEIGHBOUR : 0);
}

static void
explore(Search *search, Route *route, guint hops)
{
    const Table *here = route->tables[route->hops];
    FOR_EACH (ForeignKey, key, here->keys) {
        const Table *next = key->from == here ? key->to : key->from;
        gboolean seen = FALSE;
        for (guint i = 0; i <= route->hops; i++)
            seen |= route->tables[i] == next;
        if (search->steps++ > MAX_STEPS)
            return;
        if (seen)
            continue;
        route->keys[route->hops++] = key;
        route->tables[route->hops] = next;
        gboolean arrived = tree_find(search->tree, next) < search->tree->count;
        if (!arrived && route->hops < hops)
            explore(search, route, hops);
        if (arrived && route->hops == hops) {
            route->cost = route_cost(search, route);
            if (route->cost < search->best.cost) {
                search->second = search->best;
                search->best = *route;
            } else if (route->cost < search->second.cost) {
                search->second = *route;
            }
        }
        route->hops--;
    }
}

/* A direct key has no rival but another direct key. */
static int
margin(const Route *route)
{
    return route->hops == 1 ? 0 : COST_HOP;
}

static Search
search_from(const Tree *tree, const Table *table, const Table *neighbour, const ForeignKey *via)
{
    Search search = { tree, via, neighbour, { .cost = NO_ROUTE }, { .cost = NO_ROUTE } };
    int bonus = via != NULL ? BONUS_VIA : 0;
    for (int hops = 1; hops <= MAX_HOPS && hops * COST_HOP - bonus <= search.best.cost + margin(&search.best);
         hops++)
        explore(&search, &(Route){ .tables = { table } }, hops);
    return search;
}

static const ForeignKey *
key_not_in(const Route *route, const Route *other)
{
    for (guint i = 0; i < route->hops; i++) {
        gboolean shared = FALSE;
        for (guint j = 0; j < other->hops; j++)
            shared |= route->keys[i] == other->keys[j];
        if (!shared)
            return route->keys[i];
    }
    return route->keys[0];
}

static gboolean
graft(Tree *tree, const Search *search)
{
    const Route *route = &search->best;
    if (route->cost == NO_ROUTE || tree->count + route->hops > TREE_MAX_NODES)
        return FALSE;
    for (guint i = route->hops; i-- > 0; tree->count++)
        tree->nodes[tree->count] =
            (Node){ route->tables[i], route->keys[i], tree_find(tree, route->tables[i + 1]) };
    tree->cost += MAX(route->cost - COST_HOP, 0);
    if (search->second.cost <= route->cost + margin(route)) {
        tree->chosen = key_not_in(route, &search->second);
        tree->rival = key_not_in(&search->second, route);
    }
    return TRUE;
}

gboolean
tree_connect(Tree *tree, const Table *const *tables, const Table *const *topics, guint count,
             const ForeignKey *via)
{
    *tree = (Tree){ .nodes = { { tables[0] } }, .count = 1 };
    for (;;) {
        Search nearest = { 0 };
        for (guint i = 1; i < count; i++) {
            if (tree_find(tree, tables[i]) < tree->count)
                continue;
            Search search = search_from(tree, tables[i], topics[i], via);
            if (nearest.tree == NULL || search.best.cost < nearest.best.cost)
                nearest = search;
        }
        if (nearest.tree == NULL)
            return TRUE;
        if (!graft(tree, &nearest))
            return FALSE;
    }
}

const ForeignKey *
tree_key(const Tree *tree, guint a, guint b)
{
    const Node *later = &tree->nodes[MAX(a, b)];
    return later->parent == MIN(a, b) ? later->key : NULL;
}

guint
tree_path(const Tree *tree, const Table *from, const Table *to)
{
    guint a = tree_find(tree, from);
    guint b = tree_find(tree, to);
    guint nodes = NODE(a) | NODE(b);
    while (a != b) {
        guint *later = a > b ? &a : &b;
        *later = tree->nodes[*later].parent;
        nodes |= NODE(*later);
    }
    return nodes;
}

static gboolean
is_unique(const ForeignKey *key)
{
    return key->from_columns->len == 1 && ((const Column *)key->from_columns->pdata[0])->unique;
}

guint
tree_reach(const Tree *tree, guint start, guint within, gboolean to_one)
{
    guint reached = NODE(start);
    for (guint i = 0; i < tree->count; i++) {
        const ForeignKey *key = (within & NODE(i)) ? tree_key(tree, start, i) : NULL;
        if (key != NULL && (!to_one || key->from == tree->nodes[start].table || is_unique(key)))
            reached |= tree_reach(tree, i, within & ~NODE(start), to_one);
    }
    return reached;
}

gboolean
tree_fans_out(const Tree *tree, const Table *from, const Table *to)
{
    return !(tree_reach(tree, tree_find(tree, from), ~0U, TRUE) & NODE(tree_find(tree, to)));
}
