#include "sql/tree/fragment.h"

#include "base/array.h"
#include "base/text.h"
#include "sql/tree/parse.h"
#include "sql/tree/phrase.h"
#include "sql/tree/rewrite.h"

/* Each takes one more parse. */
#define MOST_WORDS_QUOTED 100

static SqlTree *
read_fragment(const Schema *schema, const char *sql, ParseFailure *failure)
{
    SqlTree *tree = sql_tree_new(schema);
    tree->tokens = sql_lex(schema->dialect, sql);
    *failure = sql_tree_read_fragment(tree);
    return tree;
}

static const Column *
reserved_column_at(const Schema *schema, const Token *token)
{
    if (!token_is_listed(token, schema->dialect->reserved))
        return NULL;
    g_autofree char *name = token_value(token, schema->dialect);
    FOR_EACH (const Table, table, schema->tables) {
        const Column *column = table_find_column(table, name);
        if (column != NULL)
            return column;
    }
    return NULL;
}

/* The word that the parser stopped at, or one such as USER that it took for a fact about the session. */
static const Token *
misread_word(const SqlTree *tree, const ParseFailure *failure)
{
    if (failure->at != NULL)
        return failure->at;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->kind == EXPR_KEYWORD && expr->name != NULL &&
            token_is_listed(expr->name, tree->schema->dialect->guard.session_values))
            return expr->name;
    }
    return NULL;
}

/* NULL if there is none to quote. */
static char *
quote_one_column(const Schema *schema, const char *sql)
{
    ParseFailure failure;
    g_autoptr(SqlTree) tree = read_fragment(schema, sql, &failure);
    const Token *word = misread_word(tree, &failure);
    const Column *column = word != NULL ? reserved_column_at(schema, word) : NULL;
    if (column == NULL)
        return NULL;
    Rewrite rewrite = rewrite_begin(sql);
    rewrite_name(&rewrite, word, word, schema->dialect, column->name);
    return rewrite_finish(&rewrite);
}

char *
fragment_tidy(const Schema *schema, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(schema->dialect, sql);
    const Token *first = phrase_match("where|having?", (const Token *)tokens->data);
    const Token *end = &g_array_index(tokens, Token, tokens->len - 1);
    while (end > first && token_is(end - 1, ";"))
        end--;
    char *text = end > first ? tokens_text(first, end - 1) : g_strdup("");
    for (int i = 0; i < MOST_WORDS_QUOTED; i++) {
        char *quoted = quote_one_column(schema, text);
        if (quoted == NULL)
            break;
        g_free(text);
        text = quoted;
    }
    return text;
}

SqlTree *
fragment_parse(const Schema *schema, const char *sql)
{
    ParseFailure failure;
    g_autoptr(SqlTree) tree = read_fragment(schema, sql, &failure);
    if (failure.at != NULL)
        return NULL;
    sql_tree_resolve(tree);
    return g_steal_pointer(&tree);
}

static gboolean
opens_as_query(const SqlTree *tree)
{
    return phrase_match("select|with", (const Token *)tree->tokens->data) != NULL;
}

gboolean
fragment_is_query(const SqlTree *tree)
{
    return opens_as_query(tree) || tree->root->from_first != NULL;
}

gboolean
fragment_is_expression(const SqlTree *tree)
{
    const Select *root = tree->root;
    const Expr *item = root->items->len == 1 ? root->items->pdata[0] : NULL;
    return item != NULL && item->first == root->first && item->last == root->last;
}

char *
fragment_of_column(const Dialect *dialect, const Column *column)
{
    GString *sql = g_string_new(NULL);
    sql_append_table(sql, dialect, column->table);
    sql_append_identifier(g_string_append_c(sql, '.'), dialect, column->name);
    return g_string_free(sql, FALSE);
}

char *
fragment_fill(SqlTemplate template, const char *first, const char *second)
{
    GString *sql = g_string_new(NULL);
    for (const char *at = template; *at != '\0'; at++) {
        if (*at != '{') {
            g_string_append_c(sql, *at);
            continue;
        }
        g_string_append(sql, at[1] == '0' ? first : second);
        at += 2;
    }
    return g_string_free(sql, FALSE);
}

char *
fragment_of_day(const Dialect *dialect, const Column *column)
{
    g_autofree char *name = fragment_of_column(dialect, column);
    return fragment_fill(column->type == TYPE_DATE ? "{0}" : dialect->dates.labels[UNIT_DAY], name, NULL);
}

char *
fragment_of_row(const Dialect *dialect, const Table *table)
{
    if (table->primary_key->len > 0)
        return fragment_of_column(dialect, table->primary_key->pdata[0]);
    FOR_EACH (const Column, column, table->columns) {
        if (!column->nullable)
            return fragment_of_column(dialect, column);
    }
    g_autofree char *name = fragment_of_column(dialect, table->columns->pdata[0]);
    return g_strdup_printf("CASE WHEN %s IS NULL THEN 0 ELSE 1 END", name);
}

char *
fragment_of_test(const Dialect *dialect, const Column *column, List values, gboolean negated)
{
    g_autofree char *name = fragment_of_column(dialect, column);
    GString *sql = g_string_new(name);
    g_string_append(sql, values.len > 1 ? (negated ? " NOT IN (" : " IN (") : (negated ? " <> " : " = "));
    for (guint i = 0; i < values.len; i++) {
        g_string_append(sql, i > 0 ? ", " : "");
        if (value_type_is_number(column->type) && text_is_number(values.pdata[i]))
            g_string_append(sql, values.pdata[i]);
        else
            sql_append_string(sql, dialect, values.pdata[i]);
    }
    return g_string_free(g_string_append(sql, values.len > 1 ? ")" : ""), FALSE);
}

/* Where the select list ends in `sql`. */
static const char *
end_of_items(const SqlTree *tree, const char *sql)
{
    const GPtrArray *items = tree->root->items;
    if (items->len == 0)
        return sql;
    const Expr *item = items->pdata[items->len - 1];
    const Token *last = item->alias_name != NULL ? item->alias_name : item->last;
    return last->start + last->length;
}

char *
fragment_to_query(const Dialect *dialect, const char *sql, const GPtrArray *tables)
{
    g_autoptr(Schema) no_tables = schema_new(dialect);
    ParseFailure failure;
    g_autoptr(SqlTree) tree = read_fragment(no_tables, sql, &failure);
    if (failure.at != NULL || fragment_is_query(tree))
        return g_strconcat(opens_as_query(tree) ? "" : "SELECT ", sql, NULL);

    const char *rest = end_of_items(tree, sql);
    GString *query = g_string_new(rest > sql ? "SELECT " : "SELECT 1");
    g_string_append_len(query, sql, rest - sql);
    for (guint i = 0; i < tables->len; i++)
        sql_append_table(g_string_append(query, i == 0 ? " FROM " : ", "), dialect, tables->pdata[i]);
    g_string_append_printf(query, " %s", rest);
    return g_string_free(query, FALSE);
}
