#include "pipeline/evaluate/mending.h"

#include "base/array.h"
#include "sql/wordlist.h"

gboolean
token_is_any_of(const Token *token, const char *wordlist)
{
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_SYMBOL) &&
           wordlist_has(wordlist, token->start, token->length);
}

static gboolean
could_be_name(const Token *token)
{
    return token->kind == TOKEN_WORD || token->kind == TOKEN_QUOTED_NAME ||
           (token->kind == TOKEN_STRING && *token->start == '"');
}

const Table *
mending_table_at(const Mending *mending, const Token *token)
{
    if (!could_be_name(token))
        return NULL;
    gboolean qualified = token - mending->first >= 2 && token_is(token - 1, ".");
    g_autofree char *schema_name = qualified ? token_value(token - 2, mending->dialect) : NULL;
    g_autofree char *name = token_value(token, mending->dialect);
    return schema_find_table(mending->schema, schema_name, name);
}

static Mending
mending_begin(const Schema *schema, SqlDialect read_as, const char *sql, GPtrArray *repairs)
{
    Mending mending = { .schema = schema,
                        .dialect = read_as,
                        .tokens = sql_lex(read_as, sql),
                        .tables = g_ptr_array_new(),
                        .rewrite = rewrite_begin(sql),
                        .repairs = repairs };
    mending.first = (Token *)mending.tokens->data;
    for (const Token *token = mending.first; token->kind != TOKEN_END; token++) {
        if (mending_table_at(&mending, token) != NULL)
            array_add_once(mending.tables, mending_table_at(&mending, token));
    }
    return mending;
}

char *
mending_walk(const Schema *schema, SqlDialect read_as, const char *sql, GPtrArray *repairs, MendingStep step)
{
    Mending mending = mending_begin(schema, read_as, sql, repairs);
    for (const Token *token = mending.first + 1; token[-1].kind != TOKEN_END && token->kind != TOKEN_END;
         token++)
        token = step(&mending, token);
    g_array_unref(mending.tokens);
    g_ptr_array_unref(mending.tables);
    return rewrite_finish(&mending.rewrite);
}

void
repairs_add(GPtrArray *repairs, const char *sentence)
{
    if (!g_ptr_array_find_with_equal_func(repairs, sentence, g_str_equal, NULL))
        g_ptr_array_add(repairs, g_strdup(sentence));
}

void
mending_put_name(Mending *mending, const Token *first, const Token *last, const char *name)
{
    sql_append_identifier(rewrite_replace(&mending->rewrite, first, last), mending->schema->dialect, name);
    repairs_add(mending->repairs, "Names were spelt and quoted as the database has them.");
}

const char *
mending_column_spelling(const Mending *mending, const char *name)
{
    const char *spelling = NULL;
    FOR_EACH (const Table, table, mending->tables) {
        const Column *column = table_find_column(table, name);
        if (column != NULL && (spelling == NULL || g_str_equal(column->name, name)))
            spelling = column->name;
    }
    return spelling;
}

const char *
mending_spelling_at(const Mending *mending, const Token *token, const char *name)
{
    const Table *table = mending_table_at(mending, token);
    const char *column = mending_column_spelling(mending, name);
    gboolean as_table =
        column == NULL || token_is_any_of(token - 1, " from join ") || token_is(token + 1, ".");
    return table != NULL && as_table ? table->name : column;
}

static gboolean
is_in_value_list(const Mending *mending, const Token *token)
{
    while (token - mending->first >= 2 && token_is(token - 1, ","))
        token -= 2;
    return token - mending->first >= 2 && token_is(token - 1, "(") && token_is(token - 2, "in");
}

gboolean
mending_stands_for_value(const Mending *mending, const Token *token)
{
    gboolean ends_range =
        token - mending->first >= 3 && token_is(token - 1, "and") && token_is(token - 3, "between");
    return !token_is(token + 1, ".") &&
           (token_is_any_of(token - 1, " = == <> != < > <= >= || like ilike glob between when then else ") ||
            token_is(token + 1, "||") || (token_is(token + 1, "=") && token[2].kind == TOKEN_WORD) ||
            ends_range || is_in_value_list(mending, token));
}

gboolean
mending_is_alias(const Mending *mending, const char *name)
{
    for (const Token *token = mending->first; token->kind != TOKEN_END; token++) {
        g_autofree char *alias = token_is(token, "as") ? token_value(token + 1, mending->dialect) : NULL;
        if (alias != NULL && g_ascii_strcasecmp(alias, name) == 0)
            return TRUE;
    }
    return FALSE;
}
