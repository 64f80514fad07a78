#include "pipeline/evaluate/autofix/token_fixer.h"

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
token_fixer_table_at(const TokenFixer *fixer, const Token *token)
{
    if (!could_be_name(token))
        return NULL;
    g_autofree char *schema_name = token_schema(token, fixer->first, fixer->dialect);
    g_autofree char *name = token_value(token, fixer->dialect);
    return schema_find_table(fixer->schema, schema_name, name);
}

static TokenFixer
token_fixer_begin(const Schema *schema, const Dialect *read_as, const char *sql, GPtrArray *repairs)
{
    TokenFixer fixer = { .schema = schema,
                         .dialect = read_as,
                         .tokens = sql_lex(read_as, sql),
                         .tables = g_ptr_array_new(),
                         .rewrite = rewrite_begin(sql),
                         .repairs = repairs };
    fixer.first = (Token *)fixer.tokens->data;
    for (const Token *token = fixer.first; token->kind != TOKEN_END; token++) {
        if (token_fixer_table_at(&fixer, token) != NULL)
            array_add_once(fixer.tables, token_fixer_table_at(&fixer, token));
    }
    return fixer;
}

char *
token_fixer_walk(const Schema *schema, const Dialect *read_as, const char *sql, GPtrArray *repairs,
                 TokenFix step)
{
    TokenFixer fixer = token_fixer_begin(schema, read_as, sql, repairs);
    for (const Token *token = fixer.first + 1; token[-1].kind != TOKEN_END && token->kind != TOKEN_END;
         token++)
        token = step(&fixer, token);
    g_array_unref(fixer.tokens);
    g_ptr_array_unref(fixer.tables);
    return rewrite_finish(&fixer.rewrite);
}

void
repairs_add(GPtrArray *repairs, const char *sentence)
{
    if (!array_has_text(repairs, sentence))
        g_ptr_array_add(repairs, g_strdup(sentence));
}

void
token_fixer_put_name(TokenFixer *fixer, const Token *first, const Token *last, const char *name)
{
    rewrite_name(&fixer->rewrite, first, last, fixer->schema->dialect, name);
    repairs_add(fixer->repairs, "Names were spelt and quoted as the database has them.");
}

const char *
token_fixer_column_spelling(const TokenFixer *fixer, const char *name)
{
    const char *spelling = NULL;
    FOR_EACH (const Table, table, fixer->tables) {
        const Column *column = table_find_column(table, name);
        if (column != NULL && (spelling == NULL || g_str_equal(column->name, name)))
            spelling = column->name;
    }
    return spelling;
}

const char *
token_fixer_spelling_at(const TokenFixer *fixer, const Token *token, const char *name)
{
    const Table *table = token_fixer_table_at(fixer, token);
    const char *column = token_fixer_column_spelling(fixer, name);
    gboolean as_table =
        column == NULL || token_is_any_of(token - 1, " from join ") || token_is(token + 1, ".");
    return table != NULL && as_table ? table->name : column;
}

static gboolean
is_in_value_list(const TokenFixer *fixer, const Token *token)
{
    while (token - fixer->first >= 2 && token_is(token - 1, ","))
        token -= 2;
    return token - fixer->first >= 2 && token_is(token - 1, "(") && token_is(token - 2, "in");
}

gboolean
token_fixer_stands_for_value(const TokenFixer *fixer, const Token *token)
{
    gboolean ends_range =
        token - fixer->first >= 3 && token_is(token - 1, "and") && token_is(token - 3, "between");
    return !token_is(token + 1, ".") &&
           (token_is_any_of(token - 1, " = == <> != < > <= >= || like ilike glob between when then else ") ||
            token_is(token + 1, "||") || (token_is(token + 1, "=") && token[2].kind == TOKEN_WORD) ||
            ends_range || is_in_value_list(fixer, token));
}

gboolean
token_fixer_is_alias(const TokenFixer *fixer, const char *name)
{
    for (const Token *token = fixer->first; token->kind != TOKEN_END; token++) {
        g_autofree char *alias = token_is(token, "as") ? token_value(token + 1, fixer->dialect) : NULL;
        if (alias != NULL && g_ascii_strcasecmp(alias, name) == 0)
            return TRUE;
    }
    return FALSE;
}
