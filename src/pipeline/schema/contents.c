#include "pipeline/schema/contents.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "catalog/share/share.h"

/* A column with no more categories than this shows them all; any other, only a few. */
#define MAX_LISTED_CATEGORIES 12
#define SOME_CATEGORIES 5
/* The range of fewer rows than this is too much like the rows themselves. */
#define LEAST_ROWS_FOR_RANGE 5

char *
contents_categories(Share level, const Registry *registry, const Column *column, gboolean in_full)
{
    g_autoptr(GPtrArray) values = share_categories(level, registry, column);
    ColumnSample sample;
    if (values->len == 0 || !values_sample(registry->values, column, &sample))
        return NULL;
    guint count =
        in_full || sample.distinct <= MAX_LISTED_CATEGORIES ? values->len : MIN(values->len, SOME_CATEGORIES);
    GString *text = g_string_new(sample.complete && count == sample.distinct ? "one of " : "e.g. ");
    for (guint i = 0; i < count; i++)
        sql_append_string(g_string_append(text, i > 0 ? ", " : ""), registry->schema->dialect,
                          values->pdata[i]);
    return g_string_free(text, FALSE);
}

gboolean
contents_are_listed(Share level, const Registry *registry, const Column *column)
{
    g_autoptr(GPtrArray) values = share_categories(level, registry, column);
    ColumnSample sample;
    return values_sample(registry->values, column, &sample) && sample.complete &&
           values->len == sample.distinct && sample.distinct <= MAX_LISTED_CATEGORIES;
}

static GString *
next_fact(GString *text)
{
    return g_string_append(text, text->len > 0 ? "; " : "");
}

/* Dates of birth and the like are left out: the first and the last are those of particular people. */
static void
append_range(GString *text, const Registry *registry, const Column *column, const Profile *profile)
{
    const ValueShape *shape = &profile->sample.shape;
    char first[DAY_TEXT_SIZE];
    char last[DAY_TEXT_SIZE];
    int length = profile->dates == DATES_YEAR ? (int)strlen("2025") : DAY_TEXT_SIZE;
    if (profile->days.until != 0 && profile->may_date_rows)
        g_string_append_printf(next_fact(text), "from %.*s to %.*s", length,
                               day_format(profile->days.from, first), length,
                               day_format(profile->days.until - 1, last));
    if (!column_is_quantity(registry, column))
        return;
    if (shape->least < 0)
        g_string_append(next_fact(text), "some are negative");
    else if (shape->least > 0 && shape->least < 1 && shape->greatest <= 1)
        g_string_append(next_fact(text), "fractions from 0 to 1");
}

static void
append_meaning(GString *text, const Dialect *dialect, const char *value, const char *meaning)
{
    if (value == NULL)
        return;
    sql_append_string(next_fact(text), dialect, value);
    g_string_append_printf(text, " means %s", meaning);
}

char *
contents_profile(Share level, const Registry *registry, const Column *column)
{
    const Profile *profile = profile_of(registry, column);
    const ColumnSample *sample = &profile->sample;
    if (!share_allows(level, CONTENT_VALUES))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean sees_all = !table_hides_rows(column->table);
    if (sees_all && sample->sampled >= sample->nulls + LEAST_ROWS_FOR_RANGE)
        append_range(text, registry, column, profile);
    if (column->type == TYPE_TEXT)
        append_meaning(text, registry->schema->dialect, profile->yes, "yes");
    append_meaning(text, registry->schema->dialect, profile->missing, "missing");
    if (sees_all && sample->nulls > 0)
        g_string_append(next_fact(text), sample->nulls == sample->sampled ? "all are NULL" : "some are NULL");
    return text->len > 0 ? g_strdup(text->str) : NULL;
}
