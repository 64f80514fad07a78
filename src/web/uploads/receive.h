/* Takes a file from a request's body and makes an upload of it. */
#pragma once

#include "uploads/change.h"
#include "web/request.h"

/* Fails with ERROR_NOT_FOUND if the settings switch uploads off. */
gboolean uploads_check_enabled(const Request *request, GError **error);

/* Of the upload that the route names, or of a new one. */
UploadChange *receive_begin(const Request *request, GError **error);

/* As upload_change_finish(). A client that accepts events is sent `progress` meanwhile. */
json_object *receive_finish(Request *request, UploadChange *change, UploadChoices choices, GError **error);

/*
 * Does all of it. The body is the file, or a form with the field `file`. The query or the form may also give
 * `filename`, `encoding` and `dates`. For `may_wait`, see UploadChoices.
 */
json_object *receive_upload(Request *request, gboolean may_wait, GError **error);
