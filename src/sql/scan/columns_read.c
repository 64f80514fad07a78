#include "sql/scan/columns_read.h"

#include "base/array.h"
#include "sql/lexer.h"

static const char after_table[] =
    " cross except fetch full group having inner intersect join left limit offset "
    "on order right union using where window ";

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be put in parentheses
#define FOR_TOKENS(token, tokens)                                                                            \
    for (const Token *token = (const Token *)(tokens)->data; (token)->kind != TOKEN_END; (token)++)
// NOLINTEND(bugprone-macro-parentheses)

/* For the first token, which has none before it, this gives the TOKEN_END. */
static const Token *
before(const GArray *tokens, const Token *token)
{
    return token > (const Token *)tokens->data ? token - 1 : &g_array_index(tokens, Token, tokens->len - 1);
}

static const Column *
column_named(const Token *token, const Dialect *dialect, const Table *table)
{
    g_autofree char *name = token_is_name(token) ? token_value(token, dialect) : NULL;
    return name != NULL ? table_find_column(table, name) : NULL;
}

/* A star that is neither COUNT's nor a product's, or a word that reads columns without naming them. */
static gboolean
reads_unnamed_columns(const GArray *tokens)
{
    FOR_TOKENS(token, tokens)
    {
        gboolean is_star =
            token_is(token, "*") && !token_is(before(tokens, token), "(") &&
            (token_is(token + 1, "from") || token_is(token + 1, ",") || token_is(token + 1, ")"));
        if (is_star || token_is_listed(token, " match natural table "))
            return TRUE;
    }
    return FALSE;
}

/* As in row_to_json(staff), where `name` is the table's or its alias. */
static gboolean
is_used_as_value(const GArray *tokens, const Dialect *dialect, const Table *table, const char *name)
{
    FOR_TOKENS(token, tokens)
    {
        if (!token_names(token, dialect, name))
            continue;
        const Token *previous = before(tokens, token);
        gboolean is_harmless = token_is_listed(previous, " as by from join only ") ||
                               token_is(previous, ".") || token_names(previous, dialect, table->name);
        if (token_is(token + 1, ".") ? column_named(token + 2, dialect, table) == NULL
                                     : !is_harmless || token_is(token + 1, "("))
            return TRUE;
    }
    return FALSE;
}

static gboolean
reads_whole_rows(const GArray *tokens, const Dialect *dialect, const Table *table)
{
    if (reads_unnamed_columns(tokens) || is_used_as_value(tokens, dialect, table, table->name))
        return TRUE;
    FOR_TOKENS(token, tokens)
    {
        if (!token_names(token, dialect, table->name) || token_is_listed(before(tokens, token), " as by "))
            continue;
        const Token *next = token + (token_is(token + 1, "as") ? 2 : 1);
        g_autofree char *alias =
            token_is_name(next) && !token_is_listed(next, after_table) ? token_value(next, dialect) : NULL;
        if (alias != NULL && is_used_as_value(tokens, dialect, table, alias))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *
columns_read_by_query(const Dialect *dialect, const char *sql, const Table *table)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    GPtrArray *columns = g_ptr_array_new();
    if (reads_whole_rows(tokens, dialect, table)) {
        g_ptr_array_extend(columns, table->columns, NULL, NULL);
        return columns;
    }
    FOR_TOKENS(token, tokens)
    {
        const Column *column = column_named(token, dialect, table);
        if (column != NULL)
            array_add_once(columns, column);
    }
    return columns;
}

static gboolean
subquery_has_column(const GArray *tokens, const Schema *schema, const char *column)
{
    FOR_TOKENS(token, tokens)
    {
        g_autofree char *name =
            token_is_name(token) && !token_is(token + 1, ".") ? token_value(token, schema->dialect) : NULL;
        const Table *table = name != NULL ? schema_find_table(schema, NULL, name) : NULL;
        if (table != NULL && table_find_column(table, column) != NULL)
            return TRUE;
    }
    return FALSE;
}

GPtrArray *
columns_read_by_filter(const Schema *schema, const char *filter, const Table *table)
{
    g_autoptr(GArray) tokens = sql_lex(schema->dialect, filter);
    GPtrArray *columns = g_ptr_array_new();
    guint depth = 0; /* of parentheses, counted from the start of the outermost subquery */
    FOR_TOKENS(token, tokens)
    {
        if (token_is(token, "(") && (depth > 0 || token_is_listed(token + 1, " select with ")))
            depth++;
        else if (token_is(token, ")") && depth > 0)
            depth--;
        const Column *column = column_named(token, schema->dialect, table);
        if (column == NULL)
            continue;
        const Token *previous = before(tokens, token);
        if (token_is(previous, ".") ? token_names(before(tokens, previous), schema->dialect, table->name)
                                    : depth == 0 || !subquery_has_column(tokens, schema, column->name))
            array_add_once(columns, column);
    }
    return columns;
}
