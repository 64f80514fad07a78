#include "catalog/access/secrets.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/schema_copy.h"
#include "english/word_runs.h"
#include "english/words.h"

#define MAX_VALUE_WORDS 8
#define LEAST_VALUE_BYTES 3

static Regex between_words = REGEX("[^\\p{L}\\p{N}_]+");

/* As it is spelt and as prose has it: "annual_salary" and "annual salary". */
static GStrv
forms_of(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autoptr(GPtrArray) words = words_split(name);
    g_ptr_array_add(words, NULL);
    GStrv forms = g_new0(char *, 3);
    forms[0] = g_strstrip(regex_replace(&between_words, folded, " "));
    forms[1] = g_strjoinv(" ", (GStrv)words->pdata);
    return forms;
}

static void
add_name(Secrets *secrets, const char *name)
{
    g_auto(GStrv) forms = forms_of(name);
    for (GStrv form = forms; *form != NULL; form++) {
        g_auto(GStrv) words = g_strsplit(*form, " ", -1);
        secrets->most_words = MAX(secrets->most_words, g_strv_length(words));
        if (**form != '\0')
            g_hash_table_add(secrets->names, g_strdup(*form));
    }
}

static void
forget_name(Secrets *secrets, const char *name)
{
    g_auto(GStrv) forms = forms_of(name);
    for (GStrv form = forms; *form != NULL; form++)
        g_hash_table_remove(secrets->names, *form);
}

void
secrets_init(Secrets *secrets, const Schema *visible, const ValueIndex *values, const GPtrArray *hidden)
{
    *secrets = (Secrets){ visible, values, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    if (hidden->len == 0)
        return;
    FOR_EACH (const char, name, hidden)
        add_name(secrets, name);
    FOR_EACH (const Table, table, visible->tables) {
        forget_name(secrets, table->name);
        FOR_EACH (const Column, column, table->columns)
            forget_name(secrets, column->name);
    }
}

void
secrets_clear(Secrets *secrets)
{
    g_hash_table_unref(secrets->names);
}

gboolean
secrets_are_named(const Secrets *secrets, const char *text)
{
    if (g_hash_table_size(secrets->names) == 0)
        return FALSE;
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_auto(GStrv) words = regex_split(&between_words, folded);
    g_autoptr(GString) phrase = g_string_new(NULL);
    for (GStrv first = words; *first != NULL; first++) {
        g_string_truncate(phrase, 0);
        for (guint i = 0; i < secrets->most_words && first[i] != NULL; i++) {
            g_string_append(g_string_append(phrase, i > 0 ? " " : ""), first[i]);
            if (g_hash_table_contains(secrets->names, phrase->str))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean
secrets_have_value(const Secrets *secrets, const char *value)
{
    g_autoptr(GArray) matches = values_find(secrets->values, value, VALUES_SAME);
    gboolean is_secret = FALSE;
    for (guint i = 0; i < matches->len; i++) {
        const Column *holder = g_array_index(matches, ValueMatch, i).column;
        const Table *table = schema_same_table(secrets->visible, holder->table);
        gboolean is_category = holder->examples->len > 0;
        if (table_same_column(table, holder) != NULL && (is_category || !table_hides_rows(table)))
            return FALSE;
        is_secret |= !is_category;
    }
    g_autoptr(GArray) known = values_find(is_secret ? secrets->known : NULL, value, VALUES_SAME);
    return is_secret && known->len == 0;
}

static gboolean
is_secret_span(const Secrets *secrets, const Spans *spans, guint first, guint last, LoneWords lone_words)
{
    const SpanWord *word = spans_word(spans, first);
    gsize length = spans_word(spans, last)->folded_end - word->folded_start;
    if (length < LEAST_VALUE_BYTES ||
        !values_may_hold(secrets->values, spans->folded->str + word->folded_start, length))
        return FALSE;
    g_autofree char *folded = spans_folded(spans, first, last);
    gboolean is_capitalised = first > 0 && g_unichar_isupper(g_utf8_get_char(spans->text + word->start));
    gboolean counts =
        last > first || ((is_capitalised || lone_words == LONE_WORD_ALWAYS) && !word_is_filler(folded));
    return counts && secrets_have_value(secrets, folded);
}

gboolean
secrets_are_quoted(const Secrets *secrets, const char *text, LoneWords lone_words)
{
    g_auto(Spans) spans;
    spans_init(&spans, text);
    for (guint first = 0; first < spans.words->len; first++) {
        for (guint last = first; last < MIN(first + MAX_VALUE_WORDS, spans.words->len); last++) {
            if (is_secret_span(secrets, &spans, first, last, lone_words))
                return TRUE;
        }
    }
    return FALSE;
}
