#include "catalog/costly.h"

#include "base/array.h"
#include "catalog/source.h"

/*
 * An engine's estimate rests on statistics of all rows. So merely rejecting a query as costly could tell the
 * user how common a hidden value is.
 */
static gboolean
may_rest_on_hidden_rows(const Source *source, const CheckedSql *sql)
{
    if (source->role == NULL)
        return FALSE;
    FOR_EACH (const Table, table, checked_sql_tables(sql)) {
        if (table->row_filter != NULL || table->may_have_row_security || table->overlap != OVERLAP_NONE)
            return TRUE;
    }
    return FALSE;
}

gboolean
source_run_unless_costly(Source *source, Registry **registry, const char *sql, Deadline deadline, Rows **rows,
                         GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(CheckedSql) checked = source_admit(source, registry, sql, deadline, &failure);
    if (checked != NULL) {
        DbLimits limits = db_limits(source->pool);
        limits.heeds_estimate = !may_rest_on_hidden_rows(source, checked);
        *rows = db_query(source->pool, checked, limits, deadline, &failure);
    }
    /* The schema may have changed, which source_run() looks into. */
    if (error_is(failure, ERROR_SQL_UNKNOWN_NAME))
        return source_run(source, registry, sql, deadline, rows, error);
    if (failure == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}
