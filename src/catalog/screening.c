/*
 * When tables are screened for credentials, apart from indexing. Each process screens a table that the index
 * does not cover just before it first serves the table's rows, so no answer waits for other tables.
 */
#include "base/array.h"
#include "catalog/access/role.h"
#include "catalog/hiding/copies.h"
#include "catalog/hiding/credentials.h"
#include "catalog/hiding/findings.h"
#include "catalog/schema_copy.h"

#define SCREEN_SECONDS 2

Screen
source_screen_for(const Source *source, const RegistryParts *parts)
{
    return (Screen){ source->settings, source->pool, parts->snapshot->schema, &parts->untaught->scope,
                     source->findings_path };
}

static gboolean
is_in_index(const ValueIndex *index, const Table *table)
{
    if (index == NULL || !values_cover_schema(index))
        return FALSE;
    FOR_EACH (const Column, column, table->columns) {
        ColumnSample sample;
        if (values_sample(index, column, &sample) && sample.sampled > 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean
was_screened(Source *source, const Table *table)
{
    pthread_mutex_lock(&source->lock);
    gboolean screened = g_hash_table_contains(source->screened, table->display);
    pthread_mutex_unlock(&source->lock);
    return screened;
}

static void
note_screened(Source *source, const RegistryParts *parts, const Table *table, const GPtrArray *found)
{
    pthread_mutex_lock(&source->lock);
    if (found != NULL) {
        findings_add(source->unsaved_findings, found);
        source->has_new_findings = TRUE;
    }
    /* Since another schema was read, the table may have more columns than were screened. */
    if (parts->snapshot == source->snapshot)
        g_hash_table_add(source->screened, g_strdup(table->display));
    pthread_mutex_unlock(&source->lock);
}

/*
 * A table that cannot be sampled is served, with its cells masked as always. A view that may show a hidden
 * credential is not, since only the sample can tell. An empty table is screened again the next time.
 */
static gboolean
screen_once(Source *source, const RegistryParts *parts, Screen *screen, const Table *table, Deadline deadline,
            GError **error)
{
    if (was_screened(source, table))
        return TRUE;
    g_autoptr(GPtrArray) originals = copies_possible_in(screen, table);
    gboolean may_copy = originals->len > 0;
    gboolean had_rows = TRUE;
    g_autoptr(GError) failure = NULL;
    g_clear_pointer(&screen->found, g_ptr_array_unref);
    double seconds = may_copy ? source->settings->timeout : MIN(source->settings->timeout, SCREEN_SECONDS);
    if (may_copy || !is_in_index(parts->untaught->values, table))
        screen_table(screen, table, deadline_within(deadline, seconds), &had_rows, &failure);

    if (failure != NULL && may_copy && error_blames_query(failure))
        return fail_with(
            error, failure->code,
            "the view %s may show a hidden credential, and its rows could not be sampled to tell; "
            "an administrator can name it in \"show\"",
            table->display);
    if (failure != NULL && (!error_blames_query(failure) || deadline_passed(deadline))) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    FOR_EACH (const Column, column, table->columns) {
        if (failure != NULL && column_is_named_ambiguously(column))
            screen_add_found(screen, column);
    }
    if (had_rows || screen->found != NULL)
        note_screened(source, parts, table, screen->found);
    return TRUE;
}

/* `tables` may be those of any registry of the source. */
static gboolean
screen_tables(Source *whole, const GPtrArray *tables, Deadline deadline, GError **error)
{
    g_auto(RegistryParts) parts = { 0 };
    if (!source_registry_parts(whole, deadline, &parts, error))
        return FALSE;
    g_auto(Screen) screen = source_screen_for(whole, &parts);
    FOR_EACH (const Table, table, tables) {
        const Table *current = schema_same_table(parts.untaught->schema, table);
        if (current != NULL && !screen_once(whole, &parts, &screen, current, deadline, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
has_all_columns(const Registry *registry, const GPtrArray *tables)
{
    FOR_EACH (const Table, table, tables) {
        const Table *same = schema_same_table(registry->schema, table);
        FOR_EACH (const Column, column, table->columns) {
            if (table_same_column(same, column) == NULL)
                return FALSE;
        }
    }
    return TRUE;
}

CheckedSql *
source_admit(Source *source, Registry **registry, const char *text, Deadline deadline, GError **error)
{
    Source *whole = source->role != NULL ? source->role->whole : source;
    g_autoptr(CheckedSql) sql = guard_check(&(*registry)->scope, text, error);
    if (sql == NULL || !screen_tables(whole, checked_sql_tables(sql), deadline, error))
        return NULL;
    g_autoptr(Registry) newest = source_registry(source, deadline, error);
    if (newest == NULL)
        return NULL;
    if (newest == *registry || has_all_columns(newest, checked_sql_tables(sql)))
        return g_steal_pointer(&sql);
    registry_unref(*registry);
    *registry = registry_ref(newest);
    return guard_check(&newest->scope, text, error);
}

void
source_screen_all(Source *source, Deadline deadline, GPtrArray *warnings)
{
    g_auto(RegistryParts) parts = { 0 };
    if (!source_registry_parts(source, deadline, &parts, NULL))
        return;
    g_auto(Screen) screen = source_screen_for(source, &parts);
    FOR_EACH (const Table, table, parts.untaught->schema->tables) {
        g_autoptr(GError) failure = NULL;
        if (!screen_once(source, &parts, &screen, table, deadline, &failure))
            g_ptr_array_add(warnings, g_strdup_printf("%s is not screened for credentials: %s",
                                                      table->display, failure->message));
    }
}
