/* The pages of uploaded spreadsheets, and their forms. */
#include "store/uploads/uploads.h"
#include "uploads/delete.h"
#include "web/fields.h"
#include "web/page.h"
#include "web/reply.h"
#include "web/uploads/columns.h"
#include "web/uploads/handlers.h"
#include "web/uploads/receive.h"
#include "web/uploads/view.h"

static int
set_problem(json_object *page, const char *key, const GError *problem)
{
    json_set_bool(page, "asks_encoding", error_is(problem, ERROR_ENCODING));
    return page_set_problem(page, key, problem);
}

static gboolean
send_list(Request *request, const GError *problem, GError **error)
{
    g_autoptr(json_object) uploads = uploads_check_enabled(request, error)
                                         ? uploads_list(request->services->store, &request->user, error)
                                         : NULL;
    if (uploads == NULL)
        return FALSE;
    g_autoptr(json_object) page = page_new(request, "uploads", "Files");
    upload_add_form(request, page);
    json_object *limits = json_set(page, "limits", upload_limits_view(request, uploads));
    g_autofree char *used = upload_size_in_words(json_get_int(limits, "used_bytes"));
    json_set_string(limits, "used", used);
    uploads_set_figures(uploads);
    json_object *own = json_add_array(page, "own");
    json_object *shared = json_add_array(page, "shared");
    for (gsize i = 0; i < json_length(uploads); i++) {
        json_object *upload = json_at(uploads, i);
        json_object_array_add(upload_is_owned_by(upload, request->user) ? own : shared,
                              json_object_get(upload));
    }
    return page_send(request, set_problem(page, "file_problem", problem), "uploads", page, error);
}

gboolean
page_uploads(Request *request, GError **error)
{
    return send_list(request, NULL, error);
}

/* `key` says which of the page's forms has the problem. */
static gboolean
send_upload(Request *request, const char *key, const GError *problem, GError **error)
{
    json_object *upload = uploads_check_enabled(request, error)
                              ? upload_get(request->services->store, &request->user, request->argument, error)
                              : NULL;
    if (upload == NULL)
        return FALSE;
    g_autoptr(json_object) page = page_new(request, "uploads", json_get_string(upload, "filename"));
    json_set(page, "upload", upload);
    json_set_bool(page, "is_own", upload_is_owned_by(upload, request->user));
    json_set_bool(page, "was_read", request_query_number(request, "read", 0) > 0);
    upload_add_form(request, page);
    upload_mark_hidden(request, upload);
    columns_add_view(upload);
    g_autoptr(json_object) alone = json_object_new_array();
    json_object_array_add(alone, json_object_get(upload));
    uploads_set_figures(alone);
    return page_send(request, set_problem(page, key, problem), "upload", page, error);
}

gboolean
page_upload(Request *request, GError **error)
{
    return send_upload(request, "problem", NULL, error);
}

/* Takes `problem`, and shows it in the form that was posted, unless the page's script will. */
static gboolean
refuse(Request *request, const char *key, GError *problem, GError **error)
{
    if (request_accepts(request, MEDIA_EVENTS)) {
        g_propagate_error(error, problem);
        return FALSE;
    }
    gboolean is_kept = page_keeps_problem(&problem, error);
    g_autoptr(GError) kept = problem;
    return is_kept && (request->argument != NULL ? send_upload(request, key, kept, error)
                                                 : send_list(request, kept, error));
}

/* Takes `upload`. A new one that was read without any doubt goes straight to its questions. */
static gboolean
go_on(Request *request, json_object *upload)
{
    const char *name = json_get_string(upload, "source");
    g_autofree char *path = request->argument == NULL && !columns_need_a_look(upload)
                                ? g_strdup_printf("/?source=%s", name)
                                : g_strdup_printf("/uploads/%s?read=1", name);
    json_object_put(upload);
    if (!request_accepts(request, MEDIA_EVENTS)) {
        reply_redirect(request, "%s", path);
        return TRUE;
    }
    g_autofree char *prefix = request_prefix(request);
    g_autofree char *url = g_strconcat(prefix, path, NULL);
    g_autoptr(json_object) event = json_object_new_object();
    json_set_string(event, "url", url);
    reply_event(request, "done", json_text(event));
    return TRUE;
}

gboolean
page_upload_take(Request *request, GError **error)
{
    GError *problem = NULL;
    json_object *upload = receive_upload(request, TRUE, &problem);
    return upload != NULL ? go_on(request, upload) : refuse(request, "file_problem", problem, error);
}

static json_object *
correct(Request *request, GError **error)
{
    g_autoptr(UploadChange) change = fields_parse(request, error) ? receive_begin(request, error) : NULL;
    g_autoptr(json_object) corrections =
        change != NULL ? columns_read_form(upload_change_old(change), request->fields, error) : NULL;
    const char *encoding = json_get_string(request->fields, "encoding");
    const UploadChoices choices = { .encoding = g_strcmp0(encoding, "") != 0 ? encoding : NULL,
                                    .corrections = corrections,
                                    .dates = json_get_string(request->fields, "dates"),
                                    .may_wait = TRUE };
    return corrections != NULL ? receive_finish(request, change, choices, error) : NULL;
}

gboolean
page_upload_correct(Request *request, GError **error)
{
    GError *problem = NULL;
    json_object *upload = correct(request, &problem);
    return upload != NULL ? go_on(request, upload) : refuse(request, "problem", problem, error);
}

gboolean
page_upload_share(Request *request, GError **error)
{
    /* A field that was emptied shares it with nobody. */
    g_autoptr(json_object) nobody = json_object_new_array();
    json_object *readers = nobody;
    json_object *groups = nobody;
    const Field fields[] = { { "readers", .names = &readers }, { "groups", .names = &groups }, { NULL } };
    if (!uploads_check_enabled(request, error) || !fields_read(request, fields, error) ||
        !upload_share(request->services->store, request->user, request->argument, readers, groups, error))
        return FALSE;
    reply_redirect(request, "/uploads/%s", request->argument);
    return TRUE;
}

gboolean
page_upload_delete(Request *request, GError **error)
{
    if (!upload_delete(request->services, request->user, request->argument, error))
        return FALSE;
    reply_redirect(request, "/uploads");
    return TRUE;
}
