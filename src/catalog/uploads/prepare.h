/* Makes this machine's database and index of an upload from the store, where they are missing. */
#pragma once

#include "catalog/catalog.h"

/* Once it has succeeded, it costs nothing. */
gboolean upload_prepare(Source *source, Deadline deadline, GError **error);

/* Whether there is nothing left for it to make. */
gboolean upload_is_prepared(const Source *source);
