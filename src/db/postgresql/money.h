/* PostgreSQL writes money in the manner of the server's locale: "$1,234.50", "-1.234,50 €" or "(¥1,234)". */
#pragma once

#include <glib.h>

/* Appends it as a plain decimal. `scale` is the number of places that the locale's currency has. */
void money_append_decimal(GString *out, const char *money, guint scale);
