/* The form for one record, with its preview and its history. */
#include "base/array.h"
#include "base/text.h"
#include "knowledge/record_names.h"
#include "knowledge/stored.h"
#include "pipeline/saved.h"
#include "teach/from_answer.h"
#include "teach/markdown.h"
#include "web/answer/earlier.h"
#include "web/fields.h"
#include "web/inbox/handlers.h"
#include "web/knowledge/form.h"
#include "web/knowledge/handlers.h"
#include "web/knowledge/view.h"
#include "web/page.h"

#define VERSIONS_SHOWN 50

typedef struct {
    Request *request;
    Teacher teacher;
    Shelf *shelf;
    const Record *stored; /* or NULL */
    Record *typed;        /* what the form holds */
    GError *problem;      /* to be shown beside it */
} RecordEdit;

static void
editing_clear(RecordEdit *editing)
{
    g_clear_pointer(&editing->typed, record_free);
    g_clear_pointer(&editing->shelf, shelf_free);
    g_clear_error(&editing->problem);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordEdit, editing_clear)

static void
start_from(RecordEdit *editing, const Record *stored)
{
    editing->stored = stored;
    g_clear_pointer(&editing->typed, record_free);
    Record *typed = editing->typed = record_new(stored->kind, stored->subject, "typed");
    record_merge(typed, stored);
    typed->id = g_strdup(stored->id);
    typed->version = stored->version;
}

/* `values` names a stored record by its `id`, or else the `kind` of a new one. */
static gboolean
begin_editing(RecordEdit *editing, json_object *values, GError **error)
{
    if (!request_teacher(editing->request, &editing->teacher, error))
        return FALSE;
    editing->shelf = shelf_open(&editing->teacher, error);
    const char *id = json_get_string(values, "id");
    const Record *stored = editing->shelf != NULL && id != NULL ? shelf_get(editing->shelf, id, error) : NULL;
    if (editing->shelf == NULL || (id != NULL && stored == NULL))
        return FALSE;
    if (stored != NULL && stored->state >= RECORD_SUGGESTED)
        return fail_with(error, ERROR_NOT_FOUND, "that is a suggestion, and no record yet");
    const char *name = json_get_string(values, "kind");
    int kind = name != NULL ? text_choice(name, record_kind_names) : RECORD_TERM;
    if (kind < 0)
        return fail_with(
            error, ERROR_BAD_REQUEST,
            "\"kind\" must be term, table, column, key, join_path, default_filter, code, example or source");
    if (stored != NULL)
        start_from(editing, stored);
    else
        editing->typed = record_new(kind, "", "typed");
    return TRUE;
}

/* What was previewed is what may be saved. */
static char *
fingerprint(const Record *record)
{
    g_autoptr(json_object) object = record_to_json(record);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, json_text(object), -1);
}

static Lesson *
save(const RecordEdit *editing, gboolean is_trial, GError **error)
{
    g_autoptr(GPtrArray) records = g_ptr_array_new();
    g_ptr_array_add(records, editing->typed);
    return teach_save(&editing->teacher, records, (TeachOptions){ TEACH_EDIT, .is_trial = is_trial }, error);
}

static gboolean
add_history(json_object *page, const RecordEdit *editing, GError **error)
{
    const Shelf *shelf = editing->shelf;
    g_autoptr(GPtrArray) history =
        record_history(editing->teacher.services->store, shelf->source, editing->stored->id, error);
    json_object *views = json_add_array(page, "history");
    for (guint i = 0; history != NULL && i < MIN(history->len, VERSIONS_SHOWN); i++) {
        if (record_is_visible(shelf->visibility, history->pdata[i]))
            record_view(json_push_object(views), shelf, history->pdata[i]);
    }
    record_view(json_add_object(page, "stored"), shelf, editing->stored);
    return history != NULL;
}

