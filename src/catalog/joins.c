#include "catalog/joins.h"

#include "base/array.h"

/* Among paths of one length the least doubtful wins. */
static const guint origin_doubt[] = {
    [KEY_DECLARED] = 0, [KEY_STATED] = 2, [KEY_INFERRED] = 16, [KEY_TAUGHT] = 2
};

/* Two tables that only point at the same third are seldom meant to be joined through it. */
#define SHARED_PARENT_DOUBT 1

typedef struct JoinStep {
    Table *table;
    ForeignKey *key; /* that led here; NULL at the start */
    const struct JoinStep *before;
    guint hops;
    guint doubt;
} JoinStep;

typedef struct {
    GPtrArray *steps; /* Step, by rising hops */
    GHashTable *step_at;
} JoinSearch;

static void
reach(JoinSearch *search, JoinStep step)
{
    JoinStep *known = g_hash_table_lookup(search->step_at, step.table);
    if (known == NULL) {
        known = g_memdup2(&step, sizeof step);
        g_ptr_array_add(search->steps, known);
        g_hash_table_insert(search->step_at, step.table, known);
    } else if (step.hops == known->hops && step.doubt < known->doubt) {
        *known = step;
    }
}

static void
cross(JoinSearch *search, const JoinStep *step, ForeignKey *key)
{
    gboolean at_parent = step->key != NULL && step->key->to == step->table;
    gboolean to_child = key->to == step->table;
    guint doubt = origin_doubt[key->origin] + (at_parent && to_child ? SHARED_PARENT_DOUBT : 0);
    reach(search,
          (JoinStep){ to_child ? key->from : key->to, key, step, step->hops + 1, step->doubt + doubt });
}

/* The last hop is sought from the wanted tables' side, which spares the search its widest level. */
static void
reach_wanted(JoinSearch *search, const GPtrArray *wanted, guint hops)
{
    FOR_EACH (const Table, table, wanted) {
        FOR_EACH (ForeignKey, key, table->keys) {
            const JoinStep *step =
                g_hash_table_lookup(search->step_at, key->to == table ? key->from : key->to);
            if (step != NULL && step->hops == hops)
                cross(search, step, key);
        }
    }
}

/* Goes one hop on from each step at index `next` or later, and returns where the new steps begin. */
static guint
widen(JoinSearch *search, guint next)
{
    for (guint end = search->steps->len; next < end; next++) {
        const JoinStep *step = search->steps->pdata[next];
        FOR_EACH (ForeignKey, key, step->table->keys)
            cross(search, step, key);
    }
    return next;
}

static const JoinStep *
best_reached(const JoinSearch *search, const GPtrArray *wanted)
{
    const JoinStep *best = NULL;
    FOR_EACH (const Table, table, wanted) {
        const JoinStep *step = g_hash_table_lookup(search->step_at, table);
        if (step != NULL && (best == NULL || step->doubt < best->doubt))
            best = step;
    }
    return best;
}

/* Moves the nearest of `wanted` into `tree`, with the tables and the keys on the way to it. */
static gboolean
grow(GPtrArray *tree, GPtrArray *wanted, guint max_hops, GPtrArray *keys)
{
    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) step_at = g_hash_table_new(NULL, NULL);
    JoinSearch search = { steps, step_at };
    FOR_EACH (Table, table, tree)
        reach(&search, (JoinStep){ .table = table });

    const JoinStep *found = NULL;
    for (guint hops = 0, next = 0; found == NULL && hops < max_hops && next < steps->len; hops++) {
        if (hops > 0)
            next = widen(&search, next);
        reach_wanted(&search, wanted, hops);
        found = best_reached(&search, wanted);
    }
    if (found == NULL)
        return FALSE;

    g_ptr_array_remove(wanted, found->table);
    int place = (int)keys->len;
    for (const JoinStep *step = found; step->key != NULL; step = step->before) {
        g_ptr_array_add(tree, step->table);
        g_ptr_array_insert(keys, place, step->key);
    }
    return TRUE;
}

GPtrArray *
joins_connect(const GPtrArray *tables, guint max_hops)
{
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GPtrArray) tree = g_ptr_array_new();
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    FOR_EACH (const Table, table, tables)
        array_add_once(wanted, table);
    while (wanted->len > 0) {
        if (!grow(tree, wanted, max_hops, keys))
            g_ptr_array_add(tree, g_ptr_array_steal_index(wanted, 0));
    }
    FOR_EACH (const Table, table, tables) {
        FOR_EACH (const JoinPath, path, table->paths) {
            for (guint i = 0; array_has(tables, path->to) && i < path->keys->len; i++)
                array_add_once(keys, path->keys->pdata[i]);
        }
    }
    return keys;
}

gboolean
joins_pair(const Column *a, const Column *b)
{
    const GPtrArray *fewer = a->table->keys->len < b->table->keys->len ? a->table->keys : b->table->keys;
    FOR_EACH (const ForeignKey, key, fewer) {
        for (guint i = 0; i < key->from_columns->len; i++) {
            const Column *from = key->from_columns->pdata[i];
            const Column *to = key->to_columns->pdata[i];
            if ((from == a && to == b) || (from == b && to == a))
                return TRUE;
        }
    }
    return FALSE;
}

const ForeignKey *
joins_key_from(const Column *column)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (array_has(key->from_columns, column))
            return key;
    }
    return NULL;
}

void
joins_add(Schema *schema, Column *from, Column *to, KeyOrigin origin)
{
    if (from == to || joins_pair(from, to))
        return;
    ForeignKey *key = schema_add_key(schema, from->table, to->table, origin);
    g_ptr_array_add(key->from_columns, from);
    g_ptr_array_add(key->to_columns, to);
}
