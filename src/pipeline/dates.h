#pragma once

#include <glib.h>

/* Whether the question's period moves with today's date while the SQL's is fixed, so that it goes stale. */
gboolean dates_are_frozen(const char *question, const char *sql);

/* Whether the wording may turn on today's date. Any that is not ASCII may. */
gboolean dates_may_matter(const char *question);
