#include "teach/teach.h"

#include "base/array.h"
#include "knowledge/record_names.h"
#include "knowledge/stored.h"
#include "store/knowledge/knowledge.h"
#include "teach/change.h"
#include "teach/check.h"

#define MOST_LISTED 20 /* problems in one error */

static Lesson *
lesson_new(void)
{
    Lesson *lesson = g_new(Lesson, 1);
    *lesson = (Lesson){ .refused = g_ptr_array_new_with_free_func(g_free),
                        .kept = g_ptr_array_new_with_free_func(g_free),
                        .warnings = g_ptr_array_new_with_free_func(g_free),
                        .saved = records_new() };
    return lesson;
}

void
lesson_free(Lesson *lesson)
{
    g_ptr_array_unref(lesson->refused);
    g_ptr_array_unref(lesson->kept);
    g_ptr_array_unref(lesson->warnings);
    g_ptr_array_unref(lesson->saved);
    g_free(lesson);
}

gboolean
teach_fail_with_all(const GPtrArray *problems, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(problems->len, MOST_LISTED); i++)
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (const char *)problems->pdata[i]);
    if (problems->len > MOST_LISTED)
        g_string_append_printf(text, "\nand %u more", problems->len - MOST_LISTED);
    return fail_with(error, ERROR_BAD_REQUEST, "%s", text->str);
}

/* Tidy copies, one for each thing. */
static GPtrArray *
prepare(const Shelf *shelf, const GPtrArray *records, Lesson *lesson)
{
    GPtrArray *prepared = records_new();
    g_autoptr(GHashTable) by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const Record, given, records) {
        g_autoptr(Record) record = record_copy(given);
        g_autoptr(GError) failure = NULL;
        if (!record_tidy(record, &failure)) {
            g_autofree char *valid = g_utf8_make_valid(record->subject, -1);
            g_ptr_array_add(
                lesson->refused,
                record_say(&(Record){ record->kind, valid, .place = record->place }, failure->message));
            continue;
        }
        record_spell_names(record, shelf->registry->schema);
        g_autofree char *identity = record_identity(record);
        Record *earlier = g_hash_table_lookup(by_identity, identity);
        if (earlier != NULL) {
            record_merge(earlier, record);
        } else {
            g_hash_table_insert(by_identity, g_steal_pointer(&identity), record);
            g_ptr_array_add(prepared, g_steal_pointer(&record));
        }
    }
    return prepared;
}

static gboolean
write_change(const Shelf *shelf, const Change *change, Lesson *lesson, GError **error)
{
    Store *store = shelf->teacher->services->store;
    Record *after = change->after;
    gboolean is_suggested = change->suggestion != NULL && change->suggestion->state == RECORD_SUGGESTED;
    if (change->suggestion != NULL && !(is_suggested && change->is_same) &&
        !record_write(store, shelf->source, change->suggestion, error))
        return FALSE;
    if (change->is_same)
        return change->suggestion != NULL || json_object_equal(after->imported, change->before->imported) ||
               knowledge_note_import(store, after->id, json_text(after->imported), error);
    if (!is_suggested && !record_write(store, shelf->source, after, error))
        return FALSE;
    g_ptr_array_add(lesson->saved, record_copy(is_suggested ? change->suggestion : after));
    return TRUE;
}

