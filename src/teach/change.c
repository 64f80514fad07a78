#include "teach/change.h"

#include "base/text.h"
#include "semantic/terms.h"

#define NOT_YOURS "that name is taken by something that you may not see; ask an administrator"

void
change_free(gpointer data)
{
    Change *change = data;
    record_free(change->after);
    g_clear_pointer(&change->suggestion, record_free);
    g_free(change->problem);
    g_free(change->kept);
    g_free(change);
}

char *
record_say(const Record *record, const char *text)
{
    g_autofree char *title = record_title(record);
    return record->place != NULL ? g_strdup_printf("%s: %s: %s", record->place, title, text)
                                 : g_strdup_printf("%s: %s", title, text);
}

static gboolean
is_active(const Record *record)
{
    return record != NULL && record->state == RECORD_ACTIVE;
}

static void
take_fields(Record *record, const Record *other)
{
    g_clear_pointer(&record->fields, json_object_put);
    json_object_deep_copy(other->fields, &record->fields, NULL);
}

/* At first it says what `before` does, if that is active. */
static Change *
begin(const Shelf *shelf, const Record *given, const Record *before)
{
    Change *change = g_new0(Change, 1);
    Record *after = change->after = record_new(given->kind, given->subject, given->origin);
    after->place = g_strdup(given->place);
    after->author = g_strdup(shelf->teacher->user.name);
    gboolean is_hidden = before != NULL && !record_is_visible(shelf->visibility, before);
    if ((is_hidden && is_active(before)) || (!is_active(before) && given->kind == RECORD_TERM &&
                                             record_visibility_hides_term(shelf->visibility, given->subject)))
        change->problem = g_strdup(NOT_YOURS);
    if (before == NULL || is_hidden)
        return change;
    change->before = before;
    after->id = g_strdup(before->id);
    after->version = before->version;
    if (before->imported != NULL)
        json_object_deep_copy(before->imported, &after->imported, NULL);
    if (is_active(before))
        take_fields(after, before);
    return change;
}

static Change *
finish(Change *change)
{
    const Record *before = change->before;
    Record *after = change->after;
    /* Lists that were added to may have grown too long. */
    g_autoptr(GError) error = NULL;
    if (change->problem == NULL && is_active(after) && !record_tidy(after, &error))
        change->problem = g_strdup(error->message);
    change->is_same = before != NULL && before->state == after->state &&
                      g_str_equal(before->subject, after->subject) &&
                      (!is_active(after) || json_object_equal(before->fields, after->fields));
    return change;
}

/* The stored one that is, or was, about the same thing under the same name. */
static const Record *
find_namesake(const Shelf *shelf, const Record *given)
{
    Record like = { given->kind, given->subject };
    const Record *found = shelf_find(shelf, &like);
    g_autofree char *own = record_identity(given);
    g_autofree char *other = found != NULL ? record_identity(found) : NULL;
    return g_strcmp0(own, other) == 0 ? found : NULL;
}

Change *
change_by_edit(const Shelf *shelf, const Record *given, GError **error)
{
    const Record *namesake = find_namesake(shelf, given);
    const Record *before = given->id != NULL ? shelf_get(shelf, given->id, error) : namesake;
    if (given->id != NULL && before == NULL)
        return NULL;
    if (given->id != NULL && (before->kind != given->kind || before->state >= RECORD_SUGGESTED))
        return fail_null(error, ERROR_BAD_REQUEST,
                         "a record cannot change its kind, nor a suggestion be edited");
    g_autofree char *title = record_title(given);
    if (given->id != NULL && before->version != given->version)
        return fail_null(error, ERROR_CONFLICT, "%s was %s by %s while you were editing it", title,
                         is_active(before) ? "changed" : "deleted",
                         before->author != NULL ? before->author : "someone else");
    gboolean is_taken = is_active(namesake) && is_active(given) && (given->id == NULL || namesake != before);
    if (is_taken && record_is_visible(shelf->visibility, namesake))
        return fail_null(error, ERROR_CONFLICT, "there is a record of %s already: change that one", title);

    Change *change = begin(shelf, given, before);
    if (change->problem == NULL && before != namesake &&
        (is_taken ||
         (given->kind == RECORD_TERM && record_visibility_hides_term(shelf->visibility, given->subject))))
        change->problem = g_strdup(NOT_YOURS);
    change->after->state = given->state;
    take_fields(change->after, given);
    return finish(change);
}

static gboolean
has_item(json_object *list, json_object *item)
{
    for (gsize i = 0; i < json_length(list); i++) {
        if (json_object_equal(json_at(list, i), item))
            return TRUE;
    }
    return FALSE;
}

/* Each side's additions and removals both hold. */
static json_object *
merge_names(json_object *base, json_object *present, json_object *newer)
{
    json_object *merged = json_object_new_array();
    for (gsize i = 0; i < json_length(present); i++) {
        json_object *name = json_at(present, i);
        if (newer == NULL || !has_item(base, name) || has_item(newer, name))
            json_object_array_add(merged, json_object_get(name));
    }
    for (gsize i = 0; i < json_length(newer); i++) {
        if (!has_item(base, json_at(newer, i)))
            json_object_array_add(merged, json_object_get(json_at(newer, i)));
    }
    return merged;
}

/*
 * `base` is what this origin said last time: a field that differs from it has been edited since. One origin
 * may describe a table in several files, so only a term or a filter loses the fields that the import lacks.
 */
