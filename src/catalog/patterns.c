#include "catalog/patterns.h"

#include <fnmatch.h>

#include "base/regex.h"

gboolean
name_matches(const char *name, const char *pattern)
{
    g_autofree char *glob = g_utf8_casefold(pattern, -1);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_str_equal(glob, folded) || fnmatch(glob, folded, FNM_NOESCAPE) == 0;
}

gboolean
table_matches(const Table *table, const char *pattern)
{
    g_autofree char *qualified =
        strchr(pattern, '.') != NULL ? g_strjoin(".", table->schema, table->name, NULL) : NULL;
    return name_matches(table->name, pattern) || (qualified != NULL && name_matches(qualified, pattern));
}

char *
pattern_table_part(const char *pattern)
{
    const char *dot = strrchr(pattern, '.');
    return dot != NULL ? g_strndup(pattern, dot - pattern) : NULL;
}

gboolean
column_matches(const Column *column, const char *pattern)
{
    g_autofree char *table = pattern_table_part(pattern);
    return table != NULL && name_matches(column->name, pattern + strlen(table) + 1) &&
           table_matches(column->table, table);
}

gboolean
is_glob(const char *pattern)
{
    static Regex wildcard = REGEX("[*?]|[^.]\\[.*\\]");
    static Regex stray = REGEX("[^\\w*?.$!^\\[\\]-]");
    return regex_matches(&wildcard, pattern) && !regex_matches(&stray, pattern);
}