/* `posted` is what was typed, if the record cannot hold all of it; or NULL. */
static gboolean
show(RecordEdit *editing, gboolean previews, json_object *posted, GError **error)
{
    Record *typed = editing->typed;
    const Shelf *shelf = editing->shelf;
    if (!page_keeps_problem(&editing->problem, error))
        return FALSE;
    gboolean is_tidy = record_tidy(typed, NULL);
    record_spell_names(typed, shelf->registry->schema);
    g_autofree char *title =
        editing->stored == NULL
            ? g_strconcat("New ", record_kind_in_words(typed->kind), NULL)
            : g_strdup(typed->kind == RECORD_SOURCE ? shelf->source : editing->stored->subject);
    g_autoptr(json_object) page = knowledge_page_new(editing->request, title);
    json_object *form = json_add_object(page, "entry");
    form_write(form, typed, shelf->registry->schema);
    if (json_get_string(posted, "meanings") != NULL)
        json_set_string(form, "meanings", json_get_string(posted, "meanings"));
    g_autoptr(GPtrArray) filed = shelf_file_records(shelf);
    if (record_in_file(filed, typed) != NULL)
        record_view(json_add_object(page, "filed"), shelf, record_in_file(filed, typed));
    if ((editing->stored != NULL && !add_history(page, editing, error)) ||
        (previews && is_tidy && !record_preview(page, shelf, typed, error)))
        return FALSE;
    g_autofree char *previewed = json_get(page, "previews") != NULL ? fingerprint(typed) : NULL;
    json_set_string(page, "previewed", previewed);
    g_autofree char *done = request_query(editing->request, "done");
    json_set_bool(page, "is_done", done != NULL);
    json_set_bool(page, "has_suggested", g_strcmp0(done, "suggested") == 0);
    if (done != NULL && editing->stored != NULL)
        inbox_add_asked(page, &editing->teacher, editing->stored);
    json_set_bool(page, "is_posted", g_str_equal(editing->request->method, "POST"));
    json_set_bool(page, "is_conflict", error_is(editing->problem, ERROR_CONFLICT));
    int status = page_set_problem(page, "problem", editing->problem);
    return page_send(editing->request, g_str_equal(editing->request->method, "POST") ? status : 200, "record",
                     page, error);
}

static json_object *
query_values(const Request *request)
{
    static const char *const names[] = { "id", "kind", "subject", "from", "to", "answer", "as", NULL };
    json_object *values = json_object_new_object();
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (const char *const *name = names; *name != NULL; name++)
        g_ptr_array_add(wanted, (gpointer)*name);
    for (RecordKind kind = 0; kind < RECORD_KINDS; kind++) {
        for (const RecordField *field = record_fields(kind); field->name != NULL; field++)
            g_ptr_array_add(wanted, (gpointer)field->name);
    }
    FOR_EACH (const char, name, wanted) {
        g_autofree char *value = request_query(request, name);
        json_set_string(values, name, value);
    }
    return values;
}

static gboolean
take_answer(RecordEdit *editing, const char *id, gboolean is_filter, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find_to_save(editing->request, id, "a term", error);
    if (answer == NULL)
        return FALSE;
    if (g_strcmp0(answer->source, editing->shelf->source) != 0)
        return fail_with(error, ERROR_BAD_REQUEST, "that answer is from another source");
    g_autoptr(QueryContext) context = query_context_new(
        editing->shelf->registry, server_clock(&editing->teacher.services->settings->server));
    const Query *query =
        saved_meaning_is_query(answer->meaning) ? saved_query(context, answer->meaning, NULL) : NULL;
    if (query == NULL && answer->meaning != NULL && !saved_meaning_is_query(answer->meaning))
        g_set_error(
            &editing->problem, ROWSAY_ERROR, ERROR_BAD_REQUEST,
            "that answer's dates were worked out from the day it was asked: take them out of the SQL");
    Record *term = term_from_answer(context, query, answer->sql, is_filter,
                                    editing->problem == NULL ? &editing->problem : NULL);
    if (term != NULL) {
        record_free(editing->typed);
        editing->typed = term;
    }
    return TRUE;
}

/* The active record, which the teacher may read, that a new one would be a second of; or NULL. */
static const Record *
find_twin(const RecordEdit *editing)
{
    g_autoptr(Record) like = record_new(editing->typed->kind, editing->typed->subject, NULL);
    record_spell_names(like, editing->shelf->registry->schema);
    const Record *twin = editing->stored == NULL ? shelf_find(editing->shelf, like) : NULL;
    return twin != NULL && twin->state == RECORD_ACTIVE ? shelf_get(editing->shelf, twin->id, NULL) : NULL;
}

