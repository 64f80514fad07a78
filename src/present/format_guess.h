/* What a name says of the numbers that go by it, where nobody has stated a format. */
#pragma once

#include "base/format.h"

/* A plain FORMAT_NUMBER if it says nothing. It has a currency only if the name holds one, as amount_usd does.
 */
Format format_of_name(const char *name);
