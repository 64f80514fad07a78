/* Runs SQL on a source, and once more if an unknown name turns out to be a change of its schema. */
#include "catalog/access/role.h"
#include "catalog/source.h"

static Registry *
registry_anew(Source *source, Deadline deadline, GError **error)
{
    watch_recheck(source->watch, deadline);
    if (source->role != NULL && source->role->watch != NULL)
        watch_recheck(source->role->watch, deadline);
    return source_registry(source, deadline, error);
}

Registry *
source_recheck(Source *source, const Registry *stale, Deadline deadline)
{
    g_autoptr(Registry) registry = registry_anew(source, deadline, NULL);
    return registry != NULL && !g_str_equal(registry->version, stale->version) ? g_steal_pointer(&registry)
                                                                               : NULL;
}

static gboolean
run_once(Source *source, Registry **registry, const char *text, Deadline deadline, Rows **rows,
         GError **error)
{
    g_autoptr(CheckedSql) sql = rows != NULL ? source_admit(source, registry, text, deadline, error)
                                             : guard_check(&(*registry)->scope, text, error);
    if (sql == NULL)
        return FALSE;
    if (rows == NULL)
        return db_validate(source->pool, sql, deadline, error);
    *rows = db_query(source->pool, sql, db_limits(source->pool), deadline, error);
    return *rows != NULL;
}

gboolean
source_run(Source *source, Registry **registry, const char *sql, Deadline deadline, Rows **rows,
           GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (run_once(source, registry, sql, deadline, rows, &failure))
        return TRUE;
    /* The unknown name may be a filter's. Then the role's own error stands in for the engine's. */
    g_autoptr(Registry) newer = error_is(failure, ERROR_SQL_UNKNOWN_NAME)
                                    ? registry_anew(source, deadline, error)
                                    : registry_ref(*registry);
    if (newer == NULL)
        return FALSE;
    if (g_str_equal(newer->version, (*registry)->version)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    registry_unref(*registry);
    *registry = registry_ref(newer);
    return run_once(source, registry, sql, deadline, rows, error);
}
