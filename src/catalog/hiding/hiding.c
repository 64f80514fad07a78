#include "catalog/hiding/hiding.h"

#include "base/array.h"
#include "catalog/hiding/credentials.h"
#include "catalog/hiding/findings.h"
#include "catalog/patterns.h"

char *
hidden_name(const Hidden *hidden)
{
    return g_strjoin(".", hidden->table, hidden->column, NULL);
}

static void
hidden_free(Hidden *hidden)
{
    g_free(hidden->table);
    g_free(hidden->column);
    g_free(hidden->reason);
    g_free(hidden);
}

/* Why a Table or a Column is hidden; NULL if it is not. */
static const Hidden *
find_hidden(const Hiding *hiding, gconstpointer part)
{
    return g_hash_table_lookup(hiding->removed, part);
}

/* Hides `column`, or the table if that is NULL. Says whether it was visible until now. */
static gboolean
hide(Hiding *hiding, const Table *table, const Column *column, HiddenCause cause, const char *reason)
{
    gconstpointer part = column != NULL ? (gconstpointer)column : table;
    if (find_hidden(hiding, table) != NULL || find_hidden(hiding, part) != NULL)
        return FALSE;
    Hidden *hidden = g_new(Hidden, 1);
    *hidden = (Hidden){ g_strdup(table->display), column != NULL ? g_strdup(column->name) : NULL, cause,
                        g_strdup(reason) };
    g_ptr_array_add(hiding->hidden, hidden);
    g_hash_table_insert(hiding->removed, (gpointer)part, hidden);
    return TRUE;
}

static gboolean
names_table(GStrv entries, const Table *table)
{
    while (*entries != NULL && !table_matches(table, *entries))
        entries++;
    return *entries != NULL;
}

gboolean
hiding_shows_table(const SourceSettings *source, const Table *table)
{
    return names_table(source->show, table);
}

gboolean
hiding_shows_column(const SourceSettings *source, const Column *column)
{
    GStrv entry = source->show;
    while (*entry != NULL && !column_matches(column, *entry))
        entry++;
    return *entry != NULL;
}

static gboolean
entry_fits(const Schema *schema, const char *entry, gboolean may_name_column)
{
    FOR_EACH (const Table, table, schema->tables) {
        if (table_matches(table, entry))
            return TRUE;
        for (guint i = 0; may_name_column && i < table->columns->len; i++) {
            if (column_matches(table->columns->pdata[i], entry))
                return TRUE;
        }
    }
    return is_glob(entry);
}

