#include "base/address.h"

#include <string.h>

#include "base/regex.h"

#define ADDRESS_MAX_BYTES 254

/* "%" and "!" are left out, since some servers read them as a route to another domain. */
#define WORD "[A-Za-z0-9#$&'*+/=?^_`{|}~-]+"
#define LABEL "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
#define DOMAIN_NAME LABEL "(?:\\." LABEL ")*"

gboolean
address_is_valid(const char *text)
{
    static Regex address = REGEX("\\A" WORD "(?:\\." WORD ")*@" DOMAIN_NAME "\\z");
    return strchr(text, '@') != NULL && strlen(text) <= ADDRESS_MAX_BYTES && g_str_is_ascii(text) &&
           strstr(text, "=?") == NULL && regex_matches(&address, text);
}

gboolean
address_is_domain(const char *text)
{
    g_autofree char *address = g_strconcat("a@", text, NULL);
    return address_is_valid(address);
}

gboolean
address_is_at(const char *address, const char *domain)
{
    return g_ascii_strcasecmp(strchr(address, '@') + 1, domain) == 0;
}
