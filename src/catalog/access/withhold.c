#include "catalog/access/withhold.h"

#include "base/array.h"
#include "catalog/filter.h"
#include "catalog/pattern.h"
#include "sql/lexer.h"

typedef struct {
    const Registry *registry;
    const Registry *whole;
    GHashTable *names; /* case-folded: those that only hidden things have */
} Secrets;

static void
forget_name(GHashTable *names, const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_hash_table_remove(names, folded);
}

static GHashTable *
secret_names(const Schema *visible, const GPtrArray *hidden)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (const char, name, hidden)
        g_hash_table_add(names, g_utf8_casefold(name, -1));
    FOR_EACH (const Table, table, visible->tables) {
        forget_name(names, table->name);
        FOR_EACH (const Column, column, table->columns)
            forget_name(names, column->name);
    }
    return names;
}

static gboolean
names_secret(const Secrets *secrets, const char *text)
{
    static Pattern between_words = { "[^\\p{L}\\p{N}_]+" };
    if (g_hash_table_size(secrets->names) == 0)
        return FALSE;
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_auto(GStrv) words = pattern_split(&between_words, folded);
    for (GStrv word = words; *word != NULL; word++) {
        if (g_hash_table_contains(secrets->names, *word))
            return TRUE;
    }
    return FALSE;
}

static void
drop_sentences(const Secrets *secrets, char **text)
{
    static Pattern between_sentences = { "(?<=[.!?])\\s+" };
    if (*text == NULL || !names_secret(secrets, *text))
        return;
    g_auto(GStrv) sentences = pattern_split(&between_sentences, *text);
    GString *kept = g_string_new(NULL);
    for (GStrv sentence = sentences; *sentence != NULL; sentence++) {
        if (!names_secret(secrets, *sentence))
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
        if (names_secret(secrets, synonyms->pdata[i]))
            g_ptr_array_remove_index(synonyms, i);
    }
}

static gboolean
any_hides_rows(const GPtrArray *tables)
{
    FOR_EACH (const Table, table, tables) {
        if (table_hides_rows(table))
            return TRUE;
    }
    return FALSE;
}

/* A category, such as a status, says nothing of any one row. A customer's name does. */
static gboolean
is_private_value(const Secrets *secrets, const char *value)
{
    g_autoptr(GArray) matches = values_find(secrets->whole->values, value, VALUES_SAME);
    gboolean is_private = FALSE;
    for (guint i = 0; i < matches->len; i++) {
        const Column *holder = g_array_index(matches, ValueMatch, i).column;
        const Table *table = schema_same_table(secrets->registry->schema, holder->table);
        if (table_same_column(table, holder) == NULL)
            continue;
        if (!table_hides_rows(table) || holder->examples->len > 0)
            return FALSE;
        is_private = TRUE;
    }
    return is_private;
}

static gboolean
is_plain_number(const Token *token, const Token *before)
{
    return (token->length == 1 && strchr("01", *token->start) != NULL) || token_is(before, "LIMIT");
}

/* With `any`, every literal counts: it came from a question that someone asked about their own rows. */
static gboolean
quotes_private_value(const Secrets *secrets, const char *sql, gboolean any)
{
    SqlDialect dialect = secrets->registry->schema->dialect;
    g_autoptr(GArray) tokens = sql_lex(dialect, sql);
    const Token *before = (const Token *)tokens->data;
    for (const Token *token = before; token->kind != TOKEN_END; before = token++) {
        if (token->kind == TOKEN_NUMBER && any && !is_plain_number(token, before))
            return TRUE;
        g_autofree char *value = token->kind == TOKEN_STRING ? token_value(token, dialect) : NULL;
        if (value != NULL && (any || secrets->whole->values == NULL || is_private_value(secrets, value)))
            return TRUE;
    }
    return FALSE;
}

static void
withhold_terms(const Secrets *secrets, GPtrArray *terms)
{
    gboolean hides_rows = any_hides_rows(secrets->registry->schema->tables);
    for (guint i = terms->len; i-- > 0;) {
        Term *term = terms->pdata[i];
        if (names_secret(secrets, term->name) ||
            (hides_rows && term->sql != NULL && quotes_private_value(secrets, term->sql, FALSE)))
            g_ptr_array_remove_index(terms, i);
        else
            tidy_description(secrets, &term->meaning, term->synonyms);
    }
}

static void
withhold_examples(const Secrets *secrets, GPtrArray *examples)
{
    for (guint i = examples->len; i-- > 0;) {
        const Example *example = examples->pdata[i];
        if (names_secret(secrets, example->question) || names_secret(secrets, example->sql) ||
            (any_hides_rows(example->tables) && quotes_private_value(secrets, example->sql, example->learnt)))
            g_ptr_array_remove_index(examples, i);
    }
}

void
withhold_knowledge(Registry *registry, const Registry *whole, const GPtrArray *hidden)
{
    g_autoptr(GHashTable) names = secret_names(registry->schema, hidden);
    const Secrets secrets = { registry, whole, names };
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
