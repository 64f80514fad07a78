/* The last step of reading the settings, once every key has been parsed. */
#pragma once

#include "base/settings.h"

/* Checks what no single key can tell, such as required keys, and follows names from section to section. */
gboolean settings_resolve(Settings *settings, GError **error);

/* The same for what reports need: public_url, [mail] and each [channel]. */
gboolean settings_resolve_reports(Settings *settings, GError **error);

/* Whether it has one of two schemes and a host, and no login, query or fragment. */
gboolean settings_url_is_plain(const char *url, const char *scheme, const char *other_scheme);
