#include "base/array.h"
#include "base/regex.h"
#include "pipeline/evaluate/mend.h"
#include "sql/syntax/rewrite.h"
#include "sql/wordlist.h"

#define MOST_WORDS_IN_A_NAME 5

/* SQL that may not parse, with the tables that it seems to name. */
typedef struct {
    const Schema *schema;
    SqlDialect dialect;
    GArray *tokens;
    const Token *first;
    GPtrArray *tables;
    Rewrite rewrite;
    GPtrArray *repairs;
} Mending;

static gboolean
is_any(const Token *token, const char *wordlist)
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

static const Table *
table_at(const Mending *mending, const Token *token)
{
    if (!could_be_name(token))
        return NULL;
    gboolean qualified = token - mending->first >= 2 && token_is(token - 1, ".");
    g_autofree char *schema_name = qualified ? token_value(token - 2, mending->dialect) : NULL;
    g_autofree char *name = token_value(token, mending->dialect);
    return schema_find_table(mending->schema, schema_name, name);
}

static Mending
mending_begin(const Run *run, SqlDialect read_as, const char *sql, GPtrArray *repairs)
{
    Mending mending = { .schema = run->registry->schema,
                        .dialect = read_as,
                        .tokens = sql_lex(read_as, sql),
                        .tables = g_ptr_array_new(),
                        .rewrite = rewrite_begin(sql),
                        .repairs = repairs };
    mending.first = (Token *)mending.tokens->data;
    for (const Token *token = mending.first; token->kind != TOKEN_END; token++) {
        if (table_at(&mending, token) != NULL)
            array_add_once(mending.tables, table_at(&mending, token));
    }
    return mending;
}

/* `step` mends at a token, and returns the last one that it used. It may look one token back and ahead. */
static char *
mend_each_token(const Run *run, SqlDialect read_as, const char *sql, GPtrArray *repairs,
                const Token *(*step)(Mending *, const Token *))
{
    Mending mending = mending_begin(run, read_as, sql, repairs);
    for (const Token *token = mending.first + 1; token[-1].kind != TOKEN_END && token->kind != TOKEN_END;
         token++)
        token = step(&mending, token);
    g_array_unref(mending.tokens);
    g_ptr_array_unref(mending.tables);
    return rewrite_finish(&mending.rewrite);
}

static void
add_repair(GPtrArray *repairs, const char *sentence)
{
    if (!g_ptr_array_find_with_equal_func(repairs, sentence, g_str_equal, NULL))
        g_ptr_array_add(repairs, g_strdup(sentence));
}

static void
put_name(Mending *mending, const Token *first, const Token *last, const char *name)
{
    sql_append_identifier(rewrite_replace(&mending->rewrite, first, last), mending->schema->dialect, name);
    add_repair(mending->repairs, "Names were spelt and quoted as the database has them.");
}

/* How the database spells a column of these tables, preferring the spelling given; or NULL. */
static const char *
column_spelling(const Mending *mending, const char *name)
{
    const char *spelling = NULL;
    FOR_EACH (const Table, table, mending->tables) {
        const Column *column = table_find_column(table, name);
        if (column != NULL && (spelling == NULL || g_str_equal(column->name, name)))
            spelling = column->name;
    }
    return spelling;
}

static const char *
spelling_at(const Mending *mending, const Token *token, const char *name)
{
    const Table *table = table_at(mending, token);
    const char *column = column_spelling(mending, name);
    gboolean as_table = column == NULL || is_any(token - 1, " from join ") || token_is(token + 1, ".");
    return table != NULL && as_table ? table->name : column;
}

static gboolean
is_in_value_list(const Mending *mending, const Token *token)
{
    while (token - mending->first >= 2 && token_is(token - 1, ","))
        token -= 2;
    return token - mending->first >= 2 && token_is(token - 1, "(") && token_is(token - 2, "in");
}

static gboolean
stands_for_a_value(const Mending *mending, const Token *token)
{
    gboolean ends_range =
        token - mending->first >= 3 && token_is(token - 1, "and") && token_is(token - 3, "between");
    return !token_is(token + 1, ".") &&
           (is_any(token - 1, " = == <> != < > <= >= || like ilike glob between when then else ") ||
            token_is(token + 1, "||") || (token_is(token + 1, "=") && token[2].kind == TOKEN_WORD) ||
            ends_range || is_in_value_list(mending, token));
}

