#include "catalog/share/redact.h"

#include <string.h>

#include "base/array.h"
#include "base/regex.h"
#include "catalog/values/categories.h"
#include "english/word_runs.h"
#include "english/words.h"
#include "sql/scan/constants.h"
#include "sql/wordlist.h"

#define MAX_VALUE_WORDS 16

static gboolean
is_category(const Registry *registry, const char *value)
{
    g_autoptr(GArray) matches = values_find(registry->values, value, VALUES_SAME);
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        if (categories_include(registry->values, match->column, match->value))
            return TRUE;
    }
    return FALSE;
}

/* Whether the value says nothing about any one person or row. Always FALSE without a `registry`. */
static gboolean
is_impersonal(const Registry *registry, const char *value)
{
    static Regex plain_number = REGEX("\\A(?:\\d{1,4}(?:\\.\\d\\d?)?|\\d\\d0+)\\z");
    static Regex date_format = REGEX("(?-i)\\A(?:%[a-zA-Z]|YYYY|MM|DD|HH24|MI|SS|[-/ :.])+\\z");
    return registry != NULL && (regex_matches(&plain_number, value) || regex_matches(&date_format, value) ||
                                category_is_well_known(value) || is_category(registry, value));
}

static gboolean
is_withheld(const SqlConstant *constant, gconstpointer registry)
{
    return constant->kind == CONSTANT_BROKEN || !is_impersonal(registry, constant->value);
}

char *
redact_sql(const Dialect *dialect, const char *sql)
{
    return sql_mask_constants(dialect, sql, is_withheld, NULL);
}

char *
redact_sql_keeping_categories(const Registry *registry, const char *sql)
{
    return sql_mask_constants(registry->schema->dialect, sql, is_withheld, registry);
}

/* The folded words of the literals that are taken out, as a set. */
static GHashTable *
literal_words(const Dialect *dialect, const char *sql, const Registry *registry)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) constants = sql_constants(dialect, sql);
    FOR_EACH (const SqlConstant, constant, constants) {
        if (constant->kind == CONSTANT_COMMENT || !is_withheld(constant, registry))
            continue;
        g_auto(Spans) spans;
        spans_init(&spans, constant->value);
        for (guint i = 0; i < spans.words->len; i++)
            g_hash_table_add(words, spans_folded(&spans, i, i));
    }
    return words;
}

/* Capitalised words are taken out too: a question may name a person whom its SQL finds only by id. */
static gboolean
is_proper_name(const Spans *spans, guint word)
{
    const char *start = spans->text + spans_word(spans, word)->start;
    return word > 0 && g_unichar_isupper(g_utf8_get_char(start)) &&
           g_unichar_islower(g_utf8_get_char(g_utf8_next_char(start)));
}

/* How many words from `first` on are a stored value, part of a literal, or a name. */
static guint
value_length(const Registry *registry, const Spans *spans, guint first, GHashTable *literals)
{
    for (guint count = MIN(spans->words->len - first, MAX_VALUE_WORDS); count > 0; count--) {
        g_autofree char *folded = spans_folded(spans, first, first + count - 1);
        if (g_hash_table_contains(literals, folded) ||
            (!word_is_filler(folded) && values_may_hold(registry->values, folded, strlen(folded))))
            return count;
    }
    return is_proper_name(spans, first) ? 1 : 0;
}

char *
redact_question(const Registry *registry, const Example *example, gboolean keeps_categories)
{
    const Registry *categories = keeps_categories ? registry : NULL;
    g_autoptr(GHashTable) literals = literal_words(registry->schema->dialect, example->sql, categories);
    g_auto(Spans) spans;
    spans_init(&spans, example->question);

    GString *out = g_string_new(NULL);
    guint copied = 0;
    for (guint i = 0, count = 0; i < spans.words->len; i += MAX(count, 1)) {
        if ((count = value_length(registry, &spans, i, literals)) == 0)
            continue;
        g_autofree char *folded = spans_folded(&spans, i, i + count - 1);
        if (!g_hash_table_contains(literals, folded) && is_impersonal(categories, folded))
            continue;
        g_string_append_len(out, example->question + copied, spans_word(&spans, i)->start - copied);
        g_string_append(out, "…");
        copied = spans_word(&spans, i + count - 1)->end;
    }
    return g_string_free(g_string_append(out, example->question + copied), FALSE);
}

/* A stored function may put a value anywhere in its message, without quotes, so only known words are kept. */
char *
redact_error(const char *message)
{
    static const char engine_words[] =
        " a an argument array as at be bigint boolean by cannot cast character column convert could data date"
        " datetime decimal division does double element error exist expression extract field for format from "
        "function"
        " illegal in incorrect input int integer interval invalid is json literal logarithm malformed match "
        "more must near"
        " negative no not null number numeric object of one or out overflow path precision range real "
        "recognized"
        " regular relation returned returns root row scalar square string subquery such syntax take text "
        "than the time"
        " timestamp to too truncated type unit unknown used uuid valid value zero zone ";
    const char *end = message;
    for (const char *word = message;; word = end + strspn(end, " /")) {
        gsize length = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z);
        if (length == 0 || strchr(" /:,.", word[length]) == NULL || !wordlist_has(engine_words, word, length))
            break;
        end = word + length;
    }
    return g_strdup_printf("%.*s%s", (int)(end - message), message, *end != '\0' ? "…" : "");
}