static gboolean
write_changes(const Shelf *shelf, const GPtrArray *changes, gboolean are_used, Lesson *lesson, GError **error)
{
    Store *store = shelf->teacher->services->store;
    g_autoptr(StoreTransaction) transaction = store_begin(store, error);
    if (transaction == NULL)
        return FALSE;
    FOR_EACH (const Change, change, changes) {
        g_autoptr(GError) failure = NULL;
        if (change->problem != NULL || write_change(shelf, change, lesson, &failure))
            continue;
        g_autofree char *title = record_title(change->after);
        if (error_is(failure, ERROR_CONFLICT))
            return fail_with(error, ERROR_CONFLICT, "someone else has just changed %s; nothing was saved",
                             title);
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    gboolean revises = are_used && lesson->saved->len > 0;
    if ((revises && !knowledge_revise(store, shelf->source, error)) || !store_commit(transaction, error))
        return FALSE;
    g_clear_pointer(&transaction, store_transaction_free);
    if (revises)
        source_relearn(shelf->teacher->source);
    return TRUE;
}

static void
count_change(const Change *change, TeachMode mode, Lesson *lesson)
{
    gboolean is_new = mode == TEACH_SUGGEST
                          ? change->suggestion->id == NULL
                          : change->before == NULL || change->before->state != RECORD_ACTIVE;
    if (change->problem != NULL)
        g_ptr_array_add(lesson->refused, record_say(change->after, change->problem));
    else
        ++*(change->is_same ? &lesson->unchanged : is_new ? &lesson->added : &lesson->changed);
    if (change->kept != NULL && change->problem == NULL)
        g_ptr_array_add(lesson->kept, record_say(change->after, change->kept));
}

static gboolean
carry_out(const Shelf *shelf, const GPtrArray *changes, TeachOptions options, Lesson *lesson, GError **error)
{
    if (!changes_check(shelf, changes, lesson->warnings, error))
        return FALSE;
    /* A suggestion stays open if the one that was to save it does not fit. */
    for (guint i = changes->len; i-- > 0;) {
        Change *change = changes->pdata[i];
        if (change->heir != NULL)
            change->problem = g_strdup(change->heir->problem);
    }
    FOR_EACH (const Change, change, changes)
        count_change(change, options.mode, lesson);
    if (lesson->refused->len > 0 && !options.skips_unfit)
        return teach_fail_with_all(lesson->refused, error);
    if (lesson->kept->len > 0 && options.refuses_kept)
        return fail_with(error, ERROR_CONFLICT,
                         "nothing was saved, since it would undo an edit: %s. Set \"overwrite\" to do so",
                         (const char *)lesson->kept->pdata[0]);
    gboolean are_used = options.mode != TEACH_SUGGEST;
    return (!are_used || changes_harm_nothing(shelf, changes, error)) &&
           (options.is_trial || write_changes(shelf, changes, are_used, lesson, error));
}

Lesson *
teach_save(const Teacher *teacher, const GPtrArray *records, TeachOptions options, GError **error)
{
    if (records->len > TEACH_MAX_RECORDS)
        return fail_null(error, ERROR_TOO_LARGE, "a source can have at most %d records, and these are %u",
                         TEACH_MAX_RECORDS, records->len);
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    if (shelf == NULL)
        return NULL;
    g_autoptr(Lesson) lesson = lesson_new();
    g_autoptr(GPtrArray) prepared = prepare(shelf, records, lesson);
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(change_free);
    FOR_EACH (const Record, record, prepared) {
        Change *change = options.mode == TEACH_EDIT     ? change_by_edit(shelf, record, error)
                         : options.mode == TEACH_IMPORT ? change_by_import(shelf, record, options.overwrites)
                                                        : change_by_suggestion(shelf, record);
        if (change == NULL)
            return NULL;
        g_ptr_array_add(changes, change);
    }
    return carry_out(shelf, changes, options, lesson, error) ? g_steal_pointer(&lesson) : NULL;
}

static const Record *
open_suggestion(const Shelf *shelf, const char *id, GError **error)
{
    const Record *record = shelf_get(shelf, id, error);
    if (record != NULL && record->state != RECORD_SUGGESTED)
        return fail_null(error, ERROR_CONFLICT, "that is no open suggestion: it is %s",
                         record_state_names[record->state]);
    return record;
}

Lesson *
teach_accept(const Teacher *teacher, const char *const *ids, TeachOptions options, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    if (shelf == NULL)
        return NULL;
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(change_free);
    g_autoptr(GHashTable) by_identity = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *ids != NULL; ids++) {
        const Record *suggestion = open_suggestion(shelf, *ids, error);
        if (suggestion == NULL)
            return NULL;
        g_autofree char *identity = record_identity(suggestion);
        Change *earlier = g_hash_table_lookup(by_identity, identity);
        Change *change = change_by_accepting(shelf, suggestion, earlier, options.skips_unfit);
        g_ptr_array_add(changes, change);
        if (change->problem != NULL)
            continue;
        if (earlier != NULL) {
            earlier->is_same = TRUE;
            earlier->heir = change;
        }
        g_hash_table_insert(by_identity, g_steal_pointer(&identity), change);
    }
    options.mode = TEACH_EDIT;
    g_autoptr(Lesson) lesson = lesson_new();
    return carry_out(shelf, changes, options, lesson, error) ? g_steal_pointer(&lesson) : NULL;
}

gboolean
teach_dismiss(const Teacher *teacher, const char *const *ids, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    g_autoptr(StoreTransaction) transaction =
        shelf != NULL ? store_begin(teacher->services->store, error) : NULL;
    if (transaction == NULL)
        return FALSE;
    for (; *ids != NULL; ids++) {
        const Record *suggestion = open_suggestion(shelf, *ids, error);
        if (suggestion == NULL)
            return FALSE;
        g_autoptr(Record) dismissed = record_copy(suggestion);
        dismissed->state = RECORD_DISMISSED;
        g_free(dismissed->author);
        dismissed->author = g_strdup(teacher->user.name);
        if (!record_write(teacher->services->store, shelf->source, dismissed, error))
            return FALSE;
    }
    return store_commit(transaction, error);
}

Lesson *
teach_restore(const Teacher *teacher, const char *id, gint64 version, gint64 present, GError **error)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, error);
    g_autoptr(GPtrArray) history =
        shelf != NULL ? record_history(teacher->services->store, shelf->source, id, error) : NULL;
    if (history == NULL)
        return NULL;
    FOR_EACH (Record, old, history) {
        if (old->version != version || !record_is_visible(shelf->visibility, old))
            continue;
        old->version = present;
        g_autoptr(GPtrArray) records = g_ptr_array_new();
        g_ptr_array_add(records, old);
        return teach_save(teacher, records, (TeachOptions){ TEACH_EDIT }, error);
    }
    return fail_null(error, ERROR_NOT_FOUND, "there is no such version of a record in source %s",
                     shelf->source);
}