static gboolean
is_alias(const Mending *mending, const char *name)
{
    for (const Token *token = mending->first; token->kind != TOKEN_END; token++) {
        g_autofree char *alias = token_is(token, "as") ? token_value(token + 1, mending->dialect) : NULL;
        if (alias != NULL && g_ascii_strcasecmp(alias, name) == 0)
            return TRUE;
    }
    return FALSE;
}

/* A column may be called Date or Order, but so may a type or a clause. */
static gboolean
stands_for_a_name(const Mending *mending, const Token *token, const char *word)
{
    if (token->kind == TOKEN_QUOTED_NAME || token_is(token - 1, ".") || token_is(token + 1, "."))
        return TRUE;
    gboolean is_type = token_is(token - 1, "::") || (token_is(token - 1, "as") && token_is(token + 1, ")"));
    gboolean is_field = token - mending->first >= 2 && token_is(token - 2, "extract");
    if (is_type || is_field || token_is(token + 1, "(") || token_is(token + 1, "by") ||
        token[1].kind == TOKEN_STRING)
        return FALSE;
    if (!sql_is_reserved(mending->dialect, word))
        return TRUE;
    if (is_any(token - 1, " from join "))
        return table_at(mending, token) != NULL;
    return is_any(token - 1, " select distinct , ( where and or by on ") &&
           (token[1].kind == TOKEN_END ||
            is_any(token + 1, " , ) = <> != < > <= >= from as asc desc is in like between limit order "));
}

static const Token *
mend_name_of_several_words(Mending *mending, const Token *first)
{
    for (const Token *last = first + 1;
         last - first < MOST_WORDS_IN_A_NAME && first->kind == TOKEN_WORD && last->kind == TOKEN_WORD;
         last++) {
        g_autofree char *name = g_strndup(first->start, last->start + last->length - first->start);
        const char *column = column_spelling(mending, name);
        if (column != NULL) {
            put_name(mending, first, last, column);
            return last;
        }
    }
    return NULL;
}

static gboolean
engine_reads_it_as(const Mending *mending, const Token *token, const char *word, const char *spelling)
{
    if (token->kind == TOKEN_WORD && !token_is(token - 1, ".") && sql_is_reserved(mending->dialect, word))
        return FALSE;
    if (mending->dialect != SQL_POSTGRESQL)
        return mending->dialect == SQL_SQLITE || table_at(mending, token) == NULL ||
               g_str_equal(word, spelling);
    g_autofree char *read = token->kind == TOKEN_WORD ? g_ascii_strdown(word, -1) : g_strdup(word);
    return g_str_equal(read, spelling) || g_strcmp0(column_spelling(mending, read), read) == 0;
}

static const Token *
mend_name(Mending *mending, const Token *token)
{
    static Regex no_identifier = REGEX("\\A(?![\\p{L}_][\\w ]*\\z)");
    const Token *last = mend_name_of_several_words(mending, token);
    if (last != NULL || (token->kind != TOKEN_WORD && token->kind != TOKEN_QUOTED_NAME))
        return last != NULL ? last : token;

    g_autofree char *word = token_value(token, mending->dialect);
    const char *spelling = spelling_at(mending, token, word);
    const Table *table =
        is_any(token - 1, " from join ") && !token_is(token + 1, ".") ? table_at(mending, token) : NULL;
    gboolean is_argument = (is_any(token - 1, " ( , ") && regex_matches(&no_identifier, word)) ||
                           (token_is(token - 1, ",") && token_is(token + 1, ")"));
    if (*token->start == '"' && column_spelling(mending, word) == NULL && !is_alias(mending, word) &&
        (stands_for_a_value(mending, token) || is_argument)) {
        sql_append_string(rewrite_replace(&mending->rewrite, token, token), mending->dialect, word);
        add_repair(mending->repairs, "Text in double quotes that names no column was read as a string.");
    } else if (table != NULL && table->needs_schema) {
        sql_append_table(rewrite_replace(&mending->rewrite, token, token), mending->dialect, table);
        add_repair(mending->repairs, "A table was given its schema.");
    } else if (spelling != NULL && stands_for_a_name(mending, token, word) &&
               !engine_reads_it_as(mending, token, word, spelling)) {
        put_name(mending, token, token, spelling);
    }
    return token;
}

