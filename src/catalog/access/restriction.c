#include "catalog/access/restriction.h"

#include "base/array.h"
#include "catalog/access/follow.h"
#include "catalog/patterns.h"
#include "catalog/schema_copy.h"

static void
hide(Restriction *restriction, gpointer part, char *name)
{
    g_hash_table_add(restriction->removed, part);
    g_ptr_array_add(restriction->hidden, name);
}

static gboolean
has_schema(const Schema *described, const char *name)
{
    FOR_EACH (const Table, table, described->tables) {
        if (name_matches(table->schema, name))
            return TRUE;
    }
    return FALSE;
}

/* "a.b" may be a schema's table or a table's column. It hides whatever it could mean. */
static void
apply_hide_entry(Restriction *restriction, const char *entry, Diagnostics *diagnostics)
{
    g_autofree char *owner = pattern_table_part(entry);
    const char *last_part = owner != NULL ? entry + strlen(owner) + 1 : entry;
    guint before = restriction->hidden->len;
    const Table *named = NULL;
    FOR_EACH (Table, table, restriction->described->tables) {
        if (table_matches(table, entry))
            hide(restriction, table, table->name);
        if (owner == NULL || !table_matches(table, owner))
            continue;
        named = table;
        FOR_EACH (Column, column, table->columns) {
            if (name_matches(column->name, last_part))
                hide(restriction, column, column->name);
        }
    }
    /* A glob may match nothing, but a table that it spells out must be there. */
    gboolean owner_fits =
        owner == NULL || named != NULL || is_glob(owner) || has_schema(restriction->described, owner);
    if (restriction->hidden->len > before || (is_glob(entry) && owner_fits))
        return;
    guint line = restriction->access->head.line;
    if (named != NULL)
        diagnostic_no_column(diagnostics, line, named, last_part);
    else
        diagnostic_no_table(diagnostics, line, restriction->described, owner != NULL ? owner : entry);
}

static void
hide_generated_columns(Restriction *restriction)
{
    for (guint before = 0; before < restriction->hidden->len;) {
        before = restriction->hidden->len;
        FOR_EACH (const Dependency, dependency, restriction->described->dependencies) {
            if (dependency->column != NULL && dependency->table == dependency->base_table &&
                g_hash_table_contains(restriction->removed, dependency->base_column) &&
                !g_hash_table_contains(restriction->removed, dependency->column))
                hide(restriction, dependency->column, dependency->column->name);
        }
    }
}

static void
check_row_rule(const Schema *described, const RowRule *rule, Diagnostics *diagnostics)
{
    gboolean matches = FALSE;
    FOR_EACH (const Table, table, described->tables)
        matches = matches || table_matches(table, rule->table);
    if (!matches)
        diagnostic_no_table(diagnostics, rule->line, described, rule->table);
}

static gboolean
has_rule(const Restriction *restriction, const Table *table)
{
    gboolean found = g_hash_table_contains(restriction->removed, table);
    FOR_EACH (const Column, column, table->columns)
        found = found || g_hash_table_contains(restriction->removed, column);
    return found || access_has_row_rule(restriction->access, table);
}

/* A bare name in `hide` holds in every schema, but in `views` only for the table that it reaches. */
gboolean
restriction_allows(const Schema *described, const char *entry, const Table *table)
{
    return table_matches(table, entry) &&
           (strchr(entry, '.') != NULL || schema_find_table(described, NULL, table->name) == table);
}

static gboolean
is_allowed(const Restriction *restriction, const Table *table)
{
    for (GStrv entry = restriction->access->views; *entry != NULL; entry++) {
        if (restriction_allows(restriction->described, *entry, table))
            return TRUE;
    }
    return FALSE;
}

/* What a view reads is not looked into: it may call a function, and that may read anything. */
static void
bar_views(Restriction *restriction)
{
    guint ruled_kin = 0;
    FOR_EACH (const Table, table, restriction->described->tables)
        ruled_kin += table->overlap == OVERLAP_KIN && has_rule(restriction, table);

    FOR_EACH (Table, table, restriction->described->tables) {
        gboolean may_show_another =
            table->overlap == OVERLAP_ANY ||
            (table->overlap == OVERLAP_KIN && ruled_kin > (has_rule(restriction, table) ? 1 : 0));
        if (may_show_another && !is_allowed(restriction, table) &&
            g_hash_table_add(restriction->removed, table))
            g_ptr_array_add(restriction->barred, table);
    }
}

static void
remove_unreadable(Restriction *restriction, Diagnostics *diagnostics)
{
    gboolean reads_any = FALSE;
    FOR_EACH (Table, table, restriction->described->tables) {
        const Table *readable = schema_find_exact_table(restriction->own, table->schema, table->name);
        reads_any = reads_any || readable != NULL;
        if (readable == NULL) {
            hide(restriction, table, table->name);
            continue;
        }
        FOR_EACH (Column, column, table->columns) {
            if (table_same_column(readable, column) == NULL)
                hide(restriction, column, column->name);
        }
    }
    if (!reads_any)
        diagnostic_add(diagnostics, restriction->access->head.line,
                       "the role's login can read none of the source's tables; look at its grants");
}

Restriction *
restriction_new(const AccessSettings *access, const Schema *described, const Schema *own,
                Diagnostics *diagnostics)
{
    Restriction *restriction = g_new(Restriction, 1);
    *restriction = (Restriction){ access,
                                  described,
                                  own,
                                  g_ptr_array_new(),
                                  g_ptr_array_new(),
                                  g_ptr_array_new_with_free_func(g_free),
                                  g_hash_table_new(NULL, NULL) };
    for (GStrv entry = access->hide; *entry != NULL; entry++)
        apply_hide_entry(restriction, *entry, diagnostics);
    hide_generated_columns(restriction);
    FOR_EACH (const RowRule, rule, access->rows)
        check_row_rule(described, rule, diagnostics);
    if (access->hide[0] != NULL || access->rows->len > 0)
        bar_views(restriction);
    if (own != NULL)
        remove_unreadable(restriction, diagnostics);
    return restriction;
}

void
restriction_free(Restriction *restriction)
{
    g_hash_table_unref(restriction->removed);
    g_ptr_array_unref(restriction->unfiltered);
    g_ptr_array_unref(restriction->barred);
    g_ptr_array_unref(restriction->hidden);
    g_free(restriction);
}

/*
 * For a rule such as "*.password". A matching column may be added before the schema is read again, so the
 * table is marked as restricted, and queries reach only the columns that are known.
 */
static gboolean
may_gain_hidden_column(const AccessSettings *access, const Table *table)
{
    for (GStrv entry = access->hide; *entry != NULL; entry++) {
        g_autofree char *owner = pattern_table_part(*entry);
        if (owner != NULL && table_matches(table, owner))
            return table->overlap != OVERLAP_ANY;
    }
    return FALSE;
}

void
restriction_apply(const Restriction *restriction, const Schema *filtered, Schema *schema)
{
    FOR_EACH (Table, table, schema->tables) {
        const Table *with_filter = schema_same_table(filtered, table);
        table->row_filter = with_filter != NULL ? g_strdup(with_filter->row_filter) : NULL;
        table->restricted |= table->row_filter != NULL || may_gain_hidden_column(restriction->access, table);
        if (restriction->own != NULL) {
            table->may_have_row_security = TRUE;
            /* Where this login's search path leads elsewhere, the guard must write the name in full. */
            table->restricted |=
                !table->needs_schema &&
                schema_find_exact_table(restriction->own, table->schema, table->name)->needs_schema;
        }
        if (table_hides_rows(table))
            table->row_estimate = -1;
    }
}
