/* The API's routes for uploaded spreadsheets. */
#include "store/uploads/uploads.h"
#include "uploads/delete.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/uploads/handlers.h"
#include "web/uploads/receive.h"
#include "web/uploads/view.h"

/* Turns an upload of the store into one of the API, and returns it. */
static json_object *
publish(json_object *upload)
{
    json_object *choices = json_get(upload, "choices");
    json_object *report = json_get(upload, "report");
    if (report != NULL) {
        json_set(upload, "encoding", json_object_get(json_get(choices, "encoding")));
        json_set(upload, "corrections", json_object_get(json_get(choices, "corrections")));
        json_set(upload, "tables", json_object_get(json_get(report, "tables")));
        json_set(upload, "notes", json_object_get(json_get(report, "notes")));
    }
    static const char *const inner[] = { "file", "version", "choices", "report" };
    for (gsize i = 0; upload != NULL && i < G_N_ELEMENTS(inner); i++)
        json_object_object_del(upload, inner[i]);
    return upload;
}

/* Takes `upload`. If that is NULL, it adds to `*error` what a program can do about it. */
static gboolean
send_changed(Request *request, int status, json_object *upload, GError **error)
{
    g_autoptr(json_object) shown = publish(upload_mark_hidden(request, upload));
    const char *advice = error_is(*error, ERROR_DAY_OR_MONTH) ? "dates=day-first or dates=month-first"
                         : error_is(*error, ERROR_ENCODING)   ? "its encoding, such as encoding=windows-1252"
                                                              : NULL;
    if (advice != NULL) {
        g_autoptr(GError) failure = g_steal_pointer(error);
        return fail_with(error, failure->code, "%s. Send it again with %s", failure->message, advice);
    }
    if (shown != NULL && request_accepts(request, MEDIA_EVENTS))
        reply_event(request, "upload", json_text(shown));
    else if (shown != NULL)
        reply_json(request, status, shown);
    return shown != NULL;
}

gboolean
api_uploads(Request *request, GError **error)
{
    g_autoptr(json_object) reply = json_object_new_object();
    if (!uploads_check_enabled(request, error) ||
        json_set(reply, "uploads", uploads_list(request->services->store, &request->user, error)) == NULL)
        return FALSE;
    json_object *uploads = json_get(reply, "uploads");
    json_set(reply, "limits", upload_limits_view(request, uploads));
    for (gsize i = 0; i < json_length(uploads); i++)
        publish(json_at(uploads, i));
    reply_json(request, 200, reply);
    return TRUE;
}

gboolean
api_upload(Request *request, GError **error)
{
    if (!uploads_check_enabled(request, error))
        return FALSE;
    json_object *upload = upload_get(request->services->store, &request->user, request->argument, error);
    return reply_result(request, 200, publish(upload_mark_hidden(request, upload)));
}

gboolean
api_upload_add(Request *request, GError **error)
{
    return send_changed(request, 201, receive_upload(request, FALSE, error), error);
}

gboolean
api_upload_replace(Request *request, GError **error)
{
    return send_changed(request, 200, receive_upload(request, FALSE, error), error);
}

static gboolean
read_again(Request *request, UploadChoices choices, GError **error)
{
    if (choices.corrections == NULL && choices.encoding == NULL && choices.dates == NULL)
        return TRUE;
    g_autoptr(UploadChange) change = receive_begin(request, error);
    g_autoptr(json_object) upload = change != NULL ? receive_finish(request, change, choices, error) : NULL;
    return upload != NULL;
}

gboolean
api_upload_change(Request *request, GError **error)
{
    if (!uploads_check_enabled(request, error) || !fields_parse(request, error))
        return FALSE;
    /* No Field takes a list of objects. */
    g_autoptr(json_object) corrections = json_object_get(json_get(request->fields, "corrections"));
    json_object_object_del(request->fields, "corrections");
    UploadChoices choices = { .corrections = corrections };
    json_object *readers = NULL;
    json_object *groups = NULL;
    const Field fields[] = {
        { "encoding", .text = &choices.encoding },
        { "dates", .text = &choices.dates },
        { "readers", .names = &readers },
        { "groups", .names = &groups },
        { NULL },
    };
    Store *store = request->services->store;
    gboolean is_done = fields_read_object(request->fields, fields, error) &&
                       read_again(request, choices, error) &&
                       upload_share(store, request->user, request->argument, readers, groups, error);
    return send_changed(request, 200,
                        is_done ? upload_get(store, &request->user, request->argument, error) : NULL, error);
}

gboolean
api_upload_delete(Request *request, GError **error)
{
    if (!upload_delete(request->services, request->user, request->argument, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}

/* An administrator sees no one else's files, but can clear those of someone who has left. */
gboolean
api_uploads_delete(Request *request, GError **error)
{
    g_autofree char *owner = request_query(request, "user");
    if (owner == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "say whose files to delete, as in ?user=ana");
    if (!uploads_delete_all(request->services, owner, error))
        return FALSE;
    reply_no_content(request);
    return TRUE;
}
