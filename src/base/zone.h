/* Time zones by their IANA names. */
#pragma once

#include <glib.h>

/* Takes "UTC" or a name such as "Europe/Madrid", and fails with ERROR_BAD_REQUEST for all else. */
GTimeZone *zone_find(const char *name, GError **error);
