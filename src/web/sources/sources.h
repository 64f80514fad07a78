/* The sources as a request sees them, for pages and the API alike. */
#pragma once

#include "web/request.h"

/* [{name, engine, share}], from the settings alone. The caller frees it. */
json_object *sources_list(const Request *request);

/* A reference to the registry of the source `name`; NULL means the only one. Sets `*source` unless NULL. */
Registry *sources_registry(const Request *request, const char *name, Source **source, GError **error);
