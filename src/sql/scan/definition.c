#include "sql/scan/definition.h"

#include "base/array.h"
#include "sql/guard/guard.h"
#include "sql/lexer.h"

/* Tokens from `first` up to `end`, which is left out. */
typedef struct {
    const Dialect *dialect;
    const Token *first;
    const Token *end;
} TokenRange;

/* MySQL stores a plain column as "name AS name", which is one mention. */
static guint
count_mentions(TokenRange range, const char *name)
{
    guint count = 0;
    for (const Token *token = range.first; token < range.end; token++) {
        gboolean is_own_alias = token - range.first >= 2 && token_is(token - 1, "as") &&
                                token_names(token - 2, range.dialect, name);
        count += token_names(token, range.dialect, name) && !is_own_alias;
    }
    return count;
}

/* Whether `name` is the table's own, or an alias that the range gives it. */
static gboolean
stands_for(TokenRange range, const Token *name, const Table *table)
{
    g_autofree char *alias = token_value(name, range.dialect);
    for (const Token *token = range.first; token < range.end; token++) {
        const Token *next = token + 1 + token_is(token + 1, "as");
        if (token_names(token, range.dialect, table->name) && token_names(next, range.dialect, alias))
            return TRUE;
    }
    return token_names(name, range.dialect, table->name);
}

/* The star of COUNT(*), of a product or of EXISTS (SELECT * …) takes no column. */
static gboolean
is_star_of(TokenRange range, const Token *star, const Table *table)
{
    static const char *const before_star[] = { "select", "distinct", "all", ",", NULL };
    gsize place = star - range.first;
    if (!token_is(star, "*") || place == 0 || (place >= 3 && token_is(star - 3, "exists")))
        return FALSE;
    if (place >= 2 && token_is(star - 1, "."))
        return stands_for(range, star - 2, table);
    return token_is_any(star - 1, before_star);
}

/* Stars and natural joins use columns without naming them. */
static guint
count_unnamed_uses(TokenRange range, const Table *table)
{
    guint count = 0;
    for (const Token *token = range.first; token < range.end; token++)
        count += token_is(token, "natural") || is_star_of(range, token, table);
    return count;
}

/* A name counts wherever it stands, so this may find too many columns but never too few. */
static void
add_base_columns(Schema *schema, Dependency dependency, TokenRange range)
{
    guint unnamed_uses = count_unnamed_uses(range, dependency.base_table);
    FOR_EACH (Column, column, dependency.base_table->columns) {
        dependency.base_column = column;
        guint uses = unnamed_uses + count_mentions(range, column->name);
        dependency.is_repeated = uses > 1;
        if (column != dependency.column && uses > 0)
            schema_add_dependency(schema, dependency);
    }
}

/* The first `text` that is outside any parentheses opened from `token` on; or else the end of them. */
static const Token *
find_at_this_depth(const Token *token, const char *text)
{
    for (int depth = 0; token->kind != TOKEN_END; token++) {
        if (depth == 0 && (token_is(token, text) || token_is(token, ")")))
            break;
        depth += token_is(token, "(") - token_is(token, ")");
    }
    return token;
}

/* The part of a CREATE TABLE that defines `column`; all of it if there is no such part. */
static TokenRange
column_definition(TokenRange statement, const Column *column)
{
    const Token *before = find_at_this_depth(statement.first, "(");
    while (token_is(before, "(") || token_is(before, ",")) {
        const Token *end = find_at_this_depth(before + 1, ",");
        if (token_names(before + 1, statement.dialect, column->name))
            return (TokenRange){ statement.dialect, before + 1, end };
        before = end;
    }
    return statement;
}

/* For SQL that is no plain query: every table whose name it holds, even as a string. */
static void
add_named_tables(GPtrArray *bases, const Schema *schema, const Table *dependent, TokenRange range)
{
    for (const Token *token = range.first; token < range.end; token++) {
        g_autofree char *name = token_value(token, range.dialect);
        const Table *table = schema_find_table(schema, dependent->schema, name);
        if (table != NULL && table != dependent)
            array_add_once(bases, table);
    }
}

/* The guard knows which tables a query reads, and refuses one that calls a function which may read others. */
static gboolean
add_queried_tables(GPtrArray *bases, const Schema *schema, TokenRange range)
{
    const Token *as = token_is(range.first, "create") ? find_at_this_depth(range.first, "as") : NULL;
    const Token *query = as == NULL ? range.first : as->kind != TOKEN_END ? as + 1 : as;
    g_autoptr(CheckedSql) sql = guard_check(&(SqlScope){ schema }, query->start, NULL);
    if (sql != NULL)
        g_ptr_array_extend(bases, (GPtrArray *)checked_sql_tables(sql), NULL, NULL);
    return sql != NULL;
}

static void
add_table_definition(Schema *schema, Dependency dependency, TokenRange range)
{
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    gboolean is_view = dependency.table->kind == TABLE_VIEW;
    if (!is_view || !add_queried_tables(bases, schema, range)) {
        add_named_tables(bases, schema, dependency.table, range);
        if (is_view || range.first == range.end)
            schema_add_dependency(schema, dependency);
    }
    FOR_EACH (Table, base, bases) {
        dependency.base_table = base;
        schema_add_dependency(schema, dependency);
        add_base_columns(schema, dependency, range);
    }
}

void
schema_add_definition(Schema *schema, Dependency dependent, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(schema->dialect, sql);
    const Token *first = (const Token *)tokens->data;
    TokenRange range = { schema->dialect, first, first + tokens->len - 1 };
    if (dependent.column == NULL) {
        add_table_definition(schema, dependent, range);
        return;
    }
    dependent.base_table = dependent.table;
    add_base_columns(schema, dependent,
                     token_is(first, "create") ? column_definition(range, dependent.column) : range);
}
