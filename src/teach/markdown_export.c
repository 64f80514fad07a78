/* Writes a source's records and its schema_file as one app-schema.md. */
#include "base/array.h"
#include "catalog/dated_sql.h"
#include "knowledge/export.h"
#include "knowledge/phrases.h"
#include "knowledge/record_names.h"
#include "store/teaching/regression_table.h"
#include "teach/check.h"
#include "teach/markdown.h"

/* As catalog/taught/ does it in a registry. */
static void
overrule(Record *filed, const Record *stored)
{
    g_autofree char *description = g_strdup(record_text(filed, "description"));
    phrases_join(&description, record_text(stored, "description"));
    g_autoptr(GPtrArray) codes = record_stored_values(stored);
    for (guint i = 0; json_get(filed->fields, "meanings") != NULL && i < codes->len; i++)
        json_object_object_del(json_get(filed->fields, "meanings"), codes->pdata[i]);
    record_merge(filed, stored);
    if (filed->kind != RECORD_TERM)
        record_set_text(filed, "description", description);
}

/* Takes from the file's records the labels, times and reversed paths that a stored record has replaced. */
static void
displace(const Shelf *shelf, GHashTable *filed, const Record *stored)
{
    static const char *const roles[] = { "label", "timestamp" };
    g_auto(GStrv) ends = stored->kind == RECORD_JOIN_PATH ? g_strsplit(stored->subject, PATH_ARROW, 2) : NULL;
    if (ends != NULL && ends[1] != NULL) {
        g_autofree char *back = g_strconcat(ends[1], PATH_ARROW, ends[0], NULL);
        g_autofree char *identity = record_identity(&(Record){ RECORD_JOIN_PATH, back });
        Record *path = g_hash_table_lookup(filed, identity);
        if (path != NULL)
            json_object_object_del(path->fields, "via");
    }
    const Column *column = stored->kind == RECORD_COLUMN
                               ? record_find_column(shelf->registry->schema, stored->subject, NULL, 0)
                               : NULL;
    for (guint i = 0; column != NULL && i < column->table->columns->len; i++) {
        g_autofree char *name = column_full_name(column->table->columns->pdata[i]);
        g_autofree char *identity = record_identity(&(Record){ RECORD_COLUMN, name });
        Record *other = g_hash_table_lookup(filed, identity);
        for (gsize k = 0; other != NULL && k < G_N_ELEMENTS(roles); k++) {
            if (json_get_bool(stored->fields, roles[k]))
                json_object_object_del(other->fields, roles[k]);
        }
    }
}

/* Where a part of a primary key is hidden, the rest would be read back as the whole of it. */
static void
drop_partial_key(const Shelf *shelf, Record *record)
{
    const Column *column = json_get_bool(record->fields, "primary_key")
                               ? record_find_column(shelf->registry->schema, record->subject, NULL, 0)
                               : NULL;
    if (column != NULL && column->table->primary_key->len == 0)
        json_object_object_del(record->fields, "primary_key");
}

static GPtrArray *
merged_records(const Shelf *shelf)
{
    GPtrArray *records = shelf_file_records(shelf);
    g_autoptr(GHashTable) filed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Record, record, records)
        g_hash_table_insert(filed, record_identity(record), record);
    g_autoptr(GPtrArray) active = shelf_list(shelf, RECORD_ACTIVE);
    FOR_EACH (const Record, stored, active)
        displace(shelf, filed, stored);
    FOR_EACH (const Record, stored, active) {
        g_autofree char *identity = record_identity(stored);
        Record *record = g_hash_table_lookup(filed, identity);
        if (record == NULL)
            g_ptr_array_add(records, record = record_new(stored->kind, stored->subject, stored->origin));
        overrule(record, stored);
        record->id = g_strdup(stored->id);
    }
    for (guint i = records->len; i-- > 0;) {
        drop_partial_key(shelf, records->pdata[i]);
        if (!record_tidy(records->pdata[i], NULL))
            g_ptr_array_remove_index(records, i);
    }
    return records;
}

/* An example that was approved from feedback takes the place of any other for its question. */
static gboolean
add_approved(const Shelf *shelf, GPtrArray *records, GString *comments, GError **error)
{
    g_autoptr(StoreRows) rows = regression_approved(shelf->teacher->services->store, shelf->source, error);
    while (rows != NULL && store_next(rows)) {
        g_autoptr(Record) example = record_new(RECORD_EXAMPLE, store_text(rows, 0), "fix");
        record_set_text(example, "sql", store_text(rows, 1));
        if (!record_is_visible(shelf->visibility, example))
            continue;
        DatedSql dated = { shelf->registry->schema->dialect, store_text(rows, 1), example->subject };
        if (!record_tidy(example, NULL) || dated_sql_goes_stale(&dated)) {
            export_comment(comments, example, "it is too long for a file, or its dates would go stale there");
            continue;
        }
        g_autofree char *identity = record_identity(example);
        for (guint i = records->len; i-- > 0;) {
            const Record *other = records->pdata[i];
            g_autofree char *own = other->kind == RECORD_EXAMPLE ? record_identity(other) : NULL;
            if (g_strcmp0(own, identity) == 0)
                g_ptr_array_remove_index(records, i);
        }
        g_ptr_array_add(records, g_steal_pointer(&example));
    }
    return rows != NULL;
}

char *
teach_export(const Teacher *teacher, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    if (shelf == NULL)
        return NULL;
    gboolean is_full = record_visibility_is_full(shelf->visibility);
    g_autoptr(Notes) notes = record_visibility_read_file(shelf->visibility);
    if (is_full && notes->missed->len > 0)
        return fail_null(error, ERROR_CONFLICT,
                         "line %u of the schema_file hides something that the database does not have, and "
                         "would be lost: mend it first",
                         ((const MissedHiding *)notes->missed->pdata[0])->line);
    g_autoptr(GPtrArray) records = merged_records(shelf);
    g_autoptr(GString) comments = g_string_new(
        is_full
            ? ""
            : "\n<!-- This lacks what is hidden, and hides nothing. Do not make it the schema_file. -->\n");
    g_auto(RecordTrial) trial = { 0 };
    if (!add_approved(shelf, records, comments, error) ||
        !shelf_try(shelf, records, is_full ? TRIAL_WHOLE : TRIAL_AS_SEEN, &trial, error))
        return NULL;

    /* What no longer fits is kept as a comment, or it would keep the rest from being imported. */
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    FOR_EACH (Record, record, records) {
        g_autofree char *problem = NULL;
        if (!record_check(teacher, &trial, record, &problem, NULL, error))
            return NULL;
        if (problem != NULL)
            export_comment(comments, record, problem);
        else
            g_ptr_array_add(fitting, record);
    }
    const Schema *schema = record_visibility_schema(shelf->visibility);
    GString *out = g_string_new(NULL);
    export_records(out, fitting, schema);
    if (is_full)
        export_hidden(out, notes->hidden, schema);
    g_string_append(out,
                    out->len + comments->len > 0 ? comments->str : "<!-- Nothing has been taught yet. -->\n");
    return g_strchug(g_string_free(out, FALSE));
}