void
hiding_check_settings(const SourceSettings *source, const Schema *described, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    FOR_EACH (const Table, table, described->tables)
        g_ptr_array_add(names, table->display);
    const struct {
        GStrv entries;
        const char *problem;
    } lists[] = {
        { source->include, "no table matches the include pattern" },
        { source->exclude, "no table matches the exclude pattern" },
        { source->show, "no table or column matches the show pattern" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (GStrv entry = lists[i].entries; *entry != NULL; entry++) {
            if (!entry_fits(described, *entry, lists[i].entries == source->show))
                diagnostic_unknown(diagnostics, source->head.line, lists[i].problem, *entry,
                                   (const char *const *)names->pdata);
        }
    }
}

static void
hide_by_rules(Hiding *hiding, const SourceSettings *source, const Schema *described, const Notes *notes)
{
    static const char marked[] = "the schema_file marks it as hidden";
    FOR_EACH (const Table, table, described->tables) {
        if (names_table(source->exclude, table))
            hide(hiding, table, NULL, HIDDEN_BY_RULE, "\"exclude\" names it");
        if (g_hash_table_contains(notes->hidden, table))
            hide(hiding, table, NULL, HIDDEN_BY_RULE, marked);
        FOR_EACH (const Column, column, table->columns) {
            if (g_hash_table_contains(notes->hidden, column))
                hide(hiding, table, column, HIDDEN_BY_RULE, marked);
        }
    }
}

/* What a rule names may have been renamed: a column to any other of its table, and a table to any at all. */
static void
hide_for_unfit_rules(Hiding *hiding, const SourceSettings *source, const Schema *described,
                     const Notes *notes)
{
    for (GStrv entry = source->exclude; *entry != NULL && hiding->closed_by == NULL; entry++) {
        if (!entry_fits(described, *entry, FALSE))
            hiding->closed_by = g_strdup_printf("\"exclude\" names \"%s\", which is no table", *entry);
    }
    FOR_EACH (const MissedHiding, missed, notes->missed) {
        g_autofree char *reason = g_strdup_printf("line %u of the schema_file hides %s", missed->line,
                                                  missed->table != NULL ? "a column that it does not have"
                                                                        : "something in no known table");
        if (missed->table != NULL)
            hide(hiding, missed->table, NULL, HIDDEN_BY_UNFIT_RULE, reason);
        else if (hiding->closed_by == NULL)
            hiding->closed_by = g_steal_pointer(&reason);
    }
}

static void
hide_credentials(Hiding *hiding, const SourceSettings *source, const Table *table, json_object *findings)
{
    FOR_EACH (const Column, column, table->columns) {
        const char *reason = column_is_named_as_credential(column) ? "it is named like a credential"
                             : findings_have(findings, column)     ? "its values look like credentials"
                                                                   : NULL;
        if (reason != NULL && !hiding_shows_column(source, column))
            hide(hiding, table, column, HIDDEN_CREDENTIAL, reason);
    }
}

/* The hidden thing that a dependency leads to, or NULL. */
static const Hidden *
hidden_base(const Hiding *hiding, const Dependency *dependency)
{
    const Hidden *base = find_hidden(hiding, dependency->base_table);
    if (base == NULL && dependency->base_column != NULL)
        return find_hidden(hiding, dependency->base_column);
    const GPtrArray *columns = dependency->base_table->columns;
    for (guint i = 0; base == NULL && dependency->takes_whole_rows && i < columns->len; i++)
        base = find_hidden(hiding, columns->pdata[i]);
    return base;
}

static gboolean
hide_dependent(Hiding *hiding, const SourceSettings *source, const Dependency *dependency, gboolean has_rules)
{
    const Table *table = dependency->table;
    const Column *column = dependency->column;
    if (dependency->base_table == NULL)
        return has_rules && !names_table(source->show, table) &&
               hide(hiding, table, NULL, HIDDEN_DERIVED,
                    "Rowsay cannot tell whether it reads what is hidden");
    const Hidden *base = hidden_base(hiding, dependency);
    if (base == NULL)
        return FALSE;

    /* A view of all of an accounts table is still of use without the password, if it uses that only once. */
    if (column == NULL && base->cause == HIDDEN_CREDENTIAL && !dependency->takes_whole_rows &&
        !dependency->is_repeated)
        column = table_find_column(table, base->column);
    if (column != NULL ? hiding_shows_column(source, column) : names_table(source->show, table))
        return FALSE;
    g_autofree char *name = hidden_name(base);
    g_autofree char *reason = g_strdup_printf("it is made from %s", name);
    gboolean is_credential = column != NULL && base->cause == HIDDEN_CREDENTIAL;
    return hide(hiding, table, column, is_credential ? HIDDEN_CREDENTIAL : HIDDEN_DERIVED, reason);
}

static void
hide_dependents(Hiding *hiding, const SourceSettings *source, const Schema *described, gboolean has_rules)
{
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        FOR_EACH (const Dependency, dependency, described->dependencies)
            grew |= hide_dependent(hiding, source, dependency, has_rules);
    }
}

/* `include` only picks what is of interest and hides nothing, so a view that it names may read any table. */
static void
leave_out_the_rest(Hiding *hiding, const SourceSettings *source, const Schema *described)
{
    g_autoptr(GHashTable) left_out = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Table, table, described->tables) {
        if (hiding->closed_by != NULL ||
            (source->include[0] != NULL && !names_table(source->include, table))) {
            g_hash_table_add(hiding->removed, table);
            g_hash_table_add(left_out, table->display);
        }
    }
    for (guint i = hiding->hidden->len; i-- > 0;) {
        const Hidden *hidden = hiding->hidden->pdata[i];
        if (g_hash_table_contains(left_out, hidden->table))
            g_ptr_array_remove_index(hiding->hidden, i);
    }
}

Hiding
hiding_decide(const SourceSettings *source, const Schema *described, const Notes *notes,
              json_object *findings)
{
    Hiding hiding = { g_hash_table_new(NULL, NULL),
                      g_ptr_array_new_with_free_func((GDestroyNotify)hidden_free) };
    hide_by_rules(&hiding, source, described, notes);
    hide_for_unfit_rules(&hiding, source, described, notes);
    gboolean has_rules = hiding.hidden->len > 0;
    FOR_EACH (const Table, table, described->tables)
        hide_credentials(&hiding, source, table, findings);
    hide_dependents(&hiding, source, described, has_rules);
    leave_out_the_rest(&hiding, source, described);
    return hiding;
}

void
hiding_clear(Hiding *hiding)
{
    g_hash_table_unref(hiding->removed);
    g_ptr_array_unref(hiding->hidden);
    g_free(hiding->closed_by);
}
