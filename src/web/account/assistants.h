/* The account page's lines to paste into an assistant. */
#pragma once

#include "web/request.h"

/* What assistants.cs shows. `key` is one that has just been made, or NULL. The caller frees it. */
json_object *assistants_view(const Request *request, const char *key);