static void
merge_import(Change *change, const Record *given, json_object *base, gboolean overwrites)
{
    json_object *fields = change->after->fields;
    gboolean is_whole = given->kind == RECORD_DEFAULT_FILTER || record_text(given, "sql") != NULL;
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (const RecordField *field = record_fields(given->kind); field->name != NULL; field++) {
        json_object *newer = json_get(given->fields, field->name);
        json_object *old = json_get(base, field->name);
        json_object *present = json_get(fields, field->name);
        if (newer == NULL && (!is_whole || (old == NULL && given->kind != RECORD_DEFAULT_FILTER)))
            continue;
        g_autoptr(json_object) none = json_object_new_array();
        if (field->shape == SHAPE_NAMES)
            json_set(fields, field->name,
                     merge_names(overwrites ? NULL : old, present, newer != NULL ? newer : none));
        else if (overwrites || json_object_equal(present, old))
            json_set(fields, field->name, json_object_get(newer));
        else if (!json_object_equal(present, newer))
            g_ptr_array_add(kept, (gpointer)field->name);
        json_set(base, field->name, json_object_get(newer));
    }
    if (kept->len == 0 || change->before == NULL)
        return;
    /* Half of one filter and half of another would be neither's meaning. */
    if (given->kind == RECORD_DEFAULT_FILTER)
        take_fields(change->after, change->before);
    g_autofree char *names = text_list(kept, "and");
    change->kept =
        g_strdup_printf("its %s %s as %s left %s", names, kept->len > 1 ? "stay" : "stays",
                        change->before->author != NULL ? change->before->author : "an earlier change",
                        kept->len > 1 ? "them" : "it");
}

Change *
change_by_import(const Shelf *shelf, const Record *given, gboolean overwrites)
{
    Change *change = begin(shelf, given, shelf_find(shelf, &(Record){ given->kind, given->subject }));
    const Record *before = change->before;
    Record *after = change->after;
    gboolean is_known = before != NULL && json_get(before->imported, given->origin) != NULL;
    if (is_known && !is_active(before) && !overwrites) {
        after->state = RECORD_DELETED;
        change->kept = g_strdup("it stays deleted");
        change->is_same = TRUE;
        return change;
    }
    if (is_active(before)) {
        g_free(after->subject);
        after->subject = g_strdup(before->subject);
    }
    g_autofree char *identity = record_identity(given);
    after->imported = after->imported != NULL ? after->imported : json_object_new_object();
    json_set_string(after->imported, "identity", identity);
    json_object *base = is_known && is_active(before) ? json_get(after->imported, given->origin)
                                                      : json_add_object(after->imported, given->origin);
    merge_import(change, given, base, overwrites);
    return finish(change);
}

Change *
change_by_suggestion(const Shelf *shelf, const Record *given)
{
    Change *change = begin(shelf, given, find_namesake(shelf, given));
    record_merge(change->after, given);
    finish(change);
    Record *suggestion = record_new(given->kind, given->subject, given->origin);
    take_fields(suggestion, given);
    suggestion->state = RECORD_SUGGESTED;
    suggestion->evidence = g_strdup(given->evidence);
    suggestion->author = g_strdup(shelf->teacher->user.name);
    const Record *known = shelf_find(shelf, suggestion);
    if (known != NULL) {
        suggestion->id = g_strdup(known->id);
        suggestion->version = known->version;
        change->is_same |= known->state != RECORD_SUGGESTED ||
                           g_strcmp0(known->evidence, given->evidence) == 0 ||
                           !record_is_visible(shelf->visibility, known);
    }
    change->suggestion = suggestion;
    return change;
}

/* Whether `suggestion` says otherwise than `present`, or defines a word that means something already. */
static gboolean
would_replace(const Shelf *shelf, const Record *present, const Record *suggestion)
{
    if (present->kind == RECORD_DEFAULT_FILTER)
        return (json_object_object_length(present->fields) > 0 || is_active(find_namesake(shelf, present))) &&
               !json_object_equal(present->fields, suggestion->fields);
    for (const RecordField *field = record_fields(present->kind); field->name != NULL; field++) {
        json_object *own = json_get(present->fields, field->name);
        json_object *other = json_get(suggestion->fields, field->name);
        if (field->shape != SHAPE_NAMES && field->shape != SHAPE_MEANINGS && own != NULL && other != NULL &&
            !json_object_equal(own, other))
            return TRUE;
    }
    gboolean defines = present->kind == RECORD_TERM && record_text(present, "sql") == NULL &&
                       record_text(suggestion, "sql") != NULL;
    const Term *term = defines ? term_find(shelf->registry, suggestion->subject) : NULL;
    return term != NULL && term->sql != NULL;
}

Change *
change_by_accepting(const Shelf *shelf, const Record *suggestion, const Change *earlier, gboolean only_adds)
{
    Change *change = begin(shelf, suggestion, find_namesake(shelf, suggestion));
    if (earlier != NULL)
        take_fields(change->after, earlier->after);
    if (only_adds && change->problem == NULL && would_replace(shelf, change->after, suggestion))
        change->problem = g_strdup("it would replace what has been taught; accept it by itself to do so");
    record_merge(change->after, suggestion);
    change->after->evidence = g_strdup(suggestion->evidence);
    change->suggestion = record_copy(suggestion);
    change->suggestion->state = RECORD_ACCEPTED;
    g_free(change->suggestion->author);
    change->suggestion->author = g_strdup(shelf->teacher->user.name);
    return finish(change);
}