gboolean
page_record(Request *request, GError **error)
{
    g_auto(RecordEdit) editing = { request };
    g_autoptr(json_object) values = query_values(request);
    const char *answer = json_get_string(values, "answer");
    if (!begin_editing(&editing, values, error) ||
        (answer != NULL && editing.stored == NULL &&
         !take_answer(&editing, answer, g_strcmp0(json_get_string(values, "as"), "filter") == 0, error)))
        return FALSE;
    if (editing.problem == NULL && form_read(editing.typed, values, FALSE, &editing.problem) &&
        find_twin(&editing) != NULL) {
        g_autoptr(Record) asked = record_copy(editing.typed);
        start_from(&editing, find_twin(&editing));
        if (json_object_object_length(asked->fields) > 0)
            record_merge(editing.typed, asked);
    }
    return show(&editing, TRUE, editing.problem != NULL ? values : NULL, error);
}

static gboolean
finish(RecordEdit *editing, const Lesson *lesson)
{
    const char *id =
        lesson->saved->len > 0 ? ((const Record *)lesson->saved->pdata[0])->id : editing->typed->id;
    const Record *saved = lesson->saved->len > 0 ? lesson->saved->pdata[0] : NULL;
    gboolean suggests =
        saved != NULL && saved->kind == RECORD_EXAMPLE && saved->state == RECORD_ACTIVE &&
        fixes_propose(&editing->teacher,
                      &(SolvedQuestion){ saved->subject, record_text(saved, "sql"), store_now() });
    g_autofree char *rest = g_strdup_printf("/record?id=%s&done=%s", id, suggests ? "suggested" : "1");
    knowledge_redirect(editing->request, rest);
    return TRUE;
}

static gint64
posted_number(const Request *request, const char *name)
{
    const char *text = json_get_string(request->fields, name);
    return text != NULL ? g_ascii_strtoll(text, NULL, 10) : 0;
}

/* Someone else's version is shown beside the form, and the next preview starts from it. */
static gboolean
show_conflict(RecordEdit *editing, GError **error)
{
    const Record *theirs = editing->stored != NULL ? editing->stored : find_twin(editing);
    if (theirs != NULL && error_is(editing->problem, ERROR_CONFLICT)) {
        editing->stored = theirs;
        g_free(editing->typed->id);
        editing->typed->id = g_strdup(theirs->id);
        editing->typed->version = theirs->version;
    }
    return show(editing, FALSE, NULL, error);
}

static gboolean
undo_or_delete(RecordEdit *editing, gboolean deletes, GError **error)
{
    if (editing->stored == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "\"id\" is needed, to say which record");
    editing->typed->state = deletes ? RECORD_DELETED : RECORD_ACTIVE;
    g_autoptr(Lesson) lesson = deletes ? save(editing, FALSE, &editing->problem)
                                       : teach_restore(&editing->teacher, editing->stored->id,
                                                       posted_number(editing->request, "restore"),
                                                       editing->typed->version, &editing->problem);
    editing->typed->state = RECORD_ACTIVE;
    return lesson != NULL ? finish(editing, lesson) : show_conflict(editing, error);
}

gboolean
page_record_change(Request *request, GError **error)
{
    g_auto(RecordEdit) editing = { request };
    if (!fields_parse(request, error) || !begin_editing(&editing, request->fields, error))
        return FALSE;
    editing.typed->version = posted_number(request, "version");
    const char *action = json_get_string(request->fields, "action");
    if (g_strcmp0(action, "delete") == 0 || json_get(request->fields, "restore") != NULL)
        return undo_or_delete(&editing, g_strcmp0(action, "delete") == 0, error);
    if (!form_read(editing.typed, request->fields, TRUE, &editing.problem))
        return show(&editing, FALSE, request->fields, error);

    if (record_tidy(editing.typed, NULL))
        record_spell_names(editing.typed, editing.shelf->registry->schema);
    /* The form then offers the ways between its two tables. */
    if (editing.typed->kind == RECORD_JOIN_PATH && json_get(editing.typed->fields, "via") == NULL)
        return show(&editing, FALSE, NULL, error);
    g_autofree char *present = fingerprint(editing.typed);
    gboolean saves = g_strcmp0(action, "save") == 0 &&
                     g_strcmp0(json_get_string(request->fields, "previewed"), present) == 0;
    g_autoptr(Lesson) lesson = save(&editing, !saves, &editing.problem);
    if (lesson == NULL)
        return show_conflict(&editing, error);
    return saves ? finish(&editing, lesson) : show(&editing, TRUE, NULL, error);
}
