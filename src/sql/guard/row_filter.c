#include "sql/guard/row_filter.h"

#include <string.h>

#include "base/array.h"
#include "sql/lexer.h"

#define PLACEHOLDER ":user"

/* It is one token in SQLite, and a colon and a word elsewhere. */
static gboolean
begins_placeholder(const Token *token)
{
    if (g_ascii_strncasecmp(token->start, PLACEHOLDER, strlen(PLACEHOLDER)) != 0)
        return FALSE;
    return token->length == strlen(PLACEHOLDER) || (token->length == 1 && token_is(token + 1, "user"));
}

gboolean
row_filter_names_user(const Dialect *dialect, const char *filter)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, filter);
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (begins_placeholder(token))
            return TRUE;
    }
    return FALSE;
}

/* The parentheses keep the string from joining a neighbour, or taking a prefix such as E. */
static void
append_user(GString *sql, const Dialect *dialect, const char *user)
{
    g_string_append(sql, " (");
    if (user != NULL) {
        sql_append_string(sql, dialect, user);
        if (*dialect->guard.exact_collation != '\0')
            g_string_append_printf(sql, " COLLATE %s", dialect->guard.exact_collation);
    } else {
        g_string_append(sql, "NULL");
    }
    g_string_append(sql, ") ");
}

char *
row_filter_bind(const Dialect *dialect, const char *filter, const char *user)
{
    GString *sql = g_string_new("(");
    g_autoptr(GArray) tokens = sql_lex(dialect, filter);
    const char *copied_to = filter;
    for (const Token *token = (const Token *)tokens->data; token->kind != TOKEN_END; token++) {
        if (!begins_placeholder(token))
            continue;
        g_string_append_len(sql, copied_to, token->start - copied_to);
        append_user(sql, dialect, user);
        copied_to = token->start + strlen(PLACEHOLDER);
    }
    /* The line break ends any comment in it. */
    g_string_append_printf(sql, "%s\n)", copied_to);
    return g_string_free(sql, FALSE);
}

void
row_filter_append(GString *sql, const Dialect *dialect, const char *filter, const char *user)
{
    g_autofree char *bound = row_filter_bind(dialect, filter, user);
    g_string_append_printf(sql, " WHERE %s ", bound);
}

/* Within CASE, a filter that closes its parenthesis to go on with the query is a syntax error. */
char *
row_filter_probe(const Dialect *dialect, const Table *table, const char *filter)
{
    GString *sql = g_string_new("SELECT 1 FROM ");
    sql_append_table_in_full(sql, dialect, table);
    g_autofree char *enclosed = g_strdup_printf("CASE WHEN (%s\n) THEN 1 END = 1", filter);
    row_filter_append(sql, dialect, enclosed, NULL);
    return g_string_free(sql, FALSE);
}

char *
row_filter_both(const char *first, const char *second)
{
    return g_strdup_printf("(%s\n) AND (%s\n)", first, second);
}

/* The schema is named only where the key's two tables have one name. */
static void
append_key_column(GString *sql, const Dialect *dialect, const ForeignKey *key, const Column *column)
{
    if (g_ascii_strcasecmp(key->from->name, key->to->name) == 0 && key->from != key->to)
        sql_append_table_in_full(sql, dialect, column->table);
    else
        sql_append_identifier(sql, dialect, column->table->name);
    sql_append_identifier(g_string_append_c(sql, '.'), dialect, column->name);
}

/* A key with a NULL in any of its columns refers to no row. */
static void
append_key_is_unset(GString *sql, const Dialect *dialect, const ForeignKey *key)
{
    const char *separator = "(";
    FOR_EACH (const Column, column, key->from_columns) {
        append_key_column(g_string_append(sql, separator), dialect, key, column);
        g_string_append(sql, " IS NULL");
        separator = " OR ";
    }
    g_string_append_c(sql, ')');
}

static gboolean
may_be_unset(const ForeignKey *key)
{
    FOR_EACH (const Column, column, key->from_columns) {
        if (column->nullable)
            return TRUE;
    }
    return FALSE;
}

static void
append_parent_is_kept(GString *sql, const Dialect *dialect, const ForeignKey *key)
{
    g_string_append(sql, "EXISTS (SELECT 1 FROM ");
    sql_append_table_in_full(sql, dialect, key->to);
    g_string_append_printf(sql, " WHERE (%s\n)", key->to->row_filter);
    for (guint i = 0; i < key->from_columns->len; i++) {
        append_key_column(g_string_append(sql, " AND "), dialect, key, key->to_columns->pdata[i]);
        append_key_column(g_string_append(sql, " = "), dialect, key, key->from_columns->pdata[i]);
    }
    g_string_append_c(sql, ')');
}

char *
row_filter_through_keys(const Dialect *dialect, const GPtrArray *followed, const GPtrArray *cyclic)
{
    GString *sql = g_string_new(NULL);
    g_autoptr(GString) any_followed = g_string_new(NULL);
    FOR_EACH (const ForeignKey, key, followed) {
        g_string_append(sql, sql->len > 0 ? " AND (" : "(");
        /* With no OR before it, the engine can make a join of the EXISTS. */
        if (may_be_unset(key)) {
            append_key_is_unset(sql, dialect, key);
            g_string_append(sql, " OR ");
        }
        append_parent_is_kept(sql, dialect, key);
        g_string_append_c(sql, ')');
        append_key_is_unset(g_string_append(any_followed, " OR NOT "), dialect, key);
    }
    FOR_EACH (const ForeignKey, key, cyclic) {
        append_key_is_unset(g_string_append(sql, " AND ("), dialect, key);
        g_string_append_printf(sql, "%s)", any_followed->str);
    }
    return g_string_free(sql, FALSE);
}
