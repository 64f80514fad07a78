/* The form in which an upload's owner sees how each column was read, and corrects it. */
#pragma once

#include "base/json.h"

/* Adds to `upload`, from upload_get(), and to its report's tables and columns what upload.cs needs. */
void columns_add_view(json_object *upload);

/* The upload's corrections with those that the form has `posted`, for the caller to free. */
json_object *columns_read_form(json_object *upload, json_object *posted, GError **error);

/* Whether the readers made a choice, or left something out, that the owner should see before asking. */
gboolean columns_need_a_look(json_object *upload);
