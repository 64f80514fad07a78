#include "catalog/taught/record_visibility.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/access/role.h"
#include "catalog/access/withhold.h"
#include "catalog/apply_notes.h"
#include "catalog/schema_copy.h"
#include "knowledge/record_names.h"

struct RecordVisibility {
    Registry *seen;
    RegistryParts whole;
    gboolean is_full;
    gboolean has_role;
    const char *user;
    Secrets secrets;
    GHashTable *hidden_terms; /* a set of folded names */
};

/* The names, borrowed, of all that `seen` lacks. */
static GPtrArray *
missing_names(const Schema *described, const Schema *seen)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Table, table, described->tables) {
        const Table *same = schema_same_table(seen, table);
        if (same == NULL)
            g_ptr_array_add(names, table->name);
        for (guint i = 0; same != NULL && same->restricted && i < table->columns->len; i++) {
            const Column *column = table->columns->pdata[i];
            if (table_same_column(same, column) == NULL)
                g_ptr_array_add(names, column->name);
        }
    }
    return names;
}

RecordVisibility *
record_visibility_new(Source *source, const char *user, gboolean is_admin, Deadline deadline, GError **error)
{
    g_autoptr(Registry) seen = source_registry(source, deadline, error);
    RegistryParts whole = { 0 };
    if (seen == NULL ||
        !source_registry_parts(source->role != NULL ? source->role->whole : source, deadline, &whole, error))
        return NULL;
    RecordVisibility *visibility = g_new(RecordVisibility, 1);
    *visibility = (RecordVisibility){ registry_ref(seen), whole, is_admin && source->role == NULL,
                                      source->role != NULL, user };
    g_autoptr(GPtrArray) names = missing_names(whole.snapshot->schema, seen->schema);
    secrets_init(&visibility->secrets, seen->schema, whole.registry->values, names);
    visibility->hidden_terms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; visibility->has_role && i < whole.registry->terms->len; i++)
        g_hash_table_add(visibility->hidden_terms,
                         text_fold(((const Term *)whole.registry->terms->pdata[i])->name));
    FOR_EACH (const Term, term, seen->terms) {
        g_autofree char *folded = text_fold(term->name);
        g_hash_table_remove(visibility->hidden_terms, folded);
    }
    return visibility;
}

void
record_visibility_free(RecordVisibility *visibility)
{
    g_hash_table_unref(visibility->hidden_terms);
    secrets_clear(&visibility->secrets);
    registry_parts_clear(&visibility->whole);
    registry_unref(visibility->seen);
    g_free(visibility);
}

/* An example that is not the schema_file's, or what has been guessed from one and nobody has accepted yet. */
static gboolean
tells_of_question(const RecordVisibility *visibility, const Record *record, const char *sql)
{
    gboolean is_guess = record->state >= RECORD_SUGGESTED && g_strcmp0(record->origin, "fix") == 0;
    if (sql == NULL || (!is_guess && (record->kind != RECORD_EXAMPLE || record->place != NULL)))
        return FALSE;
    g_autoptr(CheckedSql) checked = guard_check(&visibility->seen->scope, sql, NULL);
    return learned_is_withheld(&visibility->secrets, record->subject, sql,
                               checked != NULL ? checked_sql_tables(checked)
                                               : visibility->seen->schema->tables);
}

gboolean
record_is_visible(const RecordVisibility *visibility, const Record *record)
{
    if (visibility->is_full)
        return TRUE;
    const Schema *described = visibility->whole.snapshot->schema;
    const char *sql = record_text(record, "sql");
    /* A name that is gone from the database may have been hidden from a role while it was there. */
    if (!record_names_exist(record, visibility->seen->schema) &&
        (visibility->has_role || record_names_exist(record, described)))
        return FALSE;
    if (sql != NULL && sql_touches_hidden(visibility->seen, described, sql))
        return FALSE;
    /* Without a role, prose is shown as it was written. Nor are anyone's own words a secret from them. */
    gboolean is_own = visibility->user != NULL && g_strcmp0(record->author, visibility->user) == 0 &&
                      record->state < RECORD_SUGGESTED;
    if (!visibility->has_role || is_own)
        return TRUE;
    return !record_is_withheld(&visibility->secrets, record) && !tells_of_question(visibility, record, sql) &&
           (record->kind != RECORD_TERM || !record_visibility_hides_term(visibility, record->subject));
}

gboolean
record_visibility_hides_term(const RecordVisibility *visibility, const char *name)
{
    g_autofree char *folded = text_fold(name);
    return g_hash_table_contains(visibility->hidden_terms, folded);
}

gboolean
record_visibility_is_full(const RecordVisibility *visibility)
{
    return visibility->is_full;
}

Registry *
record_visibility_registry(const RecordVisibility *visibility)
{
    return visibility->seen;
}

const Schema *
record_visibility_schema(const RecordVisibility *visibility)
{
    return visibility->is_full ? visibility->whole.snapshot->schema : visibility->seen->schema;
}

Notes *
record_visibility_read_file(const RecordVisibility *visibility)
{
    return notes_read(visibility->whole.blocks, visibility->whole.snapshot->schema, NULL);
}
