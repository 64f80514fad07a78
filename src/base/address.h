/* Mail addresses, in the plain form that is safe in a header and in an SMTP command. */
#pragma once

#include <glib.h>

/* Whether it is like "ana@example.com": ASCII, with no display name, quotes or comment. */
gboolean address_is_valid(const char *text);

/* Whether it could follow the "@" of one. */
gboolean address_is_domain(const char *text);

/* Whether a valid address is at exactly `domain`, and not at one of its subdomains. */
gboolean address_is_at(const char *address, const char *domain);
