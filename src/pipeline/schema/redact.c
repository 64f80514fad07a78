#include "pipeline/schema/redact.h"

#include <string.h>

#include "search/spans.h"
#include "search/words.h"
#include "sql/lexer.h"

#define MAX_VALUE_WORDS 16

static gboolean
may_be_value(const Token *token, const Token *before)
{
    if (token->kind != TOKEN_NUMBER)
        return token->kind == TOKEN_STRING || token->kind == TOKEN_INVALID;
    gboolean is_trivial = token->length == 1 && (*token->start == '0' || *token->start == '1');
    return !is_trivial && !token_is(before, "LIMIT") && !token_is(before, "OFFSET");
}

char *
redact_sql(SqlDialect dialect, const char *sql)
{
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    GString *out = g_string_new(NULL);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        if (token->start > before->start + before->length)
            g_string_append_c(out, ' ');
        if (may_be_value(token, before))
            g_string_append(out, token->kind == TOKEN_NUMBER ? "?" : "'…'");
        else
            g_string_append_len(out, token->start, (gssize)token->length);
    }
    return g_string_free(out, FALSE);
}

static gboolean
is_withheld(const Registry *registry, const Example *example)
{
    return example->learnt && registry->source->share == SHARE_SCHEMA;
}

char *
example_shared_sql(const Registry *registry, const Example *example)
{
    return is_withheld(registry, example) ? redact_sql(registry->schema->dialect, example->sql)
                                          : g_strdup(example->sql);
}

/* The folded words of the query's literals, as a set. */
static GHashTable *
literal_words(SqlDialect dialect, const char *sql)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        if (!may_be_value(token, before))
            continue;
        g_autofree char *value = token_value(token, dialect);
        g_auto(Spans) spans;
        spans_init(&spans, value);
        for (guint i = 0; i < spans.words->len; i++)
            g_hash_table_add(words, spans_folded(&spans, i, i));
    }
    return words;
}

/* How many words from `first` on are a stored value or part of a literal. */
static guint
value_length(const Registry *registry, const Spans *spans, guint first, GHashTable *literals)
{
    for (guint count = MIN(spans->words->len - first, MAX_VALUE_WORDS); count > 0; count--) {
        g_autofree char *folded = spans_folded(spans, first, first + count - 1);
        if (g_hash_table_contains(literals, folded) ||
            (!word_is_filler(folded) && values_may_hold(registry->values, folded, strlen(folded))))
            return count;
    }
    return 0;
}

char *
example_shared_question(const Registry *registry, const Example *example)
{
    if (!is_withheld(registry, example))
        return g_strdup(example->question);
    g_autoptr(GHashTable) literals = literal_words(registry->schema->dialect, example->sql);
    g_auto(Spans) spans;
    spans_init(&spans, example->question);

    GString *out = g_string_new(NULL);
    guint copied = 0;
    for (guint i = 0, count = 0; i < spans.words->len; i += MAX(count, 1)) {
        if ((count = value_length(registry, &spans, i, literals)) == 0)
            continue;
        g_string_append_len(out, example->question + copied, spans_word(&spans, i)->start - copied);
        g_string_append(out, "…");
        copied = spans_word(&spans, i + count - 1)->end;
    }
    return g_string_free(g_string_append(out, example->question + copied), FALSE);
}
