/* The keys and the preferred join paths that Records state. */
#include "catalog/joins.h"

#include "base/array.h"
#include "catalog/taught/taught.h"
#include "knowledge/record_names.h"

static gboolean
are_same(const GPtrArray *a, const GPtrArray *b)
{
    return a->len == b->len && memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0;
}

static Table *
table_of(const GPtrArray *columns)
{
    return ((const Column *)columns->pdata[0])->table;
}

static ForeignKey *
key_held_by(const GPtrArray *columns)
{
    FOR_EACH (ForeignKey, key, table_of(columns)->keys) {
        if (are_same(key->from_columns, columns))
            return key;
    }
    return NULL;
}

static void
add_key(const TaughtRecord *entry, Schema *schema, Diagnostics *diagnostics)
{
    const Record *record = entry->record;
    g_autoptr(GPtrArray) from = record_find_columns(schema, record->subject, diagnostics, entry->line);
    g_autoptr(GPtrArray) to = from != NULL ? record_find_columns(schema, record_text(record, "references"),
                                                                 diagnostics, entry->line)
                                           : NULL;
    if (to == NULL)
        return;
    const ForeignKey *held = key_held_by(from);
    if (from->len != to->len) {
        diagnostic_add(diagnostics, entry->line, "it has %u columns on one side, and %u on the other",
                       from->len, to->len);
    } else if (are_same(from, to)) {
        diagnostic_add(diagnostics, entry->line, "a column cannot reference itself");
    } else if (held != NULL && held->origin == KEY_DECLARED && !are_same(held->to_columns, to)) {
        diagnostic_add(diagnostics, entry->line,
                       "the database declares that %s references %s, and that comes first", record->subject,
                       held->to->display);
    } else if (held == NULL && (from->len > 1 || !joins_pair(from->pdata[0], to->pdata[0]))) {
        ForeignKey *key = schema_add_key(schema, table_of(from), table_of(to),
                                         entry->line >= FIRST_RECORD_LINE ? KEY_TAUGHT : KEY_STATED);
        g_ptr_array_extend(key->from_columns, from, NULL, NULL);
        g_ptr_array_extend(key->to_columns, to, NULL, NULL);
    }
}

/* A column keeps the first key that it gets, so the latest go first. */
void
taught_add_keys(const Taught *taught, Schema *schema)
{
    const GPtrArray *entries = taught->by_kind[RECORD_KEY];
    for (guint i = entries->len; i-- > 0;)
        add_key(entries->pdata[i], schema, taught->diagnostics);
}

/* NULL unless its keys lead from one end to the other, and through no table twice. */
static GPtrArray *
follow_keys(const TaughtRecord *entry, const Schema *schema, Table *const ends[2], Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    g_autoptr(GPtrArray) names = record_items(entry->record, "via");
    const Table *at = ends[0];
    FOR_EACH (const char, name, names) {
        g_autoptr(GPtrArray) columns = record_find_columns(schema, name, diagnostics, entry->line);
        if (columns == NULL)
            return NULL;
        ForeignKey *key = key_held_by(columns);
        const Table *next = key == NULL ? NULL : key->from == at ? key->to : key->to == at ? key->from : NULL;
        array_add_once(passed, at);
        if (key == NULL)
            diagnostic_add(diagnostics, entry->line, "%s is no key: teach what it references first", name);
        else if (next == NULL)
            diagnostic_add(diagnostics, entry->line, "the key %s does not lead on from %s", name,
                           at->display);
        else if (array_has(passed, next))
            diagnostic_add(diagnostics, entry->line, "the key %s leads back to %s", name, next->display);
        if (next == NULL || array_has(passed, next))
            return NULL;
        g_ptr_array_add(keys, key);
        at = next;
    }
    if (at != ends[1])
        diagnostic_add(diagnostics, entry->line, "its keys lead to %s, not to %s", at->display,
                       ends[1]->display);
    return at == ends[1] ? g_steal_pointer(&keys) : NULL;
}

/* A path holds in both directions, so that "rentals by store" and "stores with rentals" agree. */
void
taught_add_paths(const Taught *taught, Schema *schema)
{
    const GPtrArray *entries = taught->by_kind[RECORD_JOIN_PATH];
    for (guint i = entries->len; i-- > 0;) {
        const TaughtRecord *entry = entries->pdata[i];
        Table *ends[2];
        g_autoptr(GPtrArray) keys =
            record_find_ends(schema, entry->record->subject, ends, taught->diagnostics, entry->line)
                ? follow_keys(entry, schema, ends, taught->diagnostics)
                : NULL;
        const JoinPath *known = keys != NULL ? table_find_path(ends[0], ends[1]) : NULL;
        if (known != NULL && entry->line >= FIRST_RECORD_LINE && !are_same(known->keys, keys))
            diagnostic_add(taught->diagnostics, entry->line,
                           "the join path \"%s" PATH_ARROW "%s\" goes another way", ends[1]->display,
                           ends[0]->display);
        if (keys == NULL || known != NULL)
            continue;
        GPtrArray *back = g_ptr_array_new();
        FOR_EACH (ForeignKey, key, keys)
            g_ptr_array_insert(back, 0, key);
        table_add_path(ends[1], ends[0], back);
        table_add_path(ends[0], ends[1], g_steal_pointer(&keys));
    }
}
