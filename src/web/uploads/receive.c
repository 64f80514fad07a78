#include "web/uploads/receive.h"

#include "web/multipart.h"
#include "web/reply.h"

#define READ_BYTES ((gsize)64 << 10)
#define FIELD_BYTES 64
#define PROGRESS_PAUSE (100 * G_TIME_SPAN_MILLISECOND)

gboolean
uploads_check_enabled(const Request *request, GError **error)
{
    return request->services->settings->uploads.enabled ||
           fail_with(error, ERROR_NOT_FOUND, "uploads are switched off here");
}

UploadChange *
receive_begin(const Request *request, GError **error)
{
    return uploads_check_enabled(request, error)
               ? upload_change_begin(request->services, request->user, request->argument, request->deadline,
                                     error)
               : NULL;
}

typedef struct {
    Request *request;
    gint64 due;
} ProgressStream;

static void
tell_progress(gpointer data, const char *step, gsize done, gsize total)
{
    ProgressStream *stream = data;
    gint64 now = g_get_monotonic_time();
    if (total > 0 && now < stream->due)
        return;
    stream->due = now + PROGRESS_PAUSE;
    g_autoptr(json_object) event = json_object_new_object();
    json_set_string(event, "step", step);
    json_set_int(event, "done", (gint64)done);
    json_set_int(event, "total", (gint64)total);
    reply_event(stream->request, "progress", json_text(event));
}

json_object *
receive_finish(Request *request, UploadChange *change, UploadChoices choices, GError **error)
{
    ProgressStream stream = { request };
    const Progress progress = { tell_progress, &stream };
    if (request_accepts(request, MEDIA_EVENTS)) {
        choices.progress = &progress;
        reply_start_heartbeat(request);
    }
    return upload_change_finish(change, &choices, error);
}

typedef struct {
    const Transport *transport;
    UploadChange *change;
    const char *file_name; /* from the query, or NULL */
    GString *encoding;
    GString *dates;
    GString *field; /* whichever of those is being read; NULL for the file */
} Receiving;

static gboolean
receive_plain(const Request *request, const Receiving *receiving, GError **error)
{
    guint64 declared = g_ascii_strtoull(request_variable(request, "CONTENT_LENGTH"), NULL, 10);
    if (!upload_change_open(receiving->change, receiving->file_name, declared, error))
        return FALSE;
    g_autofree char *bytes = g_malloc(READ_BYTES);
    guint64 total = 0;
    for (gsize count = READ_BYTES; count == READ_BYTES; total += count) {
        count = request->transport->read(request->transport->context, bytes, READ_BYTES);
        if (!upload_change_write(receiving->change, bytes, count, error))
            return FALSE;
    }
    return total >= declared ||
           fail_with(error, ERROR_BAD_REQUEST, "the body ends before its Content-Length");
}

static gsize
read_form(gpointer data, char *bytes, gsize size)
{
    const Transport *transport = ((const Receiving *)data)->transport;
    return transport->read(transport->context, bytes, size);
}

static gboolean
begin_field(gpointer data, const char *name, const char *file_name, GError **error)
{
    Receiving *receiving = data;
    receiving->field = g_str_equal(name, "encoding") ? receiving->encoding
                       : g_str_equal(name, "dates")  ? receiving->dates
                                                     : NULL;
    if (receiving->field != NULL) {
        g_string_truncate(receiving->field, 0);
        return TRUE;
    }
    if (!g_str_equal(name, "file"))
        return fail_with(error, ERROR_BAD_REQUEST, "the form's fields must be file, encoding or dates");
    if (receiving->file_name == NULL && (file_name == NULL || *file_name == '\0'))
        return fail_with(error, ERROR_BAD_REQUEST, "choose a file to upload");
    return upload_change_open(receiving->change,
                              receiving->file_name != NULL ? receiving->file_name : file_name, 0, error);
}

static gboolean
take_field(gpointer data, const char *bytes, gsize count, GError **error)
{
    const Receiving *receiving = data;
    GString *field = receiving->field;
    if (field == NULL)
        return upload_change_write(receiving->change, bytes, count, error);
    g_string_append_len(field, bytes, (gssize)count);
    return (field->len <= FIELD_BYTES && g_str_is_ascii(field->str)) ||
           fail_with(error, ERROR_BAD_REQUEST,
                     "\"encoding\" and \"dates\" take a short name, such as day-first");
}

static GString *
parameter(const Request *request, const char *name)
{
    g_autofree char *value = request_query(request, name);
    return g_string_new(value);
}

json_object *
receive_upload(Request *request, gboolean may_wait, GError **error)
{
    g_autoptr(UploadChange) change = receive_begin(request, error);
    if (change == NULL)
        return NULL;
    g_autofree char *file_name = request_query(request, "filename");
    g_autoptr(GString) encoding = parameter(request, "encoding");
    g_autoptr(GString) dates = parameter(request, "dates");
    Receiving receiving = { request->transport, change, file_name, encoding, dates };
    const FormReader form = { read_form, begin_field, take_field, &receiving };
    const char *type = request_variable(request, "CONTENT_TYPE");
    if (strcasestr(type, "multipart/") != NULL ? !multipart_read(type, &form, error)
                                               : !receive_plain(request, &receiving, error))
        return NULL;
    if (!upload_change_has_file(change))
        return fail_null(error, ERROR_BAD_REQUEST, "choose a file to upload");
    const UploadChoices choices = { .encoding = encoding->len > 0 ? encoding->str : NULL,
                                    .dates = dates->len > 0 ? dates->str : NULL,
                                    .may_wait = may_wait };
    return receive_finish(request, change, choices, error);
}
