#include "db/postgresql/money.h"

#include <string.h>

void
money_append_decimal(GString *out, const char *money, guint scale)
{
    if (strpbrk(money, "-(") != NULL)
        g_string_append_c(out, '-');
    gsize start = out->len;
    for (const char *at = money; *at != '\0'; at++) {
        if (g_ascii_isdigit(*at))
            g_string_append_c(out, *at);
    }
    if (scale > 0 && out->len - start > scale)
        g_string_insert_c(out, (gssize)(out->len - scale), '.');
}
