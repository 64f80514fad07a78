#include "store/sources/source_events.h"

gboolean
source_events_read(Store *store, const char *source, SourceEvents *events, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT changes, reindexed_at FROM source_news WHERE source = $1", STORE_ARGS(source), error);
    *events = (SourceEvents){ 0 };
    if (rows != NULL && store_next(rows))
        *events = (SourceEvents){ store_int(rows, 0), store_int(rows, 1) };
    return rows != NULL;
}

gboolean
source_events_add(Store *store, const char *source, SourceEvents events, GError **error)
{
    return store_execute(store,
                         "INSERT INTO source_news VALUES ($1, $2, $3) ON CONFLICT (source) DO UPDATE"
                         " SET changes = source_news.changes + $2,"
                         " reindexed_at = COALESCE(NULLIF($3, 0), source_news.reindexed_at)",
                         STORE_ARGS(source, events.changes, events.reindexed_at), error);
}
