#include "semantic/paths.h"

#include "base/array.h"
#include "semantic/tables.h"

enum { COST_TO_ONE = 10, COST_INFERRED = 2, COST_ONE_TO_ONE = 16, COST_TO_MANY = 45, COST_TURN = 60 };

/* The end of one way. Dijkstra's search goes on from the cheapest. */
typedef struct PathEnd {
    const Table *table;
    guint passed;     /* how many keys of `via` */
    gboolean climbed; /* the last hop went to a parent */
    int cost;
    Hop hop;
    const struct PathEnd *before;
    const struct PathEnd *twin; /* another way here that costs the same */
} PathEnd;

typedef struct {
    Arena *arena;
    Entity goal;
    GHashTable *cheapest; /* a set of PathEnds, by where they are */
    GSequence *queue;
} PathSearch;

/* What a Path is remembered by. */
typedef struct {
    const Table *from;
    Entity to;
} PathEnds;

const Table *
hop_end(Hop hop)
{
    return hop.forward ? hop.key->to : hop.key->from;
}

static gboolean
identify_row(const GPtrArray *columns)
{
    const Column *first = columns->pdata[0];
    const GPtrArray *primary = first->table->primary_key;
    gboolean covers = primary->len > 0;
    FOR_EACH (const Column, column, primary)
        covers = covers && array_has(columns, column);
    return covers || (columns->len == 1 && first->unique);
}

gboolean
hop_fans_out(Hop hop)
{
    if (!hop.forward)
        return !identify_row(hop.key->from_columns);
    /* SQLite and MySQL let a key refer to a part of a longer key. */
    gboolean is_part = hop.key->to->primary_key->len > hop.key->to_columns->len;
    FOR_EACH (const Column, column, hop.key->to_columns)
        is_part = is_part && array_has(hop.key->to->primary_key, column);
    return is_part && !identify_row(hop.key->to_columns);
}

static guint
hash_end(gconstpointer data)
{
    const PathEnd *end = data;
    return g_direct_hash(end->table) + 2 * end->passed + end->climbed;
}

static gboolean
same_end(gconstpointer a, gconstpointer b)
{
    const PathEnd *first = a;
    const PathEnd *second = b;
    return first->table == second->table && first->passed == second->passed &&
           first->climbed == second->climbed;
}

static int
compare_costs(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return ((const PathEnd *)a)->cost - ((const PathEnd *)b)->cost;
}

/* As a timesheet's key to its invoice is: it may be empty, though another key of its table may not. */
static gboolean
is_filled_later(const ForeignKey *key)
{
    return !key_is_required(key) && key->from != key->to && table_has_required_key(key->from) &&
           !table_has_names(key->to);
}

static int
hop_cost(const PathSearch *search, const PathEnd *from, Hop hop)
{
    int cost = hop_fans_out(hop) ? COST_TO_MANY : hop.forward ? COST_TO_ONE : COST_ONE_TO_ONE;
    /* A way to the client through invoices misses the rows not yet invoiced, so one more hop is better. */
    gboolean passes_through =
        hop.forward ? hop.key->to != search->goal.table : from->before != NULL && !from->climbed;
    if (passes_through && is_filled_later(hop.key))
        cost += cost + cost / 2;
    return cost + (hop.key->origin == KEY_INFERRED ? COST_INFERRED : 0) +
           (hop_fans_out(hop) && from->climbed ? COST_TURN : 0);
}

static PathEnd
step(const PathSearch *search, const PathEnd *from, Hop hop)
{
    gboolean is_via = hop.key == list_at(search->goal.via, from->passed);
    return (PathEnd){ hop_end(hop), from->passed + is_via,
                      hop.forward,  from->cost + hop_cost(search, from, hop),
                      hop,          from };
}

/* Whether a table on the way, from `earlier` back, has a preferred path of its own to where `end` is. */
static gboolean
strays(const PathEnd *end, const PathEnd *earlier)
{
    for (; earlier != NULL && earlier->passed == end->passed; earlier = earlier->before) {
        if (table_find_path(earlier->table, end->table) != NULL)
            return TRUE;
    }
    return FALSE;
}

static void
arrive(PathSearch *search, const PathEnd *end)
{
    PathEnd *known = g_hash_table_lookup(search->cheapest, end);
    if (known != NULL && known->cost < end->cost)
        return;
    PathEnd *kept = arena_copy(search->arena, end);
    if (known != NULL && known->cost == end->cost) {
        known->twin = kept;
        return;
    }
    g_hash_table_add(search->cheapest, kept);
    g_sequence_insert_sorted(search->queue, kept, compare_costs, NULL);
}

static void
try_hop(PathSearch *search, const PathEnd *from, Hop hop)
{
    PathEnd end = step(search, from, hop);
    gboolean is_own = hop.key->from == hop.key->to;
    if ((is_own ? end.passed > from->passed : hop.key != from->hop.key) && !strays(&end, from))
        arrive(search, &end);
}

