/* Which functions, operators and types a query may use: the dialect's lists, and a site's own. */
#pragma once

#include "sql/guard/inspection.h"

/* Whether the `functions` setting names it. Here and below, `schema_name` may be NULL. */
gboolean routine_is_listed(const Inspection *inspection, const char *schema_name, const char *name);

gboolean routine_is_allowed(const Inspection *inspection, RoutineKind kind, const char *schema_name,
                            const char *name);

/* Fails with ERROR_SQL_REFUSED, saying how to allow it. */
gboolean routine_refuse(const Inspection *inspection, RoutineKind kind, const char *schema_name,
                        const char *name);

/* Refuses it unless it is allowed. */
gboolean routine_check(const Inspection *inspection, const RoutineUse *use);

/* Whether a cast to this type looks a name up in the system catalogs, as regclass does. */
gboolean routine_reads_catalogs(const Dialect *dialect, const char *type_name);
