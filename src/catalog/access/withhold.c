#include "catalog/access/withhold.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/access/secrets.h"
#include "sql/lexer.h"

/* Which literals of some SQL may be values of hidden rows, whether or not the index has them. */
typedef enum { DOUBT_NONE, DOUBT_STRINGS, DOUBT_ALL } LeakRisk;

static gboolean
prose_tells(const Secrets *secrets, const char *text)
{
    return secrets_are_named(secrets, text) || secrets_are_quoted(secrets, text, LONE_WORD_IF_CAPITALISED);
}

static void
drop_sentences(const Secrets *secrets, char **text)
{
    /* In doubt a sentence goes on, as it does after "e.g.". */
    static Regex between_sentences = REGEX("(?<=[.!?])(?<!\\.\\w\\.)\\s+(?=(?-i:[\\p{Lu}\\p{Lo}]))");
    if (*text == NULL || !prose_tells(secrets, *text))
        return;
    g_auto(GStrv) sentences = regex_split(&between_sentences, *text);
    GString *kept = g_string_new(NULL);
    for (GStrv sentence = sentences; *sentence != NULL; sentence++) {
        if (!prose_tells(secrets, *sentence))
            g_string_append_printf(kept, "%s%s", kept->len > 0 ? " " : "", *sentence);
    }
    g_free(*text);
    *text = g_string_free(kept, kept->len == 0);
}

static void
tidy_description(const Secrets *secrets, char **description, GPtrArray *synonyms)
{
    drop_sentences(secrets, description);
    for (guint i = synonyms->len; i-- > 0;) {
        if (prose_tells(secrets, synonyms->pdata[i]))
            g_ptr_array_remove_index(synonyms, i);
    }
}

static LeakRisk
doubt_about(const Secrets *secrets, const GPtrArray *tables, gboolean learnt)
{
    FOR_EACH (const Table, table, tables) {
        if (table_hides_rows(table))
            return learnt ? DOUBT_ALL : secrets->values == NULL ? DOUBT_STRINGS : DOUBT_NONE;
    }
    return DOUBT_NONE;
}

static gboolean
token_tells(const Secrets *secrets, const Token *token, const Token *before, LeakRisk doubt)
{
    if (token->kind == TOKEN_NUMBER)
        return doubt == DOUBT_ALL && !token_is(before, "LIMIT") && (token->length > 1 || *token->start > '1');
    if (token->kind != TOKEN_STRING && token->kind != TOKEN_COMMENT)
        return FALSE;
    g_autofree char *text = token_value(token, secrets->visible->dialect);
    return doubt != DOUBT_NONE || secrets_have_value(secrets, text) ||
           secrets_are_quoted(secrets, text, LONE_WORD_ALWAYS);
}

static gboolean
sql_tells(const Secrets *secrets, const char *sql, LeakRisk doubt)
{
    g_autoptr(GArray) tokens = sql_lex_with_comments(secrets->visible->dialect, sql);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        if (token_tells(secrets, token, before, doubt))
            return TRUE;
    }
    return FALSE;
}

static void
withhold_terms(const Secrets *secrets, GPtrArray *terms)
{
    LeakRisk doubt = doubt_about(secrets, secrets->visible->tables, FALSE);
    for (guint i = terms->len; i-- > 0;) {
        Term *term = terms->pdata[i];
        if (prose_tells(secrets, term->name) || (term->sql != NULL && sql_tells(secrets, term->sql, doubt)))
            g_ptr_array_remove_index(terms, i);
        else
            tidy_description(secrets, &term->meaning, term->synonyms);
    }
}

/* A learnt question was typed by someone who saw other rows, and in any letter case. */
static gboolean
question_tells(const Secrets *secrets, const Example *example)
{
    if (!example->learnt)
        return prose_tells(secrets, example->question);
    return secrets->values == NULL || secrets_are_named(secrets, example->question) ||
           secrets_are_quoted(secrets, example->question, LONE_WORD_ALWAYS);
}

static void
withhold_examples(const Secrets *secrets, GPtrArray *examples)
{
    for (guint i = examples->len; i-- > 0;) {
        const Example *example = examples->pdata[i];
        if (question_tells(secrets, example) || secrets_are_named(secrets, example->sql) ||
            sql_tells(secrets, example->sql, doubt_about(secrets, example->tables, example->learnt)))
            g_ptr_array_remove_index(examples, i);
    }
}

void
withhold_knowledge(Registry *registry, const Registry *whole, const GPtrArray *hidden)
{
    g_auto(Secrets) secrets;
    secrets_init(&secrets, registry->schema, whole->values, hidden);
    drop_sentences(&secrets, &registry->title);
    drop_sentences(&secrets, &registry->description);
    FOR_EACH (Table, table, registry->schema->tables) {
        tidy_description(&secrets, &table->description, table->synonyms);
        FOR_EACH (Column, column, table->columns)
            tidy_description(&secrets, &column->description, column->synonyms);
    }
    withhold_terms(&secrets, registry->terms);
    withhold_examples(&secrets, registry->examples);
}