static void
try_preferred(PathSearch *search, const PathEnd *from, const JoinPath *path)
{
    const PathEnd *end = from;
    FOR_EACH (const ForeignKey, key, path->keys) {
        if (key == end->hop.key)
            return;
        PathEnd next = step(search, end, (Hop){ key, key->from == end->table, .is_preferred = TRUE });
        end = arena_copy(search->arena, &next);
    }
    if (!strays(end, from->before))
        arrive(search, end);
}

static gboolean
passes(const PathEnd *end, const ForeignKey *key)
{
    while (end != NULL && end->hop.key != key)
        end = end->before;
    return end != NULL;
}

/* The last key of one way that the other lacks. */
static const ForeignKey *
own_key(const PathEnd *end, const PathEnd *other)
{
    while (end->before != NULL && passes(other, end->hop.key))
        end = end->before;
    return end->hop.key;
}

static const Path *
trace_back(Arena *arena, const PathEnd *goal, const PathEnd *other_goal)
{
    Path path = { .cost = goal->cost };
    for (const PathEnd *end = goal; end->before != NULL; end = end->before) {
        path.hops =
            list_concat(arena, list_append(arena, (List){ 0 }, arena_copy(arena, &end->hop)), path.hops);
        path.fans_out |= hop_fans_out(end->hop);
        path.turns |= hop_fans_out(end->hop) && end->before->climbed;
        const PathEnd *twin = end == goal && other_goal != NULL ? other_goal : end->twin;
        /* A preferred path may also be reached hop by hop, which is no other way. */
        if (twin != NULL && path.rival == NULL && own_key(end, twin) != NULL && own_key(twin, end) != NULL) {
            path.chosen = own_key(end, twin);
            path.rival = own_key(twin, end);
        }
    }
    return arena_copy(arena, &path);
}

static const Path *
search_path(Arena *arena, const Table *from, Entity to)
{
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) cheapest = g_hash_table_new(hash_end, same_end);
    g_autoptr(GSequence) queue = g_sequence_new(NULL);
    PathSearch search = { scratch, to, cheapest, queue };
    PathEnd start = { from };
    g_hash_table_add(cheapest, &start);
    g_sequence_append(queue, &start);
    while (!g_sequence_is_empty(queue)) {
        const PathEnd *end = g_sequence_get(g_sequence_get_begin_iter(queue));
        g_sequence_remove(g_sequence_get_begin_iter(queue));
        if (end->table == to.table && end->passed == to.via.len) {
            const PathEnd *other =
                g_hash_table_lookup(cheapest, &(PathEnd){ end->table, end->passed, !end->climbed });
            return trace_back(arena, end, other != NULL && other->cost == end->cost ? other : NULL);
        }
        if (g_hash_table_lookup(cheapest, end) != end)
            continue;
        FOR_EACH (const ForeignKey, key, end->table->keys)
            try_hop(&search, end, (Hop){ key, key->from == end->table });
        FOR_EACH (const JoinPath, path, end->table->paths)
            try_preferred(&search, end, path);
    }
    return NULL;
}

static guint
hash_ends(gconstpointer data)
{
    const PathEnds *ends = data;
    return 31 * g_direct_hash(ends->from) + g_direct_hash(ends->to.table) + ends->to.via.len;
}

static gboolean
same_ends(gconstpointer a, gconstpointer b)
{
    const PathEnds *first = a;
    const PathEnds *second = b;
    return first->from == second->from && entity_equal(first->to, second->to);
}

const Path *
path_find(QueryContext *context, const Table *from, Entity to)
{
    static const Path no_hops = { 0 };
    if (from == to.table && to.via.len == 0)
        return &no_hops;
    if (context->paths == NULL)
        context->paths = g_hash_table_new(hash_ends, same_ends);
    PathEnds ends = { from, to };
    gpointer path = NULL;
    if (!g_hash_table_lookup_extended(context->paths, &ends, NULL, &path)) {
        path = (gpointer)search_path(context->arena, from, to);
        ends.to.via = list_concat(context->arena, to.via, (List){ 0 });
        g_hash_table_insert(context->paths, arena_copy(context->arena, &ends), path);
    }
    return path;
}

gboolean
path_leads_to_one(QueryContext *context, const Table *from, const Table *to)
{
    const Path *path = path_find(context, from, (Entity){ to });
    return path != NULL && !path->fans_out;
}

const Table *
finest_table(QueryContext *context, List tables)
{
    const Table *finest = NULL;
    int least_cost = G_MAXINT;
    FOR_EACH (const Table, table, &tables) {
        int cost = 0;
        FOR_EACH (const Table, other, &tables) {
            const Path *path = path_find(context, table, (Entity){ other });
            cost = cost < G_MAXINT && path != NULL && !path->fans_out ? cost + path->cost : G_MAXINT;
        }
        finest = cost < least_cost ? table : finest;
        least_cost = MIN(cost, least_cost);
    }
    return finest;
}

const char *
key_name(Arena *arena, const ForeignKey *key)
{
    GString *name = g_string_new(key->from->display);
    FOR_EACH (const Column, column, key->from_columns)
        g_string_append_printf(name, "%c%s", column == key->from_columns->pdata[0] ? '.' : ',', column->name);
    return arena_take(arena, g_string_free(name, FALSE));
}