/* SQLite's lexer knows every engine's way to quote a name. */
static const Token *
mend_foreign_quotes(Mending *mending, const Token *token)
{
    if (token->kind != TOKEN_QUOTED_NAME || *token->start == '"')
        return token;
    g_autofree char *name = token_value(token, mending->dialect);
    const char *spelling = spelling_at(mending, token, name);
    if (*token->start == '[' ? spelling != NULL : mending->schema->dialect == SQL_POSTGRESQL)
        put_name(mending, token, token, spelling != NULL ? spelling : name);
    return token;
}

/* Only where there is no straight quote, so that none of them can be part of a value. */
static char *
mend_typography(const char *sql, GPtrArray *repairs)
{
    static const char *const marks[][2] = {
        { "\u00a0", " " }, { "‘", "'" }, { "’", "'" }, { "“", "\"" }, { "”", "\"" }
    };
    GString *plain = g_string_new(sql);
    for (gsize i = 0; i < (strchr(sql, '\'') == NULL ? G_N_ELEMENTS(marks) : 1); i++) {
        if (g_string_replace(plain, marks[i][0], marks[i][1], 0) > 0)
            add_repair(repairs, "Typographic quotes and spaces were made plain.");
    }
    return g_string_free(plain, FALSE);
}

char *
mend_names(Run *run, const char *sql, GPtrArray *repairs)
{
    SqlDialect dialect = run->registry->schema->dialect;
    g_autofree char *plain = mend_typography(sql, repairs);
    g_autofree char *requoted = dialect == SQL_SQLITE
                                    ? g_strdup(plain)
                                    : mend_each_token(run, SQL_SQLITE, plain, repairs, mend_foreign_quotes);
    return mend_each_token(run, dialect, requoted, repairs, mend_name);
}

static const Token *
mend_markdown_escape(Mending *mending, const Token *token)
{
    gboolean is_escape = *token->start == '\\' && (token->start[1] == '_' || token->start[1] == '*');
    if (!is_escape && (token->kind != TOKEN_QUOTED_NAME ||
                       g_strstr_len(token->start, (gssize)token->length, "\\_") == NULL))
        return token;
    g_autoptr(GString) text = g_string_new_len(token->start, (gssize)token->length);
    g_string_replace(text, "\\", "", 0);
    g_string_append(rewrite_replace(&mending->rewrite, token, token), text->str);
    add_repair(mending->repairs, "Markdown's backslashes were dropped.");
    return token;
}

static gboolean
stands_bare(const Mending *mending, const char *name)
{
    const Token *token = mending->first;
    while (token->kind != TOKEN_END && !token_is(token, name))
        token++;
    return token->kind != TOKEN_END;
}

static const Token *
mend_mysql_string(Mending *mending, const Token *token)
{
    if (token->kind != TOKEN_STRING || *token->start != '"' || stands_for_a_value(mending, token) ||
        token_is(token - 1, "as"))
        return token;
    g_autofree char *name = token_value(token, mending->dialect);
    gboolean may_be_table = is_any(token - 1, " from join ") || token_is(token + 1, ".");
    const char *spelling = may_be_table ? spelling_at(mending, token, name) : column_spelling(mending, name);
    gboolean is_last_argument = token_is(token - 1, ",") && token_is(token + 1, ")");
    if ((spelling != NULL || is_alias(mending, name)) && !(is_last_argument && stands_bare(mending, name)))
        put_name(mending, token, token, spelling != NULL ? spelling : name);
    return token;
}

char *
mend_text(Run *run, const char *sql, GPtrArray *repairs)
{
    SqlDialect dialect = run->registry->schema->dialect;
    g_autofree char *plain = strchr(sql, '\\') != NULL
                                 ? mend_each_token(run, dialect, sql, repairs, mend_markdown_escape)
                                 : g_strdup(sql);
    return dialect == SQL_MYSQL ? mend_each_token(run, dialect, plain, repairs, mend_mysql_string)
                                : g_steal_pointer(&plain);
}
