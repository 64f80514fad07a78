#include "catalog/access/withhold.h"

#include <linkhash.h>

#include "base/array.h"
#include "base/regex.h"
#include "catalog/taught/column_lessons.h"
#include "catalog/taught/taught.h"
#include "sql/scan/constants.h"

/* Which literals of some SQL may be values of hidden rows, whether or not the index has them. */
typedef enum { RISK_NONE, RISK_STRINGS, RISK_ALL } LeakRisk;

static gboolean
prose_tells(const Secrets *secrets, const char *text)
{
    return secrets_are_named(secrets, text) || secrets_are_quoted(secrets, text, LONE_WORD_IF_CAPITALISED);
}

static void
drop_sentences(const Secrets *secrets, char **text)
{
    /* A full stop that may not end a sentence, as in "e.g.", is taken not to. */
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

/* Returns how many are left of the `taught` synonyms, which are the last. */
static guint
tidy_description(const Secrets *secrets, char **description, GPtrArray *synonyms, guint taught)
{
    guint first_taught = synonyms->len - taught;
    drop_sentences(secrets, description);
    for (guint i = synonyms->len; i-- > 0;) {
        if (prose_tells(secrets, synonyms->pdata[i])) {
            g_ptr_array_remove_index(synonyms, i);
            taught -= i >= first_taught;
        }
    }
    return taught;
}

static LeakRisk
leak_risk(const Secrets *secrets, const GPtrArray *tables, gboolean is_learned)
{
    FOR_EACH (const Table, table, tables) {
        if (table_hides_rows(table))
            return is_learned ? RISK_ALL : secrets->values == NULL ? RISK_STRINGS : RISK_NONE;
    }
    return RISK_NONE;
}

static gboolean
constant_tells(const Secrets *secrets, const SqlConstant *constant, LeakRisk risk)
{
    if (constant->kind == CONSTANT_NUMBER)
        return risk == RISK_ALL;
    return risk != RISK_NONE || secrets_have_value(secrets, constant->value) ||
           secrets_are_quoted(secrets, constant->value, LONE_WORD_ALWAYS);
}

static gboolean
sql_tells(const Secrets *secrets, const char *sql, LeakRisk risk)
{
    g_autoptr(GPtrArray) constants = sql_constants(secrets->visible->dialect, sql);
    FOR_EACH (const SqlConstant, constant, constants) {
        if (constant_tells(secrets, constant, risk))
            return TRUE;
    }
    return FALSE;
}

static void
withhold_terms(const Secrets *secrets, GPtrArray *terms)
{
    LeakRisk risk = leak_risk(secrets, secrets->visible->tables, FALSE);
    for (guint i = terms->len; i-- > 0;) {
        Term *term = terms->pdata[i];
        if (prose_tells(secrets, term->name) || (term->sql != NULL && sql_tells(secrets, term->sql, risk)))
            g_ptr_array_remove_index(terms, i);
        else
            tidy_description(secrets, &term->meaning, term->synonyms, 0);
    }
}

gboolean
learned_is_withheld(const Secrets *secrets, const char *words, const char *sql, const GPtrArray *tables)
{
    return secrets->values == NULL || secrets_are_named(secrets, words) ||
           secrets_are_quoted(secrets, words, LONE_WORD_ALWAYS) || secrets_are_named(secrets, sql) ||
           sql_tells(secrets, sql, leak_risk(secrets, tables, TRUE));
}

static gboolean
example_tells(const Secrets *secrets, const Example *example)
{
    if (example_is_learned(example))
        return learned_is_withheld(secrets, example->question, example->sql, example->tables);
    return prose_tells(secrets, example->question) || secrets_are_named(secrets, example->sql) ||
           sql_tells(secrets, example->sql, leak_risk(secrets, example->tables, FALSE));
}

static void
withhold_examples(const Secrets *secrets, GPtrArray *examples)
{
    for (guint i = examples->len; i-- > 0;) {
        if (example_tells(secrets, examples->pdata[i]))
            g_ptr_array_remove_index(examples, i);
    }
}

/* The members of an object are stored values, as are the texts if `is_stored`. */
static gboolean
json_tells(const Secrets *secrets, json_object *value, gboolean is_stored)
{
    if (json_object_is_type(value, json_type_string)) {
        const char *text = json_object_get_string(value);
        return prose_tells(secrets, text) || (is_stored && secrets_have_value(secrets, text));
    }
    for (gsize i = 0; i < json_length(value); i++) {
        if (json_tells(secrets, json_at(value, i), is_stored))
            return TRUE;
    }
    if (!json_object_is_type(value, json_type_object))
        return FALSE;
    json_object_object_foreach(value, stored, words)
    {
        if (secrets_have_value(secrets, stored) || json_tells(secrets, words, FALSE))
            return TRUE;
    }
    return FALSE;
}

static void
withhold_codes(const Secrets *secrets, const ColumnLesson *lesson)
{
    if (lesson == NULL)
        return;
    json_object_object_foreach(lesson->meanings, stored, words)
    {
        if (secrets_have_value(secrets, stored) || json_tells(secrets, words, FALSE))
            json_object_object_del(lesson->meanings, stored);
    }
}

void
withhold_knowledge(Registry *registry, const Registry *whole, const GPtrArray *hidden, gboolean spares_terms)
{
    g_auto(Secrets) secrets;
    secrets_init(&secrets, registry->schema, whole->values, hidden);
    drop_sentences(&secrets, &registry->title);
    drop_sentences(&secrets, &registry->description);
    FOR_EACH (Table, table, registry->schema->tables) {
        table->taught_synonyms =
            tidy_description(&secrets, &table->description, table->synonyms, table->taught_synonyms);
        FOR_EACH (Column, column, table->columns) {
            column->taught_synonyms =
                tidy_description(&secrets, &column->description, column->synonyms, column->taught_synonyms);
            withhold_codes(&secrets, g_hash_table_lookup(registry->lessons, column));
        }
    }
    if (!spares_terms)
        withhold_terms(&secrets, registry->terms);
    withhold_examples(&secrets, registry->examples);
}

gboolean
record_is_withheld(const Secrets *secrets, const Record *record)
{
    const char *sql = record_text(record, "sql");
    if (prose_tells(secrets, record->subject) ||
        (record->evidence != NULL && prose_tells(secrets, record->evidence)) ||
        (sql != NULL && (secrets_are_named(secrets, sql) ||
                         sql_tells(secrets, sql, leak_risk(secrets, secrets->visible->tables, FALSE)))))
        return TRUE;
    json_object_object_foreach(record->fields, name, value)
    {
        if (!g_str_equal(name, "sql") && json_tells(secrets, value, g_str_equal(name, "values")))
            return TRUE;
    }
    return FALSE;
}
