/* Previewing, accepting and dismissing what has been suggested. */
#include "teach/markdown.h"
#include "web/fields.h"
#include "web/knowledge/form.h"
#include "web/knowledge/handlers.h"
#include "web/knowledge/view.h"
#include "web/page.h"

gboolean
page_suggestion(Request *request, GError **error)
{
    Teacher teacher;
    g_autofree char *id = request_query(request, "id");
    g_autoptr(Shelf) shelf = request_teacher(request, &teacher, error) ? shelf_open(&teacher, error) : NULL;
    const Record *suggestion = shelf != NULL ? shelf_get(shelf, id != NULL ? id : "", error) : NULL;
    if (suggestion == NULL)
        return FALSE;
    if (suggestion->state < RECORD_SUGGESTED)
        return fail_with(error, ERROR_NOT_FOUND, "that is a record, and no suggestion");
    g_autoptr(json_object) page =
        knowledge_page_new(request, suggestion->kind == RECORD_SOURCE ? shelf->source : suggestion->subject);
    record_view(json_add_object(page, "suggestion"), shelf, suggestion);

    g_autoptr(Record) accepted = shelf_as_accepted(shelf, suggestion);
    if (accepted->id != NULL)
        record_view(json_add_object(page, "stored"), shelf, shelf_get(shelf, accepted->id, NULL));
    g_autoptr(GPtrArray) filed = shelf_file_records(shelf);
    if (record_in_file(filed, accepted) != NULL)
        record_view(json_add_object(page, "filed"), shelf, record_in_file(filed, accepted));
    json_object *fields = json_add_array(page, "fields");
    for (const RecordField *field = record_fields(accepted->kind); field->name != NULL; field++) {
        g_autofree char *text = form_field_text(accepted, field, "\n");
        json_object *view = json_push_object(fields);
        json_set_string(view, "name", field->name);
        json_set_string(view, "text", text);
    }
    return record_preview(page, shelf, accepted, error) && page_send(request, 200, "suggestion", page, error);
}

gboolean
page_suggestions_decide(Request *request, GError **error)
{
    const char *accepted = NULL;
    const char *dismissed = NULL;
    const Field fields[] = { { "accept", .text = &accepted }, { "dismiss", .text = &dismissed }, { NULL } };
    Teacher teacher;
    if (!request_teacher(request, &teacher, error) || !fields_read(request, fields, error))
        return FALSE;
    if ((accepted == NULL) == (dismissed == NULL))
        return fail_with(error, ERROR_BAD_REQUEST,
                         "give either \"accept\" or \"dismiss\", with the ids of suggestions");
    g_auto(GStrv) ids = g_strsplit(accepted != NULL ? accepted : dismissed, " ", -1);
    /* Of several, those that do not fit stay in the list, where each one's preview says why. */
    TeachOptions options = { .skips_unfit = g_strv_length(ids) > 1 };
    g_autoptr(Lesson) lesson =
        accepted != NULL ? teach_accept(&teacher, (const char *const *)ids, options, error) : NULL;
    if (accepted != NULL ? lesson == NULL : !teach_dismiss(&teacher, (const char *const *)ids, error))
        return FALSE;
    knowledge_redirect(request, "?tab=suggested");
    return TRUE;
}
