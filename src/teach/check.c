#include "teach/check.h"

#include "base/array.h"
#include "teach/change.h"

gboolean
shelf_try(const Shelf *shelf, const GPtrArray *changed, TrialSight sight, RecordTrial *trial, GError **error)
{
    g_autoptr(GHashTable) replaced = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    FOR_EACH (const Record, record, changed) {
        if (record->id != NULL)
            g_hash_table_add(replaced, record->id);
    }
    FOR_EACH (Record, record, shelf->records) {
        if (record->state == RECORD_ACTIVE && !g_hash_table_contains(replaced, record->id))
            g_ptr_array_add(records, record);
    }
    guint kept = records->len;
    FOR_EACH (Record, record, changed) {
        if (record->state == RECORD_ACTIVE)
            g_ptr_array_add(records, record);
    }
    if (records->len > TEACH_MAX_RECORDS && records->len > kept)
        return fail_with(error, ERROR_TOO_LARGE, "a source can have at most %d records", TEACH_MAX_RECORDS);
    const Teacher *teacher = shelf->teacher;
    return source_try_records(teacher->source, records, records->len - kept, sight, teacher->deadline, trial,
                              error);
}

gboolean
shelf_try_present(const Shelf *shelf, RecordTrial *trial, GError **error)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    return shelf_try(shelf, none, record_visibility_is_full(shelf->visibility) ? TRIAL_WHOLE : TRIAL_AS_SEEN,
                     trial, error);
}

static gboolean
is_pending(const Change *change)
{
    return change->problem == NULL && !change->is_same;
}

static GPtrArray *
pending_records(const GPtrArray *changes)
{
    GPtrArray *records = g_ptr_array_new();
    FOR_EACH (const Change, change, changes) {
        if (is_pending(change))
            g_ptr_array_add(records, change->after);
    }
    return records;
}

/*
 * What fits the teacher's part of the source may still not fit the whole, where a bare name has more to mean.
 */
static gboolean
check_in_whole(const Shelf *shelf, const GPtrArray *changes, GError **error)
{
    g_autoptr(GPtrArray) records = pending_records(changes);
    g_auto(RecordTrial) trial = { 0 };
    if (!shelf_try(shelf, records, TRIAL_WHOLE, &trial, error))
        return FALSE;
    FOR_EACH (Change, change, changes) {
        const char *problem = g_hash_table_lookup(trial.problems, change->after);
        if (problem != NULL)
            change->problem =
                g_strdup(record_visibility_is_full(shelf->visibility)
                             ? problem
                             : "it is not clear enough for everyone: write each column as TABLE.COLUMN");
    }
    return TRUE;
}

static gboolean
check_as_seen(const Shelf *shelf, const GPtrArray *changes, GPtrArray *warnings, GError **error)
{
    g_autoptr(GPtrArray) records = pending_records(changes);
    g_auto(RecordTrial) trial = { 0 };
    if (!shelf_try(shelf, records, TRIAL_AS_SEEN, &trial, error))
        return FALSE;
    FOR_EACH (Change, change, changes) {
        g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
        if (is_pending(change) && change->after->state == RECORD_ACTIVE &&
            !record_check(shelf->teacher, &trial, change->after, &change->problem, own, error))
            return FALSE;
        for (guint i = 0; change->problem == NULL && i < own->len; i++)
            g_ptr_array_add(warnings, record_say(change->after, own->pdata[i]));
    }
    return TRUE;
}

static guint
count_pending(const GPtrArray *changes)
{
    g_autoptr(GPtrArray) records = pending_records(changes);
    return records->len;
}

gboolean
changes_check(const Shelf *shelf, const GPtrArray *changes, GPtrArray *warnings, GError **error)
{
    /* An administrator is told that a name is hidden. Others hear first that there is no such name. */
    gboolean is_full = record_visibility_is_full(shelf->visibility);
    for (guint before = 0; count_pending(changes) > 0 && count_pending(changes) != before;) {
        before = count_pending(changes);
        g_ptr_array_set_size(warnings, 0);
        if ((is_full && !check_in_whole(shelf, changes, error)) ||
            !check_as_seen(shelf, changes, warnings, error) ||
            (!is_full && !check_in_whole(shelf, changes, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean
fail_for_harm(const Shelf *shelf, const Record *record, const char *problem, GError **error)
{
    gboolean is_full = record_visibility_is_full(shelf->visibility);
    if (!is_full && (record == NULL || !record_is_visible(shelf->visibility, record)))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "this would break other knowledge of the source; ask an administrator");
    g_autofree char *title = record != NULL ? record_title(record) : g_strdup("the source's schema_file");
    return fail_with(error, ERROR_BAD_REQUEST, "this would break %s%s%s", title, is_full ? ": " : "",
                     is_full ? problem : "");
}

gboolean
changes_harm_nothing(const Shelf *shelf, const GPtrArray *changes, GError **error)
{
    g_autoptr(GPtrArray) records = pending_records(changes);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_auto(RecordTrial) after = { 0 };
    g_auto(RecordTrial) before = { 0 };
    if (records->len > 0 && !shelf_try(shelf, records, TRIAL_WHOLE, &after, error))
        return FALSE;
    if (records->len == 0 || g_hash_table_size(after.problems) + g_hash_table_size(after.file_problems) == 0)
        return TRUE;
    if (!shelf_try(shelf, none, TRIAL_WHOLE, &before, error))
        return FALSE;
    FOR_EACH (const Record, record, shelf->records) {
        const char *problem = g_hash_table_lookup(after.problems, record);
        if (problem != NULL && !g_hash_table_contains(before.problems, record))
            return fail_for_harm(shelf, record, problem, error);
    }
    GHashTableIter problems;
    g_hash_table_iter_init(&problems, after.file_problems);
    for (gpointer line, problem; g_hash_table_iter_next(&problems, &line, &problem);) {
        if (!g_hash_table_contains(before.file_problems, line))
            return fail_for_harm(shelf, NULL, problem, error);
    }
    return TRUE;
}
