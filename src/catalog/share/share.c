#include "catalog/share/share.h"

#include "catalog/share/redact.h"
#include "catalog/taught/taught.h"
#include "catalog/values/categories.h"

gboolean
share_allows(Share level, Content content)
{
    switch (content) {
    case CONTENT_WORDS:
        return TRUE;
    case CONTENT_SQL:
    case CONTENT_VALUES:
        return level == SHARE_VALUES || level == SHARE_ROWS;
    case CONTENT_DATA_ERROR:
    case CONTENT_ROWS:
        return level == SHARE_ROWS;
    }
    return FALSE;
}

Share
share_of_new_source(const Settings *others)
{
    Share level = SHARE_VALUES;
    for (guint i = 0; others != NULL && i < others->sources->len; i++)
        level = MIN(level, ((const SourceSettings *)others->sources->pdata[i])->share);
    return level;
}

char *
share_text(Share level, Content content, const Dialect *dialect, const char *text)
{
    if (share_allows(level, content))
        return g_strdup(text);
    if (content == CONTENT_SQL)
        return redact_sql(dialect, text);
    return content == CONTENT_DATA_ERROR ? redact_error(text) : NULL;
}

GPtrArray *
share_categories(Share level, const Registry *registry, const Column *column)
{
    return share_allows(level, CONTENT_VALUES) ? categories_of(registry->values, column) : g_ptr_array_new();
}

static gboolean
is_whole(Share level, const Example *example)
{
    return !example_is_learned(example) || share_allows(level, CONTENT_ROWS);
}

char *
share_example_question(Share level, const Registry *registry, const Example *example)
{
    return is_whole(level, example) ? g_strdup(example->question)
                                    : redact_question(registry, example, share_allows(level, CONTENT_VALUES));
}

char *
share_example_sql(Share level, const Registry *registry, const Example *example)
{
    if (is_whole(level, example))
        return g_strdup(example->sql);
    return share_allows(level, CONTENT_VALUES) ? redact_sql_keeping_categories(registry, example->sql)
                                               : redact_sql(registry->schema->dialect, example->sql);
}
