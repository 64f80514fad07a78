#include "catalog/access/follow.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/infer/infer.h"
#include "catalog/patterns.h"
#include "sql/guard/guard.h"
#include "sql/guard/row_filter.h"

/* A filter holds those of all the tables above it, so it can double at each step. */
#define MAX_FILTER_BYTES (SQL_MAX_BYTES / 2)

typedef struct {
    GPtrArray *waiting; /* Table: those that depend on a filtered one, and have no filter yet */
    GHashTable *is_waiting;
    GHashTable *closed; /* see filters_follow_keys() */
} Spread;

/* Whether it is a rule's way to say "all rows", as TRUE is. */
static gboolean
filter_keeps_all(const char *condition)
{
    static Regex always = REGEX("\\A(?:true|1 *= *1)\\z");
    return regex_matches(&always, condition);
}

gboolean
access_has_row_rule(const AccessSettings *access, const Table *table)
{
    FOR_EACH (const RowRule, rule, access->rows) {
        if (table_matches(table, rule->table))
            return TRUE;
    }
    return FALSE;
}

static void
add_condition(Table *table, const char *condition)
{
    g_autofree char *before = table->row_filter;
    table->row_filter = before != NULL ? row_filter_both(before, condition) : g_strdup(condition);
}

/* A view that `views` lists is meant to show all that it selects. */
static void
find_dependents(Spread *spread, const AccessSettings *access, const Table *parent)
{
    FOR_EACH (const ForeignKey, key, parent->keys) {
        if (key->to == parent && key->from->overlap != OVERLAP_ANY &&
            !access_has_row_rule(access, key->from) && g_hash_table_add(spread->is_waiting, key->from))
            g_ptr_array_add(spread->waiting, key->from);
    }
}

static gboolean
is_waiting(const Spread *spread, const Table *table)
{
    return g_hash_table_contains(spread->is_waiting, table);
}

/* Whether keys lead from `from` to `to` through tables that are waiting. */
static gboolean
leads_to(const Spread *spread, const Table *from, const Table *to, GHashTable *seen)
{
    if (from == to)
        return TRUE;
    if (!is_waiting(spread, from) || !g_hash_table_add(seen, (gpointer)from))
        return FALSE;
    FOR_EACH (const ForeignKey, key, from->keys) {
        if (key->from == from && leads_to(spread, key->to, to, seen))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_settled_parent(const Spread *spread, const Table *table)
{
    return table->row_filter != NULL || g_hash_table_contains(spread->closed, table);
}

/* Whether its parents have their filters. With `break_cycle`, parents that depend on it in turn need none. */
static gboolean
is_ready(const Spread *spread, const Table *table, gboolean break_cycle)
{
    gboolean has_settled_parent = FALSE;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from != table || key->to == table)
            continue;
        has_settled_parent |= is_settled_parent(spread, key->to);
        if (!is_waiting(spread, key->to))
            continue;
        g_autoptr(GHashTable) seen = break_cycle ? g_hash_table_new(NULL, NULL) : NULL;
        if (!break_cycle || !leads_to(spread, key->to, table, seen))
            return FALSE;
    }
    return has_settled_parent;
}

static guint
next_ready(const Spread *spread)
{
    for (int break_cycle = FALSE; break_cycle <= TRUE; break_cycle++) {
        for (guint i = 0; i < spread->waiting->len; i++) {
            if (is_ready(spread, spread->waiting->pdata[i], break_cycle))
                return i;
        }
    }
    g_assert_not_reached();
}

/* Why the filter of `key->to` cannot be followed along the key; or NULL. */
static char *
obstacle(const ForeignKey *key)
{
    const Column *from = key->from_columns->pdata[0];
    const Column *to = key->to_columns->pdata[0];
    if (key->to->row_filter == NULL)
        return g_strdup_printf("it refers to %s, whose filter cannot be made", key->to->display);
    gboolean is_comparable =
        infer_types_fit(from, to) || (from->type == TYPE_BYTES && to->type == TYPE_BYTES);
    if (key->origin != KEY_INFERRED || is_comparable)
        return NULL;
    return g_strdup_printf("%s may refer to the filtered rows of %s, but has another type", from->name,
                           key->to->display);
}

static void
settle(Spread *spread, const Dialect *dialect, Table *table)
{
    g_autoptr(GPtrArray) followed = g_ptr_array_new();
    g_autoptr(GPtrArray) cyclic = g_ptr_array_new();
    gsize length = 0;
    char *reason = NULL;
    FOR_EACH (ForeignKey, key, table->keys) {
        if (key->from != table)
            continue;
        if (is_waiting(spread, key->to)) {
            g_ptr_array_add(cyclic, key);
        } else if (is_settled_parent(spread, key->to)) {
            g_ptr_array_add(followed, key);
            length += key->to->row_filter != NULL ? strlen(key->to->row_filter) : 0;
            reason = reason != NULL ? reason : obstacle(key);
        }
    }
    if (reason == NULL && length >= MAX_FILTER_BYTES)
        reason = g_strdup("too many keys lead from it to filtered rows");
    if (reason == NULL)
        table->row_filter = row_filter_through_keys(dialect, followed, cyclic);
    else
        g_hash_table_insert(spread->closed, table, reason);
    g_hash_table_remove(spread->is_waiting, table);
}

GHashTable *
filters_follow_keys(Schema *schema, const AccessSettings *access)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GHashTable) waiting_set = g_hash_table_new(NULL, NULL);
    Spread spread = { waiting, waiting_set, g_hash_table_new_full(NULL, NULL, NULL, g_free) };
    FOR_EACH (Table, table, schema->tables) {
        FOR_EACH (const RowRule, rule, access->rows) {
            if (table_matches(table, rule->table) && !filter_keeps_all(rule->condition))
                add_condition(table, rule->condition);
        }
        if (table->row_filter != NULL)
            find_dependents(&spread, access, table);
    }
    for (guint i = 0; i < waiting->len; i++)
        find_dependents(&spread, access, waiting->pdata[i]);
    while (waiting->len > 0)
        settle(&spread, schema->dialect, g_ptr_array_remove_index(waiting, next_ready(&spread)));
    return spread.closed;
}
