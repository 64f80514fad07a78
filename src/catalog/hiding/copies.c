#include "catalog/hiding/copies.h"

#include "base/array.h"
#include "catalog/hiding/credentials.h"
#include "catalog/hiding/findings.h"
#include "catalog/hiding/hiding.h"
#include "catalog/schema_copy.h"
#include "db/mask.h"

#define ORIGINAL_ROWS 50000
/* A user may have chosen their name or their town as a password, so one match is not enough. */
#define MOST_VALUES_PER_MATCH 4
#define SEPARATORS " :;,|/=\"'"

typedef struct {
    GHashTable *hashes; /* a set */
    double share;       /* of the table's rows that was read */
} StoredSecrets;

static void
stored_secrets_free(gpointer data)
{
    StoredSecrets *secrets = data;
    g_hash_table_unref(secrets->hashes);
    g_free(secrets);
}

static gboolean
is_hidden_credential(const Screen *screen, json_object *findings, const Column *column)
{
    return (column_is_named_as_credential(column) || findings_have(findings, column)) &&
           !hiding_shows_column(screen->settings, column);
}

static gboolean
is_view(const Table *table)
{
    return table->kind == TABLE_VIEW || table->kind == TABLE_MATERIALIZED_VIEW;
}

/* It looks at every column of the database, so the screen keeps the result. */
static GPtrArray *
all_credentials(Screen *screen, json_object *findings)
{
    if (screen->credentials != NULL)
        return g_ptr_array_ref(screen->credentials);
    screen->credentials = g_ptr_array_new();
    FOR_EACH (const Table, table, screen->described->tables) {
        FOR_EACH (Column, column, table->columns) {
            if (!is_view(table) && is_hidden_credential(screen, findings, column))
                g_ptr_array_add(screen->credentials, column);
        }
    }
    return g_ptr_array_ref(screen->credentials);
}

GPtrArray *
copies_possible_in(Screen *screen, const Table *table)
{
    g_autoptr(GPtrArray) originals = g_ptr_array_new();
    if (!is_view(table) || hiding_shows_table(screen->settings, table))
        return g_steal_pointer(&originals);
    g_autoptr(json_object) findings = findings_read(screen->findings_path);
    const Table *view = schema_same_table(screen->described, table);
    FOR_EACH (const Dependency, dependency, screen->described->dependencies) {
        if (dependency->table != view)
            continue;
        if (dependency->base_table == NULL)
            return all_credentials(screen, findings);
        if (dependency->base_column != NULL &&
            is_hidden_credential(screen, findings, dependency->base_column))
            array_add_once(originals, dependency->base_column);
    }
    return g_steal_pointer(&originals);
}

/* FNV-1a, without regard to letter case. */
static gpointer
hash_of(const char *text, gsize length)
{
    guint64 hash = 0xcbf29ce484222325;
    for (gsize i = 0; i < length; i++)
        hash = (hash ^ (guchar)g_ascii_tolower(text[i])) * 0x100000001b3;
    return GSIZE_TO_POINTER(hash);
}

static StoredSecrets *
stored_secrets_new(const Table *table, const Rows *rows)
{
    StoredSecrets *secrets = g_new(StoredSecrets, 1);
    *secrets = (StoredSecrets){ g_hash_table_new(NULL, NULL), 1 };
    if (rows == NULL)
        return secrets;
    for (gsize row = 0; row < rows->row_count; row++) {
        const Cell *cell = rows_cell(rows, row, 0);
        if (cell->length > 0 && !g_str_equal(cell->text, CREDENTIAL_MASK))
            g_hash_table_add(secrets->hashes, hash_of(cell->text, cell->length));
    }
    if (rows->truncated || rows->row_count == ORIGINAL_ROWS)
        secrets->share =
            table->row_estimate > ORIGINAL_ROWS ? (double)rows->row_count / (double)table->row_estimate : 0;
    return secrets;
}

gboolean
copies_read_originals(Screen *screen, const GPtrArray *originals, Deadline deadline, GError **error)
{
    if (screen->secrets == NULL)
        screen->secrets = g_hash_table_new_full(NULL, NULL, NULL, stored_secrets_free);
    FOR_EACH (Column, original, originals) {
        if (g_hash_table_lookup(screen->secrets, original) != NULL)
            continue;
        g_autoptr(GPtrArray) columns = g_ptr_array_new();
        g_ptr_array_add(columns, original);
        g_autoptr(GError) failure = NULL;
        g_autoptr(Rows) rows =
            screen_read(screen, &(SqlScope){ screen->described }, columns, ORIGINAL_ROWS, deadline, &failure);
        if (rows == NULL && !db_rejects_sql(failure)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        g_hash_table_insert(screen->secrets, original, stored_secrets_new(original->table, rows));
    }
    return TRUE;
}

/* As a whole, or as a part such as that of "ana:hunter2". */
static gboolean
holds_secret(const StoredSecrets *secrets, const Cell *cell)
{
    if (g_hash_table_contains(secrets->hashes, hash_of(cell->text, cell->length)))
        return TRUE;
    for (const char *part = cell->text; *part != '\0'; part += strspn(part, SEPARATORS)) {
        gsize length = strcspn(part, SEPARATORS);
        if (g_hash_table_contains(secrets->hashes, hash_of(part, length)))
            return TRUE;
        part += length;
    }
    return FALSE;
}

gboolean
copies_are_in(const Screen *screen, const GPtrArray *originals, const Rows *rows, guint column)
{
    FOR_EACH (const Column, original, originals) {
        const StoredSecrets *secrets = g_hash_table_lookup(screen->secrets, original);
        gsize values = 0;
        gsize matches = 0;
        for (gsize row = 0; row < rows->row_count; row++) {
            const Cell *cell = rows_cell(rows, row, column);
            values += cell->length > 0;
            matches += cell->length > 0 && holds_secret(secrets, cell);
        }
        if (matches > 0 && (double)(matches * MOST_VALUES_PER_MATCH) >= (double)values * secrets->share)
            return TRUE;
    }
    return FALSE;
}
