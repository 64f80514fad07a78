#include "store/news.h"

gboolean
news_read(Store *store, const char *source, SourceNews *news, GError **error)
{
    g_autoptr(StoreRows) rows = store_query(
        store, "SELECT changes, reindexed_at FROM source_news WHERE source = $1", STORE_ARGS(source), error);
    *news = (SourceNews){ 0 };
    if (rows != NULL && store_next(rows))
        *news = (SourceNews){ store_int(rows, 0), store_int(rows, 1) };
    return rows != NULL;
}

gboolean
news_add(Store *store, const char *source, SourceNews news, GError **error)
{
    return store_execute(store,
                         "INSERT INTO source_news VALUES ($1, $2, $3) ON CONFLICT (source) DO UPDATE"
                         " SET changes = source_news.changes + $2,"
                         " reindexed_at = COALESCE(NULLIF($3, 0), source_news.reindexed_at)",
                         STORE_ARGS(source, news.changes, news.reindexed_at), error);
}
