#include "base/regex.h"
#include "pipeline/evaluate/autofix/autofix.h"
#include "pipeline/evaluate/autofix/token_fixer.h"

#define MOST_WORDS_IN_A_NAME 5

/* A column may be called Date or Order, but so may a type or a clause. */
static gboolean
stands_for_a_name(const TokenFixer *fixer, const Token *token, const char *word)
{
    if (token->kind == TOKEN_QUOTED_NAME || token_is(token - 1, ".") || token_is(token + 1, "."))
        return TRUE;
    gboolean is_type = token_is(token - 1, "::") || (token_is(token - 1, "as") && token_is(token + 1, ")"));
    gboolean is_field = token - fixer->first >= 2 && token_is(token - 2, "extract");
    if (is_type || is_field || token_is(token + 1, "(") || token_is(token + 1, "by") ||
        token[1].kind == TOKEN_STRING)
        return FALSE;
    if (!sql_is_reserved(fixer->dialect, word))
        return TRUE;
    if (token_is_any_of(token - 1, " from join "))
        return token_fixer_table_at(fixer, token) != NULL;
    return token_is_any_of(token - 1, " select distinct , ( where and or by on ") &&
           (token[1].kind == TOKEN_END ||
            token_is_any_of(token + 1,
                            " , ) = <> != < > <= >= from as asc desc is in like between limit order "));
}

static const Token *
autofix_name_of_several_words(TokenFixer *fixer, const Token *first)
{
    for (const Token *last = first + 1;
         last - first < MOST_WORDS_IN_A_NAME && first->kind == TOKEN_WORD && last->kind == TOKEN_WORD;
         last++) {
        g_autofree char *name = g_strndup(first->start, last->start + last->length - first->start);
        const char *column = token_fixer_column_spelling(fixer, name);
        if (column != NULL) {
            token_fixer_put_name(fixer, first, last, column);
            return last;
        }
    }
    return NULL;
}

static gboolean
engine_reads_it_as(const TokenFixer *fixer, const Token *token, const char *word, const char *spelling)
{
    if (token->kind == TOKEN_WORD && !token_is(token - 1, ".") && sql_is_reserved(fixer->dialect, word))
        return FALSE;
    if (!fixer->dialect->folds_names)
        return fixer->dialect->table_names_ignore_case || token_fixer_table_at(fixer, token) == NULL ||
               g_str_equal(word, spelling);
    g_autofree char *read = token->kind == TOKEN_WORD ? g_ascii_strdown(word, -1) : g_strdup(word);
    return g_str_equal(read, spelling) || g_strcmp0(token_fixer_column_spelling(fixer, read), read) == 0;
}

static const Token *
autofix_name(TokenFixer *fixer, const Token *token)
{
    static Regex no_identifier = REGEX("\\A(?![\\p{L}_][\\w ]*\\z)");
    const Token *last = autofix_name_of_several_words(fixer, token);
    if (last != NULL || (token->kind != TOKEN_WORD && token->kind != TOKEN_QUOTED_NAME))
        return last != NULL ? last : token;

    g_autofree char *word = token_value(token, fixer->dialect);
    const char *spelling = token_fixer_spelling_at(fixer, token, word);
    const Table *table = token_is_any_of(token - 1, " from join ") && !token_is(token + 1, ".")
                             ? token_fixer_table_at(fixer, token)
                             : NULL;
    gboolean is_argument = (token_is_any_of(token - 1, " ( , ") && regex_matches(&no_identifier, word)) ||
                           (token_is(token - 1, ",") && token_is(token + 1, ")"));
    if (*token->start == '"' && token_fixer_column_spelling(fixer, word) == NULL &&
        !token_fixer_is_alias(fixer, word) && (token_fixer_stands_for_value(fixer, token) || is_argument)) {
        rewrite_string(&fixer->rewrite, token, fixer->dialect, word);
        repairs_add(fixer->repairs, "Text in double quotes that names no column was read as a string.");
    } else if (table != NULL && table->needs_schema) {
        rewrite_table(&fixer->rewrite, token, fixer->dialect, table);
        repairs_add(fixer->repairs, "A table was given its schema.");
    } else if (spelling != NULL && stands_for_a_name(fixer, token, word) &&
               !engine_reads_it_as(fixer, token, word, spelling)) {
        token_fixer_put_name(fixer, token, token, spelling);
    }
    return token;
}

/* Brackets may be a subscript, so they count only around a known name. */
static const Token *
autofix_foreign_quotes(TokenFixer *fixer, const Token *token)
{
    if (token->kind != TOKEN_QUOTED_NAME || *token->start == '"')
        return token;
    g_autofree char *name = token_value(token, fixer->dialect);
    const char *spelling = token_fixer_spelling_at(fixer, token, name);
    if (*token->start == '[' ? spelling != NULL
                             : !sql_quotes_names_with(fixer->schema->dialect, *token->start))
        token_fixer_put_name(fixer, token, token, spelling != NULL ? spelling : name);
    return token;
}

char *
autofix_names(const Schema *schema, const char *sql, GPtrArray *repairs)
{
    const Dialect *dialect = schema->dialect;
    g_autofree char *requoted =
        dialect == dialect_with_all_quotes
            ? g_strdup(sql)
            : token_fixer_walk(schema, dialect_with_all_quotes, sql, repairs, autofix_foreign_quotes);
    return token_fixer_walk(schema, dialect, requoted, repairs, autofix_name);
}
