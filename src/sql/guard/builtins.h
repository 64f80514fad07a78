/* The guard's allow-lists. */
#pragma once

#include "sql/dialect.h"

/* The ways to make an engine run code. Only PostgreSQL lets a site define operators and types. */
typedef enum { ROUTINE_FUNCTION, ROUTINE_OPERATOR, ROUTINE_TYPE } RoutineKind;

/* Whether `name` is one of the engine's own, and harmless. */
gboolean builtins_have(const Dialect *dialect, RoutineKind kind, const char *name);

/* Whether a cast to this PostgreSQL type looks a name up in the system catalogs, as regclass does. */
gboolean builtins_type_reads_catalogs(const char *name);
