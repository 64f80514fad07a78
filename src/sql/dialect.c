#include "sql/dialect.h"

#include <string.h>

#include "sql/wordlist.h"

const Dialect *const dialects[] = { &dialect_postgresql, &dialect_mysql, &dialect_sqlite, &dialect_trino,
                                    NULL };

const Dialect *const dialect_with_all_quotes = &dialect_sqlite;

gboolean
sql_quotes_names_with(const Dialect *dialect, char quote)
{
    for (const Quoting *quoting = dialect->lexing.quotings; quoting->opener != NULL; quoting++) {
        if (quoting->is_name && *quoting->opener == quote)
            return TRUE;
    }
    return FALSE;
}

gboolean
sql_is_reserved(const Dialect *dialect, const char *word)
{
    return wordlist_has(dialect->reserved, word, strlen(word));
}

gboolean
sql_type_is_instant(const Dialect *dialect, const char *base_type)
{
    return *base_type != '\0' && g_ascii_strcasecmp(dialect->dates.instant_type, base_type) == 0;
}

static gboolean
can_stand_bare(const Dialect *dialect, const char *name)
{
    if (!g_ascii_isalpha(*name) && (*name != '_' || !dialect->underscore_opens_name))
        return FALSE;
    for (const char *at = name; *at != '\0'; at++) {
        gboolean would_fold = dialect->folds_names && g_ascii_isupper(*at);
        if (would_fold || !(g_ascii_isalnum(*at) || *at == '_'))
            return FALSE;
    }
    return !sql_is_reserved(dialect, name);
}

static void
append_quoted(GString *sql, const char *text, char quote, gboolean backslash_escapes)
{
    g_string_append_c(sql, quote);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == quote || (*at == '\\' && backslash_escapes))
            g_string_append_c(sql, *at);
        g_string_append_c(sql, *at);
    }
    g_string_append_c(sql, quote);
}

void
sql_append_identifier(GString *sql, const Dialect *dialect, const char *name)
{
    if (can_stand_bare(dialect, name))
        g_string_append(sql, name);
    else
        append_quoted(sql, name, dialect->name_quote, FALSE);
}

void
sql_append_string(GString *sql, const Dialect *dialect, const char *text)
{
    append_quoted(sql, text, '\'', dialect->backslash_escapes);
}
