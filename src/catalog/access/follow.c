#include "catalog/access/follow.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/schema_copy.h"
#include "sql/guard/guard.h"
#include "sql/guard/row_filter.h"

/* A filter holds those of all the tables above it, so it can double at each step. */
#define MAX_FILTER_BYTES (SQL_MAX_BYTES / 2)

typedef struct {
    GPtrArray *waiting; /* Table: those that depend on a filtered one, and have no filter yet */
    GHashTable *is_waiting;
    GPtrArray *too_long; /* Table */
} Spread;

gboolean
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
    return table->row_filter != NULL || array_has(spread->too_long, table);
}

/* Its parents come first, but for those that in turn depend on it, if it may `break_cycle`. */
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

static void
settle(Spread *spread, const Dialect *dialect, Table *table)
{
    g_autoptr(GPtrArray) followed = g_ptr_array_new();
    g_autoptr(GPtrArray) cyclic = g_ptr_array_new();
    gsize length = 0;
    FOR_EACH (ForeignKey, key, table->keys) {
        if (key->from != table)
            continue;
        if (is_waiting(spread, key->to)) {
            g_ptr_array_add(cyclic, key);
        } else if (is_settled_parent(spread, key->to)) {
            g_ptr_array_add(followed, key);
            length += key->to->row_filter != NULL ? strlen(key->to->row_filter) : MAX_FILTER_BYTES;
        }
    }
    if (length < MAX_FILTER_BYTES)
        table->row_filter = row_filter_through_keys(dialect, followed, cyclic);
    else
        g_ptr_array_add(spread->too_long, table);
    g_hash_table_remove(spread->is_waiting, table);
}

GPtrArray *
filters_follow_keys(Schema *schema, const AccessSettings *access)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autoptr(GHashTable) waiting_set = g_hash_table_new(NULL, NULL);
    Spread spread = { waiting, waiting_set, g_ptr_array_new() };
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
    return spread.too_long;
}
